package doctor

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/drill-tui/drill-tui/internal/config"
	"github.com/drill-tui/drill-tui/internal/git"
	"github.com/drill-tui/drill-tui/internal/phrase"
	"github.com/drill-tui/drill-tui/model/internal/command"
	"github.com/drill-tui/drill-tui/model/internal/gate"
	"github.com/drill-tui/drill-tui/model/internal/review"
	"github.com/drill-tui/drill-tui/model/internal/suggest"
	"github.com/drill-tui/drill-tui/model/internal/task"
	"github.com/drill-tui/drill-tui/model/internal/workspace"
)

// Diagnose checks the tools, the configuration and the workspace. It works where the workspace cannot be opened,
// leaves nothing behind, and runs no command that the repository names.
func Diagnose(ctx context.Context, options workspace.Options, checkLook func(*config.Config) error) ([]Check, error) {
	if _, err := workspace.ExistingFolder(options.Dir); err != nil {
		return nil, err
	}
	checks := slices.Concat([]Check{Git(ctx), Bash()}, Tmux(ctx))
	options.ReadOnly = true
	w, err := workspace.Open(ctx, options)
	if err != nil {
		return append(checks, Broken("config", err)), nil
	}
	defer w.Close()
	checks = append(checks, checkConfig(w)...)
	if err := checkLook(w.Config); err != nil {
		checks = append(checks, Broken("config", err))
	}
	checks = append(checks, Writable("state", w.Store.Dir(), "Make it writable, or set state_root."), checkCache(w))
	t, err := task.CurrentOrDraft(ctx, w)
	if err != nil {
		return append(checks, Broken("task", err)), ctx.Err()
	}
	defer t.Close()
	checks = append(checks,
		checkRepository(ctx, t),
		checkCommand(ctx, t, "tests", gate.Red, "test.command"),
		checkCommand(ctx, t, "linter", gate.Hygiene, "hygiene.command"))
	return slices.Concat(checks, checkLookups(ctx, t), checkPack(t.Root), checkReviewer(t), []Check{GH()}), ctx.Err()
}

func checkConfig(w *workspace.Workspace) []Check {
	repoDir := w.Options.Dir
	if w.Home != nil {
		repoDir = w.Home.Top
	}
	var files []string
	for _, file := range []string{config.UserFile(), filepath.Join(repoDir, config.RepoFile)} {
		if _, err := os.Stat(file); err == nil {
			files = append(files, file)
		}
	}
	found := Fine("config", cmp.Or(phrase.List(files, 2), "no file; the defaults apply"))
	return append([]Check{found}, Warnings("config", w.Config.Warnings)...)
}

func checkCache(w *workspace.Workspace) Check {
	const fix = "Set XDG_CACHE_HOME to a writable folder outside the repository."
	dir := w.Config.CacheDir
	if w.Home != nil && strings.HasPrefix(dir, w.Home.Top+"/") {
		return Fail("cache", dir+" lies inside the repository, where no scratch checkout can go", fix)
	}
	return Writable("cache", dir, fix)
}

func checkRepository(ctx context.Context, t *task.Task) Check {
	const name = "repository"
	if err := t.NeedRepo(); err != nil {
		return Broken(name, err)
	}
	snapshot, err := t.Snapshot(ctx)
	if err != nil {
		return Broken(name, err)
	}
	base, err := t.BaseCommit(ctx)
	switch {
	case err != nil:
		return Broken(name, err)
	case snapshot.Head.Commit == "":
		return Warn(name, t.Root+" has no commit", "Commit once; prove, review and pr need that.")
	case base == "":
		return Warn(name, "HEAD has no known ancestor in common with "+t.Base, "Run `git fetch --unshallow`, or `drill-tui start --base REF`.")
	}
	return Fine(name, fmt.Sprintf("%s, with base %s at %s", t.Root, t.Base, git.Short(base)))
}

func checkCommand(ctx context.Context, t *task.Task, name string, id gate.ID, setting string) Check {
	proposed, err := command.For(ctx, t, id)
	if err != nil {
		return Broken(name, err)
	}
	if proposed.Line == "" {
		return Warn(name, "no command can be guessed", "Set "+setting+" in .drill.toml, or give one after --.")
	}
	described := fmt.Sprintf("`%s` (%s)", proposed.Line, proposed.Origin)
	if program := MissingProgram(proposed.Line, t.Root); program != "" {
		return Warn(name, fmt.Sprintf("%s needs %s, which is not there", described, program), "Install it, or set "+setting+".")
	}
	return Fine(name, described)
}

func checkLookups(ctx context.Context, t *task.Task) []Check {
	source := t.Graph().Source(ctx)
	checks := []Check{Fine("lookups", strings.TrimSpace(string(source.Source)+" "+source.Origin))}
	for _, warning := range source.Warnings {
		checks = append(checks, Warn("lookups", warning, "Index the repository with code2graph again, or set c2g_enabled = false."))
	}
	if _, _, err := t.Graph().CachedFacts(); err != nil && !errors.Is(err, os.ErrNotExist) {
		checks = append(checks, Warn("lookups", "the cache cannot be read: "+err.Error(), "Run `drill-tui cache clear`."))
	}
	if _, err := os.Stat(t.Config().EmbedStore); err == nil && t.Config().EmbedEnabled {
		checks = append(checks, Fine("lookups", "then the merged store "+t.Config().EmbedStore))
	}
	return append(checks, checkSearch(t))
}

// checkPack has nothing to say about a repository without a pack, or with a sound one.
func checkPack(root string) []Check {
	pack, err := suggest.PackOf(root)
	if err != nil {
		return Warnings("pack", []string{err.Error()})
	}
	return Warnings("pack", pack.Warnings(suggest.ExistsIn(root)))
}

func checkSearch(t *task.Task) Check {
	program, err := t.Graph().SearchProgram()
	if err != nil {
		return Fail("search", "search_engine is "+t.Config().SearchEngine+", which is not installed", `Install it, or set search_engine = "auto".`)
	}
	return Fine("search", cmp.Or(program, "built in"))
}

func checkReviewer(t *task.Task) []Check {
	command := t.Config().ReviewCommand
	reviewer := Fine("reviewer", "`"+command+"`")
	if command == "" {
		reviewer = Fine("reviewer", "a person; set review.command to add a program")
	} else if program := MissingProgram(command, t.Root); program != "" {
		reviewer = Fail("reviewer", "review.command needs "+program+", which is not there", "Install it, or fix review.command.")
	}
	role, err := review.FindRole(t, "")
	if err != nil {
		return []Check{reviewer, Broken("role", err)}
	}
	return append([]Check{reviewer, Fine("role", fmt.Sprintf("%s (%s)", role.ID, role.Source))}, Warnings("role", role.Warnings)...)
}
