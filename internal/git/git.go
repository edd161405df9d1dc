// Package git asks a repository questions through the git program. Nothing here changes the user's files, index or
// refs, or fires a hook.
package git

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
)

var (
	// ErrNoRepository means that no folder at or above the given one holds a repository.
	ErrNoRepository = errors.New("not in a git repository; change to one, pass -C DIR, or run `git init`")
	// ErrNotInstalled means that git is not on PATH.
	ErrNotInstalled = errors.New("git is not installed or not on PATH; install it and try again")
)

// Repo is a working tree and its git directories, as absolute paths.
type Repo struct {
	Top       string
	GitDir    string
	CommonDir string // differs from GitDir in a linked worktree

	extra *extraObjects
}

// Open finds the repository that dir lies in. It starts no process.
func Open(_ context.Context, dir string) (*Repo, error) {
	top, err := filepath.Abs(dir)
	if err == nil {
		top, err = filepath.EvalSymlinks(top)
	}
	if err != nil {
		return nil, err
	}
	for {
		if repo := at(top); repo != nil {
			return repo, nil
		}
		parent := filepath.Dir(top)
		if parent == top {
			return nil, ErrNoRepository
		}
		top = parent
	}
}

func at(top string) *Repo {
	gitDir := filepath.Join(top, ".git")
	if linked := pointedTo(gitDir, "gitdir:"); linked != "" {
		gitDir = linked
	} else if _, err := os.Stat(filepath.Join(gitDir, "HEAD")); err != nil {
		return nil
	}
	repo := &Repo{Top: top, GitDir: gitDir, CommonDir: gitDir}
	if common := pointedTo(filepath.Join(gitDir, "commondir"), ""); common != "" {
		repo.CommonDir = common
	}
	return repo
}

// pointedTo reads one of git's files that hold a path.
func pointedTo(file, label string) string {
	data, err := os.ReadFile(file)
	target, labelled := strings.CutPrefix(string(data), label)
	if err != nil || !labelled {
		return ""
	}
	if target = strings.TrimSpace(target); filepath.IsAbs(target) {
		return target
	}
	return filepath.Join(filepath.Dir(file), target)
}

// Call is one run of git at the top of a repository.
type Call struct {
	Args  []string
	Env   []string
	Stdin io.Reader
	// Locks stay held while git runs, even if this process is killed.
	Locks []*os.File

	storesObjects bool
}

// Error is a run of git that failed.
type Error struct {
	Subcommand string
	Exit       int
	Stderr     string
}

func (e *Error) Error() string {
	if e.Stderr == "" {
		return fmt.Sprintf("git %s exited with %d", e.Subcommand, e.Exit)
	}
	return fmt.Sprintf("git %s: %s", e.Subcommand, e.Stderr)
}

var inertSettings = []string{
	"-c", "core.hooksPath=" + os.DevNull, "-c", "core.fsmonitor=false", "-c", "core.splitIndex=false",
	"-c", "core.quotePath=false", "-c", "core.safecrlf=false", "-c", "color.ui=false", "-c", "log.showSignature=false",
}

// The objects of a snapshot last only moments, so compressing them would be wasted work.
var temporarySettings = []string{"-c", "core.looseCompression=0"}

// Run makes the call and returns what git printed.
func (r *Repo) Run(ctx context.Context, call Call) ([]byte, error) {
	objectsEnv, err := r.objectsEnv(call.storesObjects)
	if err != nil {
		return nil, err
	}
	settings := inertSettings
	if call.storesObjects {
		settings = slices.Concat(settings, temporarySettings)
	}
	cmd := exec.CommandContext(ctx, "git", slices.Concat(settings, call.Args)...)
	cmd.Dir, cmd.Stdin, cmd.ExtraFiles = r.Top, call.Stdin, call.Locks
	cmd.Env = slices.Concat(Environ(), []string{"GIT_OPTIONAL_LOCKS=0", "GIT_TERMINAL_PROMPT=0", "LC_ALL=C"}, objectsEnv, call.Env)
	var stdout, stderr bytes.Buffer
	cmd.Stdout, cmd.Stderr = &stdout, &stderr
	err = cmd.Run()
	if errors.Is(err, exec.ErrNotFound) {
		return nil, ErrNotInstalled
	}
	if err != nil && ctx.Err() != nil {
		return nil, ctx.Err()
	}
	if failed, ok := errors.AsType[*exec.ExitError](err); ok {
		err = &Error{Subcommand: call.Args[0], Exit: failed.ExitCode(), Stderr: strings.TrimSpace(stderr.String())}
	}
	return stdout.Bytes(), err
}

// Environ is this process's environment without the variables that would point git at another repository.
// They are set whenever drill-tui is started from a hook or an alias.
func Environ() []string {
	return slices.DeleteFunc(os.Environ(), func(entry string) bool {
		name, _, _ := strings.Cut(entry, "=")
		return slices.Contains([]string{"GIT_DIR", "GIT_WORK_TREE", "GIT_INDEX_FILE", "GIT_PREFIX", "GIT_COMMON_DIR"}, name)
	})
}

// Output runs git with the arguments.
func (r *Repo) Output(ctx context.Context, args ...string) ([]byte, error) {
	return r.Run(ctx, Call{Args: args})
}

// Line is Output without the white space around it.
func (r *Repo) Line(ctx context.Context, args ...string) (string, error) {
	out, err := r.Output(ctx, args...)
	return strings.TrimSpace(string(out)), err
}

// Files lists the tracked files and the untracked ones that are not ignored, sorted. A tracked file may be gone from disk.
func (r *Repo) Files(ctx context.Context) ([]string, error) {
	out, err := r.Output(ctx, "ls-files", "-z", "--cached", "--others", "--exclude-standard")
	files := Fields(out)
	slices.Sort(files)
	return slices.Compact(files), err
}

// Ignored lists the untracked files that are ignored. A folder that is ignored whole is one entry, ending in a slash.
func (r *Repo) Ignored(ctx context.Context) ([]string, error) {
	out, err := r.Output(ctx, "ls-files", "-z", "--others", "--ignored", "--exclude-standard", "--directory")
	return Fields(out), err
}

// Ignores reports whether git ignores a path, given relative to dir. A folder's name ends in a slash. Outside a
// repository nothing is ignored.
func Ignores(ctx context.Context, dir, name string) bool {
	repo, err := Open(ctx, dir)
	if err != nil {
		return false
	}
	_, err = repo.Output(ctx, "-C", dir, "check-ignore", "--quiet", "--", "./"+name)
	return err == nil
}

// Fields splits the output of a command that was given -z.
func Fields(out []byte) []string {
	if len(out) == 0 {
		return nil
	}
	return strings.Split(strings.TrimSuffix(string(out), "\x00"), "\x00")
}

// saidNo reports whether git answered a question with a plain no.
func saidNo(err error) bool {
	failure, ok := errors.AsType[*Error](err)
	return ok && failure.Exit == 1
}
