package scratch

import (
	"context"
	"path/filepath"
	"slices"
	"strings"

	"github.com/drill-tui/drill-tui/internal/git"
)

const (
	linkMode      = "120000"
	submoduleMode = "160000"
)

// treeEntry is a file, link or submodule in a git tree.
type treeEntry struct {
	mode, id, path string
}

// treePlan says how a tree or commit is put on disk.
type treePlan struct {
	id string
	// entries are checked out.
	entries []treeEntry
	// absent are outside the user's sparse checkout.
	absent []treeEntry
	// replaced are the links that would lead a run to the user's files. Each is either given a new target, or is
	// missing from entries because a copy takes its place.
	replaced   []treeEntry
	newTargets map[string]string
}

// planTree lists a tree. It asks the user's repository, which can fetch the folders that a partial clone lacks.
func (m *mirror) planTree(ctx context.Context, id string) (*treePlan, error) {
	listing, err := m.user.Output(ctx, "ls-tree", "-r", "-z", id)
	if err != nil {
		return nil, err
	}
	var sparse sparseCheckout
	if m.isPartial {
		if sparse, err = readSparseCheckout(ctx, m.user); err != nil {
			return nil, err
		}
	}
	plan := &treePlan{id: id, newTargets: map[string]string{}}
	for _, line := range git.Fields(listing) {
		about, path, _ := strings.Cut(line, "\t")
		fields := strings.Fields(about) // mode, type, id
		entry := treeEntry{mode: fields[0], id: fields[2], path: path}
		if sparse.leavesOut(path) {
			plan.absent = append(plan.absent, entry)
		} else {
			plan.entries = append(plan.entries, entry)
		}
	}
	return plan, nil
}

// makeRoomFor takes out the link at a path, if the tree has one.
func (p *treePlan) makeRoomFor(path string) {
	i := slices.IndexFunc(p.entries, func(entry treeEntry) bool { return entry.path == path })
	if i >= 0 {
		p.replaced = append(p.replaced, p.entries[i])
		p.entries = slices.Delete(p.entries, i, i+1)
	}
}

// redirectLinks plans a new target for each link that would lead from this checkout to the user's files.
func (m *mirror) redirectLinks(ctx context.Context, plan *treePlan, redirector *redirector) error {
	var links []string
	for _, entry := range plan.withMode(linkMode) {
		links = append(links, entry.path)
	}
	targets, err := m.user.ReadFiles(ctx, git.InTrees(links, plan.id))
	if err != nil {
		return err
	}
	for _, entry := range plan.withMode(linkMode) {
		link := filepath.Join(m.repo.Top, entry.path)
		target := targets[git.TreeFile{Tree: plan.id, Path: entry.path}]
		counterpart, found := redirector.path(linkDestination(link, string(target)))
		if !found {
			continue
		}
		if plan.newTargets[entry.path], err = filepath.Rel(filepath.Dir(link), counterpart); err != nil {
			return err
		}
		plan.replaced = append(plan.replaced, entry)
	}
	return nil
}

func (p *treePlan) withMode(mode string) []treeEntry {
	var entries []treeEntry
	for _, entry := range p.entries {
		if entry.mode == mode {
			entries = append(entries, entry)
		}
	}
	return entries
}

// treeOnDisk returns the tree of exactly what the plan checks out.
func (m *mirror) treeOnDisk(ctx context.Context, plan *treePlan) (string, error) {
	if len(plan.absent) == 0 && len(plan.replaced) == 0 {
		return plan.id + "^{tree}", nil
	}
	entries := slices.Clone(plan.entries)
	for i, entry := range entries {
		target, isRedirected := plan.newTargets[entry.path]
		if !isRedirected {
			continue
		}
		id, err := m.gitWithInput(ctx, target, "hash-object", "-w", "--stdin")
		if err != nil {
			return "", err
		}
		entries[i].id = strings.TrimSpace(string(id))
	}
	if err := removeAll(m.indexFile()); err != nil {
		return "", err
	}
	if err := m.addToIndex(ctx, entries); err != nil {
		return "", err
	}
	tree, err := m.git(ctx, "write-tree", "--missing-ok")
	return strings.TrimSpace(string(tree)), err
}

// hideDifferences makes the index equal to the whole tree, so that git in a run sees no deleted or changed files.
func (m *mirror) hideDifferences(ctx context.Context, plan *treePlan) error {
	hidden := slices.Concat(plan.absent, plan.replaced)
	if len(hidden) == 0 {
		return nil
	}
	if err := m.addToIndex(ctx, hidden); err != nil {
		return err
	}
	var paths strings.Builder
	for _, entry := range hidden {
		paths.WriteString(entry.path + "\x00")
	}
	_, err := m.gitWithInput(ctx, paths.String(), "update-index", "-z", "--skip-worktree", "--stdin")
	return err
}

func (m *mirror) addToIndex(ctx context.Context, entries []treeEntry) error {
	var lines strings.Builder
	for _, entry := range entries {
		lines.WriteString(entry.mode + " " + entry.id + "\t" + entry.path + "\x00")
	}
	_, err := m.gitWithInput(ctx, lines.String(), "update-index", "-z", "--index-info")
	return err
}
