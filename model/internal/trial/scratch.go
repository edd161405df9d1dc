package trial

import (
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"strings"

	"github.com/drill-tui/drill-tui/internal/invocation"
	"github.com/drill-tui/drill-tui/runner"
)

// ErrSetupFailed means that the configured set-up command failed on a tree.
var ErrSetupFailed = errors.New("scratch.setup failed")

// Scratch is the scratch checkout, locked until Close.
type Scratch struct {
	runner   *Runner
	checkout *runner.Scratch
	runs     int
}

// OpenScratch locks a scratch checkout. It can load the snapshots that have been taken so far, and trees made from them.
func (r *Runner) OpenScratch(ctx context.Context) (*Scratch, error) {
	options := runner.ScratchOptions{CacheDir: r.Config.CacheDir, Files: r.Config.ScratchFiles, Objects: r.Repo.ExtraObjectFolders()}
	checkout, err := runner.OpenScratch(ctx, r.Root, options)
	if err != nil {
		return nil, err
	}
	return &Scratch{runner: r, checkout: checkout}, nil
}

// Close unlocks the checkout and leaves it warm.
func (s *Scratch) Close() error { return s.checkout.Close() }

// Dir is the checkout's top.
func (s *Scratch) Dir() string { return s.checkout.Dir }

// Settings identifies how the checkout is prepared. A run that failed for want of a file does not contradict one that
// was given it.
func (s *Scratch) Settings() string {
	c := s.runner.Config
	if len(c.ScratchFiles) == 0 && c.ScratchSetup == "" {
		return ""
	}
	return fmt.Sprintf("sha256:%x", sha256.Sum256(fmt.Appendf(nil, "%q %q", c.ScratchFiles, c.ScratchSetup)))
}

// Load puts a tree or commit in the checkout, and runs the configured set-up command there.
func (s *Scratch) Load(ctx context.Context, id string) error {
	if err := s.checkout.Load(ctx, id); err != nil {
		return err
	}
	setup := s.runner.Config.ScratchSetup
	if setup == "" {
		return nil
	}
	result, err := s.Run(ctx, Step{Purpose: Setup, Cmd: setup, Invocations: invocation.For(setup, nil), Quiet: true})
	if err == nil && result.Exit != 0 {
		return fmt.Errorf("%w with exit %d; read %s and fix the setting", ErrSetupFailed, result.Exit, result.Log)
	}
	return err
}

// Run runs a step on what is loaded. Paths in its report are relative to the checkout's top.
func (s *Scratch) Run(ctx context.Context, step Step) (Result, error) {
	if step.Purpose != Setup {
		s.runs++
	}
	result, err := s.runner.run(ctx, step, s.Dir(), s.checkout.Env())
	report := &result.Report
	report.Excerpt = strings.NewReplacer("file://"+s.Dir()+"/", "", s.Dir()+"/", "").Replace(report.Excerpt)
	for i := range report.Failures {
		report.Failures[i].File = RelativeTo(s.Dir(), report.Failures[i].File)
	}
	return result, err
}

// Runs counts the steps so far, without those that only set the checkout up.
func (s *Scratch) Runs() int { return s.runs }

// RunOn loads a tree or commit, and runs a step on it.
func (s *Scratch) RunOn(ctx context.Context, id string, step Step) (Result, error) {
	if err := s.Load(ctx, id); err != nil {
		return Result{}, err
	}
	return s.Run(ctx, step)
}

// Changed lists the files that differ from what Load put there.
func (s *Scratch) Changed(ctx context.Context) ([]string, error) { return s.checkout.Changed(ctx) }
