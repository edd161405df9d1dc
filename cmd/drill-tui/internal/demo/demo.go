// Package demo creates a small Go project with a real bug, and plays the engineer's part in fixing it.
// Only the edits are scripted: the crash and every run are real.
package demo

import (
	"context"
	_ "embed" // for the project
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"

	"golang.org/x/tools/txtar"

	"github.com/drill-tui/drill-tui/internal/git"
	"github.com/drill-tui/drill-tui/internal/guide"
	"github.com/drill-tui/drill-tui/model"
)

//go:embed shop.txtar
var archive []byte

const (
	goal          = "An empty cart gets a receipt instead of crashing the shop"
	edgeCase      = "IsPremium divides through Average too, so an empty cart must not be premium"
	commitMessage = "Average an empty cart to zero\n\nAverage divided by the number of items, so checking out an empty cart crashed the shop."

	testFile = "cart/empty_test.go"
	testHead = "package cart\n\nimport \"testing\"\n\n"
	test     = `func TestAverageOfEmptyCart(t *testing.T) {
	if got := Of().Average(); got != 0 {
		t.Errorf("Average() = %d, want 0", got)
	}
}
`
	faultyFile = "cart/total.go"
	faultyLine = "\ttotal := c.Total()\n"
	guard      = "\tif len(c.items) == 0 {\n\t\treturn 0\n\t}\n"
)

// Project is the shop, in a folder of its own, with a task started.
type Project struct {
	Dir string
	// Panic is what the shop printed when it crashed.
	Panic []byte
}

// Create writes the project into an empty folder, commits it and crashes it.
func Create(ctx context.Context, dir string) (*Project, error) {
	for _, program := range []string{"git", "go"} {
		if _, err := exec.LookPath(program); err != nil {
			return nil, fmt.Errorf("the demo really builds and commits a Go project, and %s is not on PATH; install it and try again", program)
		}
	}
	if entries, _ := os.ReadDir(dir); len(entries) > 0 {
		return nil, fmt.Errorf("%s is not empty; name a new folder for the demo", dir)
	}
	files, err := txtar.FS(txtar.Parse(archive))
	if err == nil {
		err = os.CopyFS(dir, files)
	}
	if err != nil {
		return nil, fmt.Errorf("write the demo's project: %w", err)
	}
	p := &Project{Dir: dir}
	// The settings keep the user's own signing and hooks out of a throwaway repository.
	err = p.shell(ctx, `git init -q && git symbolic-ref HEAD refs/heads/main &&
		git config user.name demo && git config user.email demo@example.com && git config commit.gpgSign false && git config core.hooksPath .git/hooks &&
		git add -A && git commit -qm "Add the shop" && git checkout -qb fix/empty-cart`)
	if err != nil {
		return nil, err
	}
	if err := p.crash(ctx); err != nil {
		return nil, err
	}
	d, err := model.Open(ctx, model.Options{Dir: dir})
	if err != nil {
		return nil, err
	}
	defer d.Close()
	_, err = d.Start(ctx, model.StartRequest{Task: "empty-cart", Base: "main", Issue: "296", Goal: goal})
	return p, err
}

func (p *Project) command(ctx context.Context, program string, args ...string) *exec.Cmd {
	cmd := exec.CommandContext(ctx, program, args...)
	cmd.Dir = p.Dir
	cmd.Env = git.Environ()
	return cmd
}

func (p *Project) shell(ctx context.Context, line string) error {
	if out, err := p.command(ctx, "sh", "-c", line).CombinedOutput(); err != nil {
		return fmt.Errorf("set up the demo's repository: %w: %s", err, out)
	}
	return nil
}

func (p *Project) crash(ctx context.Context) error {
	var err error
	p.Panic, err = p.command(ctx, "go", "run", ".").CombinedOutput()
	if strings.Contains(string(p.Panic), "panic: ") {
		return nil
	}
	return errors.Join(ctx.Err(), fmt.Errorf("the demo's project did not run as far as its bug (%w); check that `go run` works here:\n%s", err, p.Panic))
}

// Guide returns the edits that the cockpit offers on the way.
func (p *Project) Guide() *guide.Guide {
	return &guide.Guide{Before: p.before, EdgeCase: edgeCase, CommitMessage: commitMessage}
}

func (p *Project) before(gate string) *guide.Step {
	switch model.GateID(gate) {
	case model.GateRed:
		return p.writeTest()
	case model.GateGreen:
		if step := p.writeTest(); step != nil {
			return step
		}
		return p.applyFix()
	}
	return nil
}

func (p *Project) writeTest() *guide.Step {
	path := filepath.Join(p.Dir, testFile)
	if _, err := os.Stat(path); err == nil {
		return nil
	}
	return &guide.Step{
		Label: "write the test", Text: "A test that shows the bug, in " + testFile + ":\n\n" + test,
		Do: func() error { return os.WriteFile(path, []byte(testHead+test), 0o644) },
	}
}

func (p *Project) applyFix() *guide.Step {
	path := filepath.Join(p.Dir, faultyFile)
	source, err := os.ReadFile(path)
	if err != nil || strings.Contains(string(source), guard) || !strings.Contains(string(source), faultyLine) {
		return nil
	}
	return &guide.Step{
		Label: "apply the fix", Text: "A guard at the top of Average, in " + faultyFile + ":\n\n" + guard,
		Do: func() error {
			return os.WriteFile(path, []byte(strings.Replace(string(source), faultyLine, guard+faultyLine, 1)), 0o644)
		},
	}
}
