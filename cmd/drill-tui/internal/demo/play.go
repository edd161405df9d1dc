package demo

import (
	"context"

	"github.com/drill-tui/drill-tui/ledger"
	"github.com/drill-tui/drill-tui/model"
)

// Play takes the steps of the cockpit's ladder, saying each, and returns the recorded PR.
func (p *Project) Play(ctx context.Context, d *model.Drill, say func(step string)) (model.PR, error) {
	run := func(gate model.GateID) func() error {
		return func() error {
			if edit := p.before(string(gate)); edit != nil {
				say(edit.Label)
				if err := edit.Do(); err != nil {
					return err
				}
			}
			return failure(d.Run(ctx, model.RunRequest{Gate: gate}))
		}
	}
	steps := []struct {
		name string
		do   func() error
	}{
		{"localize the panic", func() error { return p.localize(ctx, d) }},
		{"find the blast radius", func() error { return blast(ctx, d) }},
		{"list an edge case", func() error {
			return failure(d.Record(ctx, model.RecordRequest{Kind: ledger.KindEdge, Text: edgeCase}))
		}},
		{"show the bug", run(model.GateRed)},
		{"show the fix", run(model.GateGreen)},
		{"run the other tests", func() error { return failure(d.RunSuite(ctx, model.SuiteRequest{})) }},
		{"lint", run(model.GateHygiene)},
		{"commit", func() error { return p.commit(ctx, d) }},
		{"review", func() error {
			return failure(d.RecordVerdict(ctx, model.VerdictRequest{Verdict: ledger.Pass, Summary: "Scripted by the demo."}))
		}},
	}
	for _, step := range steps {
		say(step.name)
		if err := step.do(); err != nil {
			return model.PR{}, err
		}
	}
	say("record the PR")
	return d.RecordPR(ctx, model.PRRequest{})
}

// failure drops a step's result: the verdict at the end says whether the steps did their job.
func failure[T any](_ T, err error) error { return err }

func (p *Project) localize(ctx context.Context, d *model.Drill) error {
	trace, err := d.Trace(ctx, p.Panic)
	if err != nil {
		return err
	}
	return failure(d.Localize(ctx, trace))
}

func blast(ctx context.Context, d *model.Drill) error {
	status, err := d.Status(ctx)
	if err != nil {
		return err
	}
	found, err := d.Blast(ctx, status.Suspect(), 0)
	if err != nil {
		return err
	}
	return failure(d.RecordBlast(ctx, found))
}

func (p *Project) commit(ctx context.Context, d *model.Drill) error {
	status, err := d.Status(ctx)
	if err != nil {
		return err
	}
	return p.shell(ctx, status.CommitLine(commitMessage))
}
