package model

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/drill-tui/drill-tui/internal/git"
	"github.com/drill-tui/drill-tui/internal/phrase"
	"github.com/drill-tui/drill-tui/internal/termtext"
	"github.com/drill-tui/drill-tui/ledger"
	"github.com/drill-tui/drill-tui/model/internal/gate"
)

const longestGist = 400

// Log returns the task's records of one kind, or with "" all of them.
func (d *Drill) Log(ctx context.Context, kind ledger.Kind) ([]ledger.Record, error) {
	if kind != "" && !slices.Contains(ledger.Kinds(), kind) {
		return nil, fmt.Errorf("there is no kind %q; the kinds are %s", kind, phrase.List(ledger.Kinds(), len(ledger.Kinds())))
	}
	t, err := d.currentTask(ctx)
	if err != nil {
		return nil, err
	}
	if kind == "" {
		return t.records, nil
	}
	return slices.DeleteFunc(slices.Clone(t.records), func(record ledger.Record) bool { return record.Kind != kind }), nil
}

// Follow hands show the records so far and then each new batch, until ctx ends.
func (d *Drill) Follow(ctx context.Context, kind ledger.Kind, show func([]ledger.Record)) error {
	t, err := d.currentTask(ctx)
	if err != nil {
		return err
	}
	d = d.WithTask(t.ID())
	changes := d.watch(ctx, false)
	for shown, open := 0, true; open; _, open = <-changes {
		records, err := d.Log(ctx, kind)
		if err != nil {
			return err
		}
		show(records[min(shown, len(records)):])
		shown = len(records)
	}
	return nil
}

// Gist is a record in one line, safe for a terminal.
type Gist struct {
	// Title is what the record is in a drill's terms, such as red or waiver.
	Title string
	// Result is how a run or a review ended, and Good whether that is what its gate wants. Other records have none.
	Result string
	Good   bool
	Text   string
}

// GistOf sums a record up.
func GistOf(record *ledger.Record) Gist {
	gist := Gist{Title: string(record.Kind), Text: cmp.Or(record.Text, record.Note, phrase.List(record.Files, 3), record.BodyPath)}
	switch id := GateOf(record); {
	case isStart(record):
		gist.Title, gist.Text = "start", strings.TrimSuffix("base "+cmp.Or(record.Base, "unknown")+": "+record.Goal, ": ")
	case record.Waiver != nil:
		gist.Title, gist.Text = "waiver", fmt.Sprintf("%s %s: %s", record.Waiver.Gate, record.Waiver.Code, record.Text)
	case isRun(record):
		gist = Gist{Title: cmp.Or(string(id), gist.Title), Result: gate.RunSummary(record), Text: record.Cmd}
		gist.Good = id != "" && gate.Closes(id, record) && gate.Conclusive(record)
	case record.Kind == ledger.KindReview:
		gist.Result, gist.Good = string(record.Verdict), gate.Approves(record)
	case record.Kind == ledger.KindEdge && record.Exit != nil:
		gist.Result, gist.Good = gate.RunSummary(record), record.Passed()
	case record.Kind == "":
		gist.Title, gist.Text = "?", record.Raw()
	case record.Text == "" && record.Cmd != "":
		gist.Text += ": " + record.Cmd
	}
	if record.CarriedFrom != "" {
		gist.Text = fmt.Sprintf("(carried to %s) %s", git.Short(record.Head), gist.Text)
	}
	gist.Title, gist.Result = termtext.Line(gist.Title), termtext.Line(gist.Result)
	gist.Text = termtext.Line(phrase.Cut(gist.Text, longestGist))
	return gist
}

// GateOf is the gate that a run's record is for, and "" for any other record.
func GateOf(record *ledger.Record) GateID {
	switch {
	case record.Kind == ledger.KindHygiene:
		return GateHygiene
	case record.Kind == ledger.KindTest && record.Arm == ledger.ArmBase:
		return GateRed
	case record.Kind == ledger.KindTest && record.Arm == ledger.ArmFix:
		return GateGreen
	}
	return ""
}

// LogPath finds the log or artifact that one of the task's records cites. It is "" when that is gone.
func (d *Drill) LogPath(taskID string, record *ledger.Record) string {
	folder, err := d.store.Task(taskID)
	if err != nil {
		return ""
	}
	return folder.FindLog(record)
}
