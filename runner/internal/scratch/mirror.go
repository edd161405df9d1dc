package scratch

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strconv"
	"strings"

	"golang.org/x/sync/errgroup"

	"github.com/drill-tui/drill-tui/internal/git"
)

// mirror is a repository that borrows the objects of one of the user's, and has copies of its refs, so that
// commands such as `git describe` and `git diff main` work there too. Each submodule has its own.
type mirror struct {
	user, repo *git.Repo
	head       string // the user's
	isPartial  bool   // the user's repository is a partial clone
	// lock is handed to git, so that nobody gets the checkout while a killed process's git still writes to it.
	lock *os.File
}

const loadedIndex = "index.loaded"

// checkoutSettings are the user's settings that decide which bytes a checkout gets.
const checkoutSettings = `^(core\.(autocrlf|eol|symlinks|ignorecase|precomposeunicode)|filter\.lfs\..*|extensions\.objectformat)$`

// newMirror writes the git directory anew but for its index, which keeps unchanged files from being rewritten.
func newMirror(ctx context.Context, user *git.Repo, dir string, lock *os.File) (*mirror, error) {
	m := &mirror{user: user, lock: lock, repo: &git.Repo{Top: dir, GitDir: filepath.Join(dir, ".git"), CommonDir: filepath.Join(dir, ".git")}}
	var refs, settings []byte
	var group errgroup.Group
	group.Go(func() (err error) {
		refs, err = user.Output(ctx, "for-each-ref", "--format=%(objectname) %(refname)", "refs/heads", "refs/remotes", "refs/tags")
		return err
	})
	group.Go(func() (err error) {
		m.head, err = user.Commit(ctx, "HEAD")
		return err
	})
	group.Go(func() error {
		_, err := user.Output(ctx, "config", "--get-regexp", "^("+partialCloneSettings+")$") // fails when none is set
		m.isPartial = err == nil
		return nil
	})
	settings, _ = user.Output(ctx, "config", "--local", "--get-regexp", checkoutSettings) // fails when none is set
	if err := group.Wait(); err != nil {
		return nil, err
	}
	if err := m.emptyGitDir(); err != nil {
		return nil, err
	}
	files := map[string][]byte{
		"HEAD":                    []byte("ref: refs/heads/scratch\n"),
		"config":                  m.config(string(settings)),
		"packed-refs":             refs,
		"objects/info/alternates": []byte(strings.Join(user.ObjectFolders(), "\n") + "\n"),
	}
	for _, name := range []string{"shallow", "info/attributes"} {
		if data, err := os.ReadFile(filepath.Join(user.CommonDir, name)); err == nil {
			files[name] = data
		}
	}
	for name, data := range files {
		if err := m.write(name, data); err != nil {
			return nil, err
		}
	}
	return m, os.Mkdir(filepath.Join(m.repo.GitDir, "refs"), 0o755)
}

// checkFolders refuses a link or a pointer file in the place of a folder: it could lead to a repository that is not ours.
func (m *mirror) checkFolders() error {
	for _, dir := range []string{m.repo.Top, m.repo.GitDir} {
		if info, err := os.Lstat(dir); err == nil && !info.IsDir() {
			return fmt.Errorf("%s is not a folder", dir)
		}
	}
	return nil
}

func (m *mirror) emptyGitDir() error {
	if err := m.checkFolders(); err != nil {
		return err
	}
	entries, _ := os.ReadDir(m.repo.GitDir)
	for _, entry := range entries {
		if entry.Name() != loadedIndex {
			if err := removeAll(filepath.Join(m.repo.GitDir, entry.Name())); err != nil {
				return err
			}
		}
	}
	return nil
}

func (m *mirror) write(name string, data []byte) error {
	file := filepath.Join(m.repo.GitDir, name)
	return errors.Join(os.MkdirAll(filepath.Dir(file), 0o755), os.WriteFile(file, data, 0o644))
}

func (m *mirror) config(settings string) []byte {
	text := "[core]\nrepositoryformatversion = 1\nhooksPath = " + os.DevNull + "\nfsmonitor = false\nsparseCheckout = false\nignoreStat = false\ntrustctime = true\n" +
		"[gc]\nauto = 0\n[maintenance]\nauto = false\n[lfs]\nstorage = " + strconv.Quote(filepath.Join(m.user.CommonDir, "lfs")) + "\n"
	for line := range strings.Lines(settings) {
		key, value, _ := strings.Cut(strings.TrimSpace(line), " ")
		dot := strings.LastIndexByte(key, '.')
		section := strings.Replace(key[:dot], "filter.lfs", `filter "lfs"`, 1)
		text += fmt.Sprintf("[%s]\n%s = %q\n", section, key[dot+1:], value)
	}
	if m.isPartial {
		text += partialMirrorConfig
	}
	return []byte(text)
}

func (m *mirror) git(ctx context.Context, args ...string) ([]byte, error) {
	return m.gitWithInput(ctx, "", args...)
}

// gitWithInput names the repository outright: if a test removed .git, git must not find another one further up.
func (m *mirror) gitWithInput(ctx context.Context, input string, args ...string) ([]byte, error) {
	const when = "2000-01-01T00:00:00Z"
	return m.repo.Run(ctx, git.Call{Args: args, Stdin: strings.NewReader(input), Locks: []*os.File{m.lock}, Env: []string{
		"GIT_DIR=" + m.repo.GitDir, "GIT_WORK_TREE=" + m.repo.Top,
		"GIT_AUTHOR_NAME=drill-tui", "GIT_AUTHOR_EMAIL=", "GIT_AUTHOR_DATE=" + when,
		"GIT_COMMITTER_NAME=drill-tui", "GIT_COMMITTER_EMAIL=", "GIT_COMMITTER_DATE=" + when,
	}})
}

func (m *mirror) indexFile() string { return filepath.Join(m.repo.GitDir, "index") }

// checkOut puts a planned tree on disk, with its submodules. It returns the paths that differ from the tree on
// purpose: the replaced links, and the submodules that have such links.
func (m *mirror) checkOut(ctx context.Context, plan *treePlan, redirector *redirector) ([]string, error) {
	if err := m.redirectLinks(ctx, plan, redirector); err != nil {
		return nil, err
	}
	var group errgroup.Group
	group.Go(func() error { return m.detach(ctx, plan.id) })
	group.Go(func() error { return m.writeFiles(ctx, plan) })
	if err := group.Wait(); err != nil {
		return nil, err
	}
	var adapted []string
	for _, link := range plan.replaced {
		adapted = append(adapted, link.path)
	}
	for _, submodule := range plan.withMode(submoduleMode) {
		adaptedInside, err := m.checkOutSubmodule(ctx, submodule, redirector)
		if err != nil {
			return nil, fmt.Errorf("submodule %s: %w", submodule.path, err)
		}
		if len(adaptedInside) > 0 {
			adapted = append(adapted, submodule.path)
		}
	}
	return adapted, nil
}

func (m *mirror) writeFiles(ctx context.Context, plan *treePlan) error {
	tree, err := m.treeOnDisk(ctx, plan)
	if err != nil {
		return err
	}
	if m.isPartial {
		if err := m.fetchMissing(ctx, plan, tree); err != nil {
			return err
		}
	}
	if err := m.readTree(ctx, tree); err != nil {
		return err
	}
	return m.hideDifferences(ctx, plan)
}

// readTree starts from the index as the last load left it: a command may have told the current one to overlook files.
func (m *mirror) readTree(ctx context.Context, tree string) error {
	loaded := filepath.Join(m.repo.GitDir, loadedIndex)
	if err := os.RemoveAll(m.indexFile()); err != nil {
		return err
	}
	// Without the saved index, every file is written again, which is only slower.
	_ = os.Rename(loaded, m.indexFile())
	if _, err := m.git(ctx, "read-tree", "--reset", "-u", "--no-recurse-submodules", tree); err != nil {
		return err
	}
	_ = os.Link(m.indexFile(), loaded)
	return nil
}

// detach points HEAD at the commit, or at one made for the tree on top of the user's HEAD.
func (m *mirror) detach(ctx context.Context, id string) error {
	kind, err := m.git(ctx, "cat-file", "-t", id)
	if err != nil {
		return err
	}
	commit := []byte(id + "\n")
	if string(kind) == "tree\n" {
		args := []string{"commit-tree", "--no-gpg-sign", "-m", "Scratch checkout", id}
		if m.head != "" {
			args = append(args, "-p", m.head)
		}
		if commit, err = m.git(ctx, args...); err != nil {
			return err
		}
	}
	return errors.Join(m.write("HEAD.new", commit), os.Rename(filepath.Join(m.repo.GitDir, "HEAD.new"), filepath.Join(m.repo.GitDir, "HEAD")))
}

func (m *mirror) checkOutSubmodule(ctx context.Context, submodule treeEntry, redirector *redirector) ([]string, error) {
	dir := filepath.Join(m.repo.Top, submodule.path)
	user := m.user.Submodule(submodule.path)
	if user == nil {
		return nil, errors.Join(removeAll(dir), os.MkdirAll(dir, 0o755)) // empty here, as it is there
	}
	_, err := user.Output(ctx, "cat-file", "-e", submodule.id)
	if failure, ok := errors.AsType[*git.Error](err); ok && failure.Exit == 1 {
		return nil, fmt.Errorf("your copy lacks commit %s; run `git fetch` in it", git.Short(submodule.id))
	}
	inner, err := newMirror(ctx, user, dir, m.lock)
	if err != nil {
		return nil, err
	}
	plan, err := inner.planTree(ctx, submodule.id)
	if err != nil {
		return nil, err
	}
	adapted, err := inner.checkOut(ctx, plan, redirector)
	if err != nil {
		return nil, err
	}
	return adapted, inner.clean(ctx, nil)
}

// clean removes everything that is not in the tree, but for the kept paths, which git then ignores.
func (m *mirror) clean(ctx context.Context, kept []string) error {
	args := []string{"clean", "-ffdxq"}
	ignored, _ := os.ReadFile(filepath.Join(m.user.CommonDir, "info", "exclude"))
	literal := strings.NewReplacer(`\`, `\\`, "*", `\*`, "?", `\?`, "[", `\[`, " ", `\ `)
	for _, path := range kept {
		pattern := "/" + literal.Replace(path)
		args = append(args, "-e", pattern)
		ignored = append(ignored, "\n"+pattern...)
	}
	if err := m.write("info/exclude", append(ignored, '\n')); err != nil {
		return err
	}
	_, err := m.git(ctx, args...)
	return err
}
