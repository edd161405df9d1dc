package model

import (
	"context"
	"errors"
	"fmt"
	"strings"

	"github.com/drill-tui/drill-tui/ledger"
	"github.com/drill-tui/drill-tui/runner"
)

var errSetupFailed = errors.New("scratch.setup failed")

func (s *supervisor) openScratch(ctx context.Context) (*runner.Scratch, error) {
	return runner.OpenScratch(ctx, s.task.root, runner.ScratchOptions{CacheDir: s.drill.config.CacheDir, Files: s.drill.config.ScratchFiles})
}

// loadScratch puts a tree or commit in the scratch checkout, and runs the configured set-up command there.
func (s *supervisor) loadScratch(ctx context.Context, scratch *runner.Scratch, id string) error {
	if err := scratch.Load(ctx, id); err != nil || s.drill.config.ScratchSetup == "" {
		return err
	}
	run, err := s.execute(ctx, step{
		name: "setup", kind: ledger.KindTest, label: "setup", cmd: s.drill.config.ScratchSetup,
		dir: scratch.Dir, env: scratch.Env(), timeout: s.drill.config.RunTimeout(), quiet: true,
	})
	if err == nil && run.Exit != 0 {
		return fmt.Errorf("%w with exit %d; read %s and mend the setting", errSetupFailed, run.Exit, run.record.Log)
	}
	return err
}

// executeInScratch runs a step on a tree or commit.
func (s *supervisor) executeInScratch(ctx context.Context, scratch *runner.Scratch, id string, st step) (execution, error) {
	if err := s.loadScratch(ctx, scratch, id); err != nil {
		return execution{}, err
	}
	st.dir, st.env = scratch.Dir, scratch.Env()
	run, err := s.execute(ctx, st)
	run.Report.Excerpt = strings.NewReplacer("file://"+scratch.Dir+"/", "", scratch.Dir+"/", "").Replace(run.Report.Excerpt)
	if run.record.Tests != nil {
		for i, failure := range run.record.Tests.Failures {
			run.record.Tests.Failures[i].File = strings.TrimPrefix(failure.File, scratch.Dir+"/")
		}
	}
	return run, err
}

// scratchSettings identifies how the scratch checkout is prepared. A run that failed for want of a file does not
// contradict one that was given it.
func (d *Drill) scratchSettings() string {
	if len(d.config.ScratchFiles) == 0 && d.config.ScratchSetup == "" {
		return ""
	}
	return ledger.DigestOf(fmt.Appendf(nil, "%q %q", d.config.ScratchFiles, d.config.ScratchSetup))
}

// noteOf keeps a run that is no evidence for any gate on the record.
func noteOf(run execution, text string) ledger.Record {
	return ledger.Record{
		Kind: ledger.KindNote, Stage: ledger.StagePatch, Cmd: run.record.Cmd, Exit: run.record.Exit, Text: text,
		SHA256: run.record.SHA256, Log: run.record.Log,
	}
}
