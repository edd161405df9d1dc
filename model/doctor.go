package model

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
	"github.com/drill-tui/drill-tui/model/internal/doctor"
)

type (
	// Check is one thing that Diagnose looked at, and how to mend it.
	Check = doctor.Check
	// CheckState is how a check came out.
	CheckState = doctor.State
)

// How a check came out. Only a failed one stands in the way of a drill.
const (
	CheckOK     = doctor.OK
	CheckWarned = doctor.Warned
	CheckFailed = doctor.Failed
)

// Diagnose checks the tools, the configuration and the workspace. It works where Open fails, leaves nothing behind,
// and runs no command that the repository names. checkLook judges the settings that only a front end understands.
func Diagnose(ctx context.Context, options Options, checkLook func(*Config) error) ([]Check, error) {
	if _, err := existingFolder(options.Dir); err != nil {
		return nil, err
	}
	checks := slices.Concat([]Check{doctor.Git(ctx), doctor.Bash()}, doctor.Tmux(ctx))
	options.ReadOnly = true
	d, err := Open(ctx, options)
	if err != nil {
		return append(checks, doctor.Broken("config", err)), nil
	}
	defer d.Close()
	checks = append(checks, d.checkConfig()...)
	if err := checkLook(d.config); err != nil {
		checks = append(checks, doctor.Broken("config", err))
	}
	checks = append(checks, doctor.Writable("state", d.store.Dir(), "Make it writable, or set state_root."), d.checkCache())
	t, err := d.taskOrDraft(ctx)
	if err != nil {
		return append(checks, doctor.Broken("task", err)), ctx.Err()
	}
	checks = append(checks, d.checkRepository(ctx, t), d.checkCommand(ctx, t, "tests", GateRed, "test.command"), d.checkCommand(ctx, t, "linter", GateHygiene, "hygiene.command"))
	return slices.Concat(checks, d.checkLookups(ctx, t), checkPack(t.root), d.checkReviewer(t), []Check{doctor.GH()}), ctx.Err()
}

func (d *Drill) checkConfig() []Check {
	files := []string{config.UserFile(), filepath.Join(d.options.Dir, config.RepoFile)}
	if d.home != nil {
		files[1] = filepath.Join(d.home.Top, config.RepoFile)
	}
	files = slices.DeleteFunc(files, func(file string) bool {
		_, err := os.Stat(file)
		return err != nil
	})
	return append([]Check{doctor.Fine("config", cmp.Or(phrase.List(files, 2), "no file; the defaults apply"))}, doctor.Warnings("config", d.config.Warnings)...)
}

func (d *Drill) checkCache() Check {
	const fix = "Set XDG_CACHE_HOME to a writable folder outside the repository."
	if d.home != nil && strings.HasPrefix(d.config.CacheDir, d.home.Top+"/") {
		return doctor.Fail("cache", d.config.CacheDir+" lies inside the repository, where no scratch checkout can go", fix)
	}
	return doctor.Writable("cache", d.config.CacheDir, fix)
}

func (d *Drill) checkRepository(ctx context.Context, t *task) Check {
	const name = "repository"
	if t.repo == nil {
		return doctor.Broken(name, git.ErrNoRepository)
	}
	w, err := d.observe(ctx, t)
	switch {
	case err != nil:
		return doctor.Broken(name, err)
	case w.snapshot.Head.Commit == "":
		return doctor.Warn(name, t.root+" has no commit", "Commit once; prove, review and pr need that.")
	case w.BaseCommit() == "":
		return doctor.Warn(name, "HEAD has no known ancestor in common with "+t.info.Base, "Run `git fetch --unshallow`, or `drill-tui start --base REF`.")
	}
	return doctor.Fine(name, fmt.Sprintf("%s, with base %s at %s", t.root, t.info.Base, git.Short(w.BaseCommit())))
}

func (d *Drill) checkCommand(ctx context.Context, t *task, name string, id GateID, setting string) Check {
	command := d.commandFor(ctx, t, id)
	if command.Line == "" {
		return doctor.Warn(name, "no command can be guessed", "Set "+setting+" in .drill.toml, or give one after --.")
	}
	if program := doctor.MissingProgram(command.Line, t.root); program != "" {
		return doctor.Warn(name, fmt.Sprintf("`%s` (%s) needs %s, which is not there", command.Line, command.Origin, program), "Install it, or set "+setting+".")
	}
	return doctor.Fine(name, fmt.Sprintf("`%s` (%s)", command.Line, command.Origin))
}

func (d *Drill) checkLookups(ctx context.Context, t *task) []Check {
	source := d.graph(t).Source(ctx)
	checks := []Check{doctor.Fine("lookups", strings.TrimSpace(string(source.Source)+" "+source.Origin))}
	for _, warning := range source.Warnings {
		checks = append(checks, doctor.Warn("lookups", warning, "Index the repository with code2graph again, or set c2g_enabled = false."))
	}
	if _, _, err := d.graph(t).CachedFacts(); err != nil && !errors.Is(err, os.ErrNotExist) {
		checks = append(checks, doctor.Warn("lookups", "the cache cannot be read: "+err.Error(), "Run `drill-tui cache clear`."))
	}
	if _, err := os.Stat(d.config.EmbedStore); err == nil && d.config.EmbedEnabled {
		checks = append(checks, doctor.Fine("lookups", "then the merged store "+d.config.EmbedStore))
	}
	return append(checks, d.checkSearch(t))
}

// checkPack has nothing to say about a repository without a pack, or with a sound one.
func checkPack(root string) []Check {
	pack, err := loadPack(root)
	if err != nil {
		return doctor.Warnings("pack", []string{err.Error()})
	}
	return doctor.Warnings("pack", pack.Warnings(existsIn(root)))
}

func (d *Drill) checkSearch(t *task) Check {
	program, err := d.graph(t).SearchProgram()
	if err != nil {
		return doctor.Fail("search", "search_engine is "+d.config.SearchEngine+", which is not installed", `Install it, or set search_engine = "auto".`)
	}
	return doctor.Fine("search", cmp.Or(program, "built in"))
}

func (d *Drill) checkReviewer(t *task) []Check {
	command := d.config.ReviewCommand
	reviewer := doctor.Fine("reviewer", "`"+command+"`")
	if command == "" {
		reviewer = doctor.Fine("reviewer", "a person; set review.command to add a program")
	} else if program := doctor.MissingProgram(command, t.root); program != "" {
		reviewer = doctor.Fail("reviewer", "review.command needs "+program+", which is not there", "Install it, or mend review.command.")
	}
	role, err := d.role(t, "")
	if err != nil {
		return []Check{reviewer, doctor.Broken("role", err)}
	}
	return append([]Check{reviewer, doctor.Fine("role", fmt.Sprintf("%s (%s)", role.ID, role.Source))}, doctor.Warnings("role", role.Warnings)...)
}
