// Package testrepo gives tests real git repositories, cut off from the user's own settings.
package testrepo

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"
)

// Files maps paths to their content.
type Files map[string]string

// Repo is a repository in a temporary folder.
type Repo struct {
	Dir string
	t   testing.TB
}

// New returns a repository whose main branch has one commit with the files; with nil it has no commit.
func New(t testing.TB, files Files, initFlags ...string) *Repo {
	t.Helper()
	dir, err := filepath.EvalSymlinks(t.TempDir())
	if err != nil {
		t.Fatal(err)
	}
	repo := &Repo{Dir: dir, t: t}
	repo.Git(append([]string{"init", "-q", "-b", "main"}, initFlags...)...)
	repo.Git("config", "user.name", "Dev")
	repo.Git("config", "user.email", "dev@example.com")
	if files != nil {
		repo.Write(files)
		repo.Commit("Add the project")
	}
	return repo
}

// Git runs git there and returns its trimmed output.
func (r *Repo) Git(args ...string) string {
	r.t.Helper()
	cmd := exec.Command("git", append([]string{"-c", "protocol.file.allow=always"}, args...)...)
	cmd.Dir = r.Dir
	cmd.Env = append(os.Environ(), "GIT_CONFIG_GLOBAL="+os.DevNull, "GIT_CONFIG_NOSYSTEM=1")
	out, err := cmd.CombinedOutput()
	if err != nil {
		r.t.Fatalf("git %s: %v\n%s", strings.Join(args, " "), err, out)
	}
	return strings.TrimSpace(string(out))
}

// Path is the absolute path of a file there.
func (r *Repo) Path(name string) string { return filepath.Join(r.Dir, name) }

// Write creates or replaces the files.
func (r *Repo) Write(files Files) {
	r.t.Helper()
	for name, content := range files {
		if err := os.MkdirAll(filepath.Dir(r.Path(name)), 0o755); err != nil {
			r.t.Fatal(err)
		}
		if err := os.WriteFile(r.Path(name), []byte(content), 0o644); err != nil {
			r.t.Fatal(err)
		}
	}
}

// Read returns a file's content.
func (r *Repo) Read(name string) string {
	r.t.Helper()
	data, err := os.ReadFile(r.Path(name))
	if err != nil {
		r.t.Fatal(err)
	}
	return string(data)
}

// Commit commits everything and returns the commit's id.
func (r *Repo) Commit(message string) string {
	r.t.Helper()
	r.Git("add", "-A")
	r.Git("commit", "-q", "--allow-empty", "-m", message)
	return r.Git("rev-parse", "HEAD")
}

// Need skips the test unless the programs are installed. With TEST_NEEDS_ALL set, as in CI, it fails instead.
func Need(t testing.TB, programs ...string) {
	t.Helper()
	for _, program := range programs {
		if _, err := exec.LookPath(program); err != nil {
			skipWithout(t, program)
		}
	}
}

// NeedFolders is Need for libraries, which are known by a folder that they install.
func NeedFolders(t testing.TB, folders ...string) {
	t.Helper()
	for _, folder := range folders {
		if _, err := os.Stat(folder); err != nil {
			skipWithout(t, folder)
		}
	}
}

func skipWithout(t testing.TB, missing string) {
	t.Helper()
	if os.Getenv("TEST_NEEDS_ALL") != "" {
		t.Fatalf("%s is not installed, and TEST_NEEDS_ALL forbids skipping", missing)
	}
	t.Skipf("needs %s, which is not installed", missing)
}

// Long leaves a test out under -short, as the race detector's run is. It is for tests whose work is in many processes
// or in plain computation, where the detector costs minutes and has nothing new to see.
func Long(t testing.TB) {
	t.Helper()
	if testing.Short() {
		t.Skip("too long for -short")
	}
}

// Eventually waits for a condition.
func Eventually(t testing.TB, what string, condition func() bool) {
	t.Helper()
	deadline := time.Now().Add(time.Minute)
	for !condition() {
		if time.Now().After(deadline) {
			t.Fatalf("gave up waiting for %s", what)
		}
		time.Sleep(5 * time.Millisecond)
	}
}
