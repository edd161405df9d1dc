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
	"strings"
	"sync/atomic"

	"golang.org/x/tools/txtar"

	"github.com/drill-tui/drill-tui/internal/git"
	"github.com/drill-tui/drill-tui/model"
)

//go:embed shop.txtar
var archive []byte

const goal = "An empty cart gets a receipt instead of crashing the shop"

// firstAverage is the body that Average had before a commit broke it, and faultyAverage is the one that it has now.
const (
	firstAverage = `	var total, count Cents
	for _, item := range c.items {
		total += item.Price
		count++
	}
	return total / max(count, 1)
`
	faultyAverage = faultyLine + "\treturn total / Cents(len(c.items))\n"
)

// Project is the shop, in a folder of its own, with a task started.
type Project struct {
	Dir string
	// Panic is what the shop printed when it crashed.
	Panic []byte

	// stepsTaken says how far the story has come. The cockpit takes a step on one goroutine, and asks for the next on another.
	stepsTaken atomic.Int32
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
	if err := p.commitHistory(ctx); err != nil {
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

// commitHistory commits the files bit by bit, so that one commit in the middle brings the bug.
func (p *Project) commitHistory(ctx context.Context) error {
	if err := p.replace(faultyAverage, firstAverage); err != nil {
		return err
	}
	// The settings keep the user's own signing and hooks out of a throwaway repository.
	err := p.shell(ctx, `git init -q && git symbolic-ref HEAD refs/heads/main &&
		git config user.name demo && git config user.email demo@example.com && git config commit.gpgSign false && git config core.hooksPath .git/hooks &&
		git add go.mod cart && git commit -qm "Add the cart" &&
		git add main.go checkout/receipt.go && git commit -qm "Print receipts"`)
	if err != nil {
		return err
	}
	if err := p.replace(firstAverage, faultyAverage); err != nil {
		return err
	}
	return p.shell(ctx, `git commit -qam "Reuse Total in Average" &&
		git add -A && git commit -qm "Test the receipt of a refund" && git checkout -qb fix/empty-cart`)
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
