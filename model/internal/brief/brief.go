// Package brief tells someone who joins late, or an agent that lost its context, where a drill stands. The text fits a
// fixed number of lines and bytes, and every section keeps at least its heading.
package brief

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"time"

	"github.com/drill-tui/drill-tui/internal/phrase"
	"github.com/drill-tui/drill-tui/ledger"
	"github.com/drill-tui/drill-tui/model/internal/advice"
	"github.com/drill-tui/drill-tui/model/internal/agent"
	"github.com/drill-tui/drill-tui/model/internal/gate"
	"github.com/drill-tui/drill-tui/model/internal/job"
	"github.com/drill-tui/drill-tui/model/internal/jsonfile"
	"github.com/drill-tui/drill-tui/model/internal/judge"
	"github.com/drill-tui/drill-tui/model/internal/recorded"
	"github.com/drill-tui/drill-tui/model/internal/task"
	"github.com/drill-tui/drill-tui/model/internal/todo"
	"github.com/drill-tui/drill-tui/model/internal/workspace"
	"github.com/drill-tui/drill-tui/runner"
)

// Brief is where a drill stands, for a person who joins late or an agent that lost its context.
type Brief struct {
	Task string `json:"task"`
	// Text is plain: a title line, then sections of an unindented heading and indented lines.
	// It has at most 120 lines, 6 KiB, and 240 characters a line.
	Text string `json:"text"`
}

// When the brief is too long, the sections that come later here are cut first.
const (
	briefEssential = iota
	briefGates
	briefTodo
	briefReceipts
)

const briefedReceipts = 8

// ProgressFile holds what the hooks have heard of an agent.
func ProgressFile(folder *ledger.Task) jsonfile.File[agent.Progress] {
	return jsonfile.File[agent.Progress]{Path: filepath.Join(folder.Dir(), "agent.json")}
}

// Write derives the goal, the gates and the next step, the todo list, what has been seen to pass, and the last words
// said. A part that cannot be read is called unavailable; only the lack of a task is an error. That is why it finds
// its task by itself: the ledger may be the part that cannot be read.
func Write(ctx context.Context, w *workspace.Workspace, reader advice.Reader) (Brief, error) {
	return write(ctx, w, reader, true)
}

// WriteBesideLadder is Write without the gates and the next step.
func WriteBesideLadder(ctx context.Context, w *workspace.Workspace) (Brief, error) {
	return write(ctx, w, advice.CommandLine, false)
}

func write(ctx context.Context, w *workspace.Workspace, reader advice.Reader, withLadder bool) (Brief, error) {
	t, ledgerErr := task.Current(ctx, w)
	if ledgerErr != nil {
		folder, err := w.Store.Task(cmp.Or(w.Options.Task, w.Store.ActiveTask()))
		if err != nil || errors.Is(ledgerErr, task.ErrNoTask) {
			return Brief{}, ledgerErr
		}
		t = &task.Task{Info: task.Info{ID: folder.ID()}, Workspace: w, Folder: folder}
	}
	defer t.Close()

	gates := Section{Heading: "Gates", Rank: briefGates, Err: ledgerErr}
	next := Section{Heading: "Next"}
	var now *judge.Judgement
	if ledgerErr == nil {
		now, gates.Err = judge.Audit(ctx, t)
	}
	tree := ""
	var oldTests Section
	if gates.Err == nil {
		word, progress := gate.Headline(now.Verdict)
		gates.Heading += fmt.Sprintf(": %s, %s (*)", word, progress)
		gates.Lines = append(gateLines(now.Gates), nonEmpty(gate.SuiteSummary(now.Verdict))...)
		oldTests = changedOldTests(now.Suite)
		next.Lines = append(runningLines(t), advice.Word(now.Advice, reader))
		if snapshot := now.Snapshot(); snapshot != nil {
			tree = snapshot.Tree
		}
	}
	if !withLadder {
		gates = Section{}
		next = Section{}
	}
	todos, todosErr := todo.File(t.Folder).Read()
	heard, heardErr := ProgressFile(t.Folder).Read()
	text := Render(title(t),
		Section{Heading: "Goal", Lines: nonEmpty(OwnWords(t.Goal)), Err: ledgerErr},
		gates, next, oldTests,
		suspects(t.Records), origin(t.Records),
		Section{Heading: "Todo", Lines: todo.Lines(todos), Err: todosErr, Rank: briefTodo},
		Section{Heading: "Runs that passed", Lines: passedRuns(t, tree), Err: ledgerErr, Rank: briefReceipts},
		Section{Heading: "Agent commands that exited 0 (these close no gate)", Lines: receiptLines(heard), Err: heardErr, Rank: briefReceipts},
		Section{Heading: "Last note", Lines: lastNote(t.Records), Err: ledgerErr},
		Section{Heading: "Last user message", Lines: dated(heard.MessageAt, heard.Message), Err: heardErr},
	)
	return Brief{Task: t.ID, Text: text}, ctx.Err()
}

func title(t *task.Task) string {
	text := "Brief of task " + t.ID
	for _, fact := range []struct{ name, value string }{{"issue", t.Issue}, {"branch", t.Branch}, {"base", t.Base}} {
		if fact.value != "" {
			text += ", " + fact.name + " " + fact.value
		}
	}
	return text
}

func gateLines(gates []gate.Gate) (lines []string) {
	for _, g := range gates {
		name := string(g.ID)
		if g.Required {
			name += "*"
		}
		detail := g.Summary
		if doubt := g.OpenDoubt(); doubt != nil {
			detail = string(doubt.Code) + ", " + doubt.Message
		}
		lines = append(lines, phrase.Join(": ", name+" "+string(g.State), OwnWords(detail)))
	}
	return lines
}

func runningLines(t *task.Task) (lines []string) {
	for _, running := range job.Running(t.Folder) {
		lines = append(lines, fmt.Sprintf("Job %s is running: %s", running.ID, running.Cmd))
	}
	return lines
}

// suspects is left out unless the task was last localized by a search for them.
func suspects(records []ledger.Record) Section {
	lines := recorded.SuspectLines(gate.Deciding(gate.Localize, records))
	if len(lines) == 0 {
		return Section{}
	}
	section := Section{Heading: "Suspects (leads, not proof)", Rank: briefReceipts}
	for _, line := range lines {
		section.Lines = append(section.Lines, OwnWords(line))
	}
	return section
}

// changedOldTests is left out unless the suite found an old test that does not hold with the fix.
func changedOldTests(suite *gate.Suite) Section {
	if suite == nil {
		return Section{}
	}
	found := suite.Record.Suite
	var lines []string
	for _, test := range found.Weakened {
		lines = append(lines, "weakened: "+OwnWords(test.Name))
	}
	for _, test := range found.Rewritten {
		lines = append(lines, "rewritten, and now fails on the base: "+OwnWords(test.Name))
	}
	for _, file := range found.NotCompiling {
		lines = append(lines, "no longer builds: "+OwnWords(file))
	}
	if len(lines) == 0 {
		return Section{}
	}
	return Section{Heading: "Changed tests whose old versions fail with the fix", Lines: lines, Rank: briefGates}
}

// origin is left out unless a bisection has been recorded.
func origin(records []ledger.Record) Section {
	note := recorded.Latest(records, func(r *ledger.Record) bool { return r.Bisection() != nil })
	if note == nil {
		return Section{}
	}
	return Section{Heading: "Origin", Lines: nonEmpty(OwnWords(note.Text)), Rank: briefReceipts}
}

// passedRuns lists, newest first, the commands whose latest run by drill-tui passed and still has its log.
func passedRuns(t *task.Task, tree string) []string {
	var lines []string
	seen := map[string]bool{}
	for i := len(t.Records) - 1; i >= 0 && len(lines) < briefedReceipts; i-- {
		run := recorded.AsRun(&t.Records[i])
		if run.ByPlugin() || run.Kind == ledger.KindNote || run.Arm == ledger.ArmBase || recorded.IsCarried(run.Record) || seen[run.Cmd] {
			continue
		}
		seen[run.Cmd] = true
		if run.Result() != runner.Passed || t.Folder.FindLog(run.Record) == "" {
			continue
		}
		when := phrase.Ago(time.Since(run.Time()))
		if run.Tree != tree {
			when += ", on other code"
		}
		lines = append(lines, when+": "+run.Cmd)
	}
	return lines
}

func receiptLines(heard agent.Progress) []string {
	var lines []string
	for _, receipt := range slices.Backward(heard.Receipts) {
		lines = append(lines, dated(receipt.At, receipt.Cmd)...)
	}
	return lines[:min(len(lines), briefedReceipts)]
}

// lastNote is the latest note that someone wrote.
func lastNote(records []ledger.Record) []string {
	for _, record := range slices.Backward(records) {
		if !recorded.IsOwnNote(&record) {
			continue
		}
		if lines := dated(record.Time(), cmp.Or(record.Text, record.Note)); lines != nil {
			return lines
		}
	}
	return nil
}

func dated(at time.Time, text string) []string {
	text = OwnWords(text)
	if text == "" || at.IsZero() {
		return nonEmpty(text)
	}
	return []string{phrase.Ago(time.Since(at)) + ": " + text}
}

func nonEmpty(text string) []string {
	if text == "" {
		return nil
	}
	return []string{text}
}
