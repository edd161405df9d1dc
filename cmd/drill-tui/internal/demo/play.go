package demo

import (
	"context"
	"fmt"

	"github.com/drill-tui/drill-tui/internal/guide"
	"github.com/drill-tui/drill-tui/ledger"
	"github.com/drill-tui/drill-tui/model"
)

// Narrator is told what Play does.
type Narrator interface {
	// Step names what comes next, and Result says what came of it.
	Step(name string)
	Result(text string)
}

// player takes the steps of one drill.
type player struct {
	project  *Project
	drill    *model.Drill
	narrator Narrator
	// watch is nil until the story starts one.
	watch *watch
}

// Play takes the steps of the cockpit's ladder, and returns the recorded PR.
func (p *Project) Play(ctx context.Context, d *model.Drill, narrator Narrator) (model.PR, error) {
	player := &player{project: p, drill: d, narrator: narrator}
	run := func(gate model.GateID) func() error {
		return func() error { return failure(d.Run(ctx, model.RunRequest{Gate: gate})) }
	}
	steps := []struct {
		name string
		gate model.GateID
		do   func() error
	}{
		{"localize the panic", model.GateLocalize, func() error { return p.localize(ctx, d) }},
		{"find the blast radius", model.GateBlast, func() error { return blast(ctx, d) }},
		{"list an edge case", model.GateEdge, func() error {
			return failure(d.Record(ctx, model.RecordRequest{Kind: ledger.KindEdge, Text: edgeCase}))
		}},
		{"show the bug", model.GateRed, run(model.GateRed)},
		{"prove the right fix", model.GateGreen, func() error { return player.prove(ctx) }},
		{"lint", model.GateHygiene, run(model.GateHygiene)},
		{"commit", model.GateReview, func() error { return p.commit(ctx, d) }},
		{"review", model.GateReview, func() error {
			return failure(d.RecordVerdict(ctx, model.VerdictRequest{Verdict: ledger.Pass, Summary: "Scripted by the demo."}))
		}},
	}
	for _, step := range steps {
		if err := player.takeStoryUpTo(ctx, step.gate); err != nil {
			return model.PR{}, err
		}
		narrator.Step(step.name)
		if err := step.do(); err != nil {
			return model.PR{}, err
		}
	}
	narrator.Step("record the PR")
	return d.RecordPR(ctx, model.PRRequest{})
}

// takeStoryUpTo takes the steps that the cockpit would offer before a gate. A watch lasts until they are taken.
func (p *player) takeStoryUpTo(ctx context.Context, gate model.GateID) error {
	defer p.stopWatching()
	for step := p.project.before(string(gate)); step != nil; step = p.project.before(string(gate)) {
		p.narrator.Step(step.Label)
		if err := step.Do(); err != nil {
			return err
		}
		if err := p.use(ctx, step.Then); err != nil {
			return err
		}
		if p.watch != nil {
			run, err := p.watch.nextRun()
			if err != nil {
				return err
			}
			p.narrator.Result("Watch: " + run.Summary)
		}
	}
	return nil
}

func (p *player) use(ctx context.Context, tool guide.Tool) error {
	switch tool {
	case guide.Suspects:
		return p.findSuspects(ctx)
	case guide.Bisect:
		return p.findCommit(ctx)
	case guide.Prove:
		return p.prove(ctx)
	case guide.Watch:
		p.watch = startWatch(ctx, p.drill)
	}
	return nil
}

func (p *player) stopWatching() {
	if p.watch != nil {
		p.watch.stop()
		p.watch = nil
	}
}

func (p *player) findSuspects(ctx context.Context) error {
	found, err := p.drill.Suspects(ctx, model.SuspectsRequest{})
	for i, suspect := range found.Suspects {
		p.narrator.Result(fmt.Sprintf("Suspect %d: %s at %s, %s", i+1, suspect.Qualified, suspect.Place(), suspect.Reason))
	}
	return err
}

func (p *player) findCommit(ctx context.Context) error {
	found, err := p.drill.Bisect(ctx, model.BisectRequest{})
	if err == nil {
		p.narrator.Result("Bisect: " + found.Line + ": " + found.Subject)
	}
	return err
}

func (p *player) prove(ctx context.Context) error {
	proof, err := p.drill.Prove(ctx, model.ProveRequest{Suite: model.WithSuite})
	if err != nil {
		return err
	}
	verdict := "Not proven."
	if proof.Proven {
		verdict = "Proven."
	}
	if proof.Suite != nil {
		verdict += " The other tests: " + proof.Suite.Line
	}
	p.narrator.Result(verdict)
	return nil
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
