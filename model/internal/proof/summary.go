package proof

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/drill-tui/drill-tui/ledger"
	"github.com/drill-tui/drill-tui/model/internal/document"
	"github.com/drill-tui/drill-tui/model/internal/evidence"
	"github.com/drill-tui/drill-tui/model/internal/facts"
	"github.com/drill-tui/drill-tui/model/internal/recorded"
	"github.com/drill-tui/drill-tui/model/internal/task"
	"github.com/drill-tui/drill-tui/model/internal/workspace"
)

// checkSummaryFile refuses, before anything runs, a file that could not or should not be written.
func checkSummaryFile(t *task.Task, file string) error {
	folder, err := workspace.ExistingFolder(filepath.Dir(file))
	if err != nil {
		return err
	}
	resolved, err := filepath.EvalSymlinks(file)
	if err != nil { // a new file
		resolved = filepath.Join(folder, filepath.Base(file))
	}
	if info, err := os.Stat(resolved); err == nil && info.IsDir() {
		return fmt.Errorf("%s is a folder; name a file", file)
	}
	inGit := slices.ContainsFunc(t.GitDirs(), func(dir string) bool { return strings.HasPrefix(resolved, dir+"/") })
	inLedger := strings.HasPrefix(resolved, t.Workspace.Store.Dir()+"/") && filepath.Ext(resolved) != ".md"
	if inGit || inLedger {
		return fmt.Errorf("%s is among the files of git or of the ledger; name another", file)
	}
	return nil
}

// WriteSummary adds the result to the end of a file, as GitHub Actions expects of $GITHUB_STEP_SUMMARY. With no file
// it does nothing.
func WriteSummary(t *task.Task, file string, result *Result) error {
	if file == "" {
		return nil
	}
	text := summaryOf(t, result).Markdown()
	if info, err := os.Stat(file); err == nil && info.Size() > 0 {
		text = "\n" + text
	}
	summary, err := os.OpenFile(file, os.O_WRONLY|os.O_CREATE|os.O_APPEND, 0o644)
	if err == nil {
		_, err = summary.WriteString(text)
		err = errors.Join(err, summary.Close())
	}
	if err != nil {
		return fmt.Errorf("write the summary: %w; name another file with --summary", err)
	}
	return nil
}

// failureToQuote is green's failure if it has one, and otherwise red's.
func (p *prover) failureToQuote() document.Failure {
	for _, run := range []evidence.Run{p.decidingGreen(), p.decidingRed()} {
		if !run.IsGreen() {
			return facts.FailureOf(p.task, &run.Record)
		}
	}
	return document.Failure{}
}

func summaryOf(t *task.Task, result *Result) *document.Proof {
	summary := &document.Proof{
		Proven: result.Proven, Base: result.Base, Cmd: result.Cmd, Rounds: result.Rounds, Fixed: result.FailToPass, Hints: result.Hints,
		Rate: result.Rate, AlsoPassOnBase: result.AlsoPassOnBase,
		Unnoticed: recorded.HunkPlaces(recorded.HunksWith(ledger.HunkUnnoticed, result.Hunks)),
	}
	summary.Scrubber = facts.Scrubber(t)
	if result.Suite != nil {
		summary.Suite = &result.Suite.Suite
	}
	if result.FailureMatch != nil {
		summary.FailureMatch = result.FailureMatch.Sentence
	}
	for _, changed := range result.Files {
		summary.Files = append(summary.Files, [2]string{string(changed.Side), changed.Path})
	}
	if result.Red != nil {
		summary.Red = result.Red.Summary
		summary.Green = result.Green.Summary
		summary.Failure = result.failure
		summary.ExitCodeOnly = result.Green.Tests == nil
	}
	return summary
}
