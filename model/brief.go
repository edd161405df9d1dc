package model

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/drill-tui/drill-tui/internal/phrase"
	"github.com/drill-tui/drill-tui/ledger"
	"github.com/drill-tui/drill-tui/model/internal/agent"
	"github.com/drill-tui/drill-tui/model/internal/brief"
	"github.com/drill-tui/drill-tui/runner"
)

// BriefResult is where a drill stands, for a person who joins late or an agent that lost its context.
type BriefResult struct {
	Task string `json:"task"`
	// Text is plain: a title line, then sections of an unindented heading and indented lines.
	// It has at most 120 lines, 6 KiB, and 240 characters a line.
	Text string `json:"text"`
}

// Who gets room first in a brief.
const (
	briefEssential = iota
	briefGates
	briefTodo
	briefReceipts
)

const briefedReceipts = 8

func progressFile(folder *ledger.Task) agent.File[agent.Progress] {
	return agent.File[agent.Progress]{Path: filepath.Join(folder.Dir(), "agent.json")}
}

// Brief derives the goal, the gates and the next step, the todo list, what has been seen to pass, and the last words
// said. A part that cannot be read is called unavailable; only the lack of a task is an error.
func (d *Drill) Brief(ctx context.Context) (BriefResult, error) {
	t, unread := d.currentTask(ctx)
	if unread != nil {
		folder, err := d.store.Task(cmp.Or(d.options.Task, d.store.ActiveTask()))
		if err != nil || errors.Is(unread, ErrNoTask) {
			return BriefResult{}, unread
		}
		t = &task{Task: folder}
	}
	gates, next, tree := d.briefGates(ctx, t, unread)
	todos, todosErr := todoFile(t.Task).Read()
	heard, heardErr := progressFile(t.Task).Read()
	text := brief.Render(briefTitle(t),
		brief.Section{Heading: "Goal", Lines: nonEmpty(brief.OwnWords(t.info.Goal)), Err: unread},
		gates, next,
		brief.Section{Heading: "Todo", Lines: brief.TodoLines(todos), Err: todosErr, Rank: briefTodo},
		brief.Section{Heading: "Runs that passed", Lines: passedRuns(t, tree), Err: unread, Rank: briefReceipts},
		brief.Section{Heading: "Agent commands that exited 0 (these close no gate)", Lines: receiptLines(heard), Err: heardErr, Rank: briefReceipts},
		brief.Section{Heading: "Last note", Lines: lastNote(t.records), Err: unread},
		brief.Section{Heading: "Last user message", Lines: dated(heard.MessageAt, heard.Message), Err: heardErr},
	)
	return BriefResult{Task: t.ID(), Text: text}, ctx.Err()
}

func briefTitle(t *task) string {
	title := "Brief of task " + t.ID()
	for _, fact := range [][2]string{{"issue", t.info.Issue}, {"branch", t.info.Branch}, {"base", t.info.Base}} {
		if fact[1] != "" {
			title += ", " + fact[0] + " " + fact[1]
		}
	}
	return title
}

// briefGates also returns the tree of the code as it is now, if that is known.
func (d *Drill) briefGates(ctx context.Context, t *task, unread error) (gates, next brief.Section, tree string) {
	gates, next = brief.Section{Heading: "Gates", Rank: briefGates, Err: unread}, brief.Section{Heading: "Next"}
	if unread != nil {
		return gates, next, ""
	}
	verdict, w, err := d.judge(ctx, t)
	if gates.Err = err; err != nil {
		return gates, next, ""
	}
	word, progress := Headline(verdict)
	gates.Heading += fmt.Sprintf(": %s, %s (*)", word, progress)
	for _, gate := range verdict.Gates {
		line, detail := string(gate.ID), gate.Summary
		if gate.Required {
			line += "*"
		}
		if doubt := gate.Standing(); doubt != nil {
			detail = string(doubt.Code) + ", " + doubt.Message
		}
		gates.Lines = append(gates.Lines, strings.TrimSuffix(fmt.Sprintf("%s %s: %s", line, gate.State, brief.OwnWords(detail)), ": "))
	}
	for _, job := range t.runningJobs() {
		next.Lines = append(next.Lines, fmt.Sprintf("Job %s is running: %s", job.ID, job.Cmd))
	}
	next.Lines = append(next.Lines, verdict.Next)
	if w.snapshot != nil {
		tree = w.snapshot.Tree
	}
	return gates, next, tree
}

// passedRuns lists, newest first, the commands whose latest run by drill-tui passed and still has its log.
func passedRuns(t *task, tree string) []string {
	var lines []string
	seen := map[string]bool{}
	for _, record := range slices.Backward(t.records) {
		if record.Outcome == "" || record.Kind == ledger.KindNote || record.Arm == ledger.ArmBase || record.CarriedFrom != "" || seen[record.Cmd] {
			continue
		}
		seen[record.Cmd] = true
		if runner.Outcome(record.Outcome) != runner.Passed || t.FindLog(&record) == "" {
			continue
		}
		when := phrase.Ago(time.Since(record.Time()))
		if record.Tree != tree {
			when += ", on other code"
		}
		if lines = append(lines, when+": "+record.Cmd); len(lines) == briefedReceipts {
			break
		}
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

// lastNote is the latest note that someone wrote. The tools' own notes have a command, a log, a waiver or a repository.
func lastNote(records []ledger.Record) []string {
	for _, record := range slices.Backward(records) {
		automatic := record.Cmd != "" || record.Log != "" || record.Waiver != nil || record.Repo != "" || isStart(&record) ||
			strings.HasPrefix(record.Text, "drill_cache ")
		if record.Kind != ledger.KindNote || automatic {
			continue
		}
		if lines := dated(record.Time(), cmp.Or(record.Text, record.Note)); lines != nil {
			return lines
		}
	}
	return nil
}

func dated(at time.Time, text string) []string {
	if text = brief.OwnWords(text); text == "" || at.IsZero() {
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
