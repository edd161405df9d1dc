package model

import (
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"io"
	"os"
	"strings"

	"github.com/drill-tui/drill-tui/internal/git"
	"github.com/drill-tui/drill-tui/internal/phrase"
	"github.com/drill-tui/drill-tui/ledger"
	"github.com/drill-tui/drill-tui/model/internal/findings"
	"github.com/drill-tui/drill-tui/runner"
)

// newOnlyMark ends the recorded command, so that every reader of the ledger sees what passed. It is a shell comment.
const newOnlyMark = " # --new-only: new findings only"

func (r *RunRequest) checkNewOnly(ctx context.Context, t *task) error {
	if r.Gate != GateHygiene {
		return errors.New("--new-only is for a linter; add --hygiene in place of --arm")
	}
	if err := t.needRepo(); err != nil {
		return err
	}
	_, err := t.proofBase(ctx, "")
	return err
}

// discountOldFindings turns a linter's failure into a pass if the base has every one of its findings too.
func (s *supervisor) discountOldFindings(ctx context.Context, st step, run *execution) error {
	run.record.Check, run.record.Cmd = st.cmd, st.cmd+newOnlyMark
	if runner.Outcome(run.record.Outcome) != runner.Failed || run.Report.Kind == runner.Crashed {
		return nil
	}
	base, err := s.task.proofBase(ctx, "")
	if err != nil {
		return err
	}
	scratch, err := s.openScratch(ctx)
	if err != nil {
		return err
	}
	defer scratch.Close()
	st.name, st.arm, st.quiet = "hygiene on base", ledger.ArmBase, true
	onBase, err := s.executeInScratch(ctx, scratch, base, st)
	if err != nil {
		return err
	}
	if err := s.record(ctx, noteOf(onBase, "The linter's findings on the base, "+git.Short(base)+".")); err != nil {
		return err
	}
	comparison, err := compareLogs(onBase.record.Log, scratch.Dir, run.record.Log, s.task.root)
	if err != nil {
		return err
	}
	passes, verdict := judgeFindings(comparison, runner.Outcome(onBase.record.Outcome))
	run.record.Note, run.Report.Excerpt = verdict, strings.Join(comparison.Lines, "\n")
	if passes {
		run.Exit, run.record.Exit, run.record.Outcome = 0, new(0), string(runner.Passed)
	}
	run.record.SHA256, err = s.extendLog(run.record.Log, fmt.Sprintf("\ndrill-tui --new-only, against %s: %s\n%s", git.Short(base), verdict, indented(comparison.Lines)))
	return err
}

func judgeFindings(c findings.Comparison, onBase runner.Outcome) (passes bool, verdict string) {
	switch {
	case onBase == runner.Passed:
		return false, "it passes on the base, so every finding is new"
	case onBase != runner.Failed:
		return false, "it could not be run on the base, so no finding is known to be old"
	case c.New > 0:
		return false, fmt.Sprintf("%s; %d on the base too", phrase.Count(c.New, "new finding"), c.Old)
	case c.Old == 0:
		return false, "it fails without printing anything, so old and new cannot be told apart"
	}
	return true, fmt.Sprintf("no new findings; %d on the base too", c.Old)
}

func indented(lines []string) string {
	var text strings.Builder
	for _, line := range lines {
		text.WriteString("  " + line + "\n")
	}
	return text.String()
}

func compareLogs(baseLog, baseDir, log, dir string) (findings.Comparison, error) {
	old, err := os.Open(baseLog)
	if err != nil {
		return findings.Comparison{}, err
	}
	defer old.Close()
	now, err := os.Open(log)
	if err != nil {
		return findings.Comparison{}, err
	}
	defer now.Close()
	return findings.Compare(findings.Log{Text: old, Dir: baseDir}, findings.Log{Text: now, Dir: dir})
}

// extendLog adds to a log that is not on the record yet, and returns its new digest.
func (s *supervisor) extendLog(path, text string) (string, error) {
	log, err := os.OpenFile(path, os.O_RDWR, 0)
	if err != nil {
		return "", err
	}
	defer log.Close()
	hash := sha256.New()
	if _, err := io.Copy(hash, log); err != nil {
		return "", err
	}
	if _, err := io.WriteString(io.MultiWriter(log, hash), text); err != nil {
		return "", err
	}
	if echo := s.drill.options.Echo; echo != nil {
		_, _ = io.WriteString(echo, text)
	}
	return ledger.Digest(hash.Sum(nil)), log.Sync()
}
