package demo

import (
	"os"
	"path/filepath"
	"strings"

	"github.com/drill-tui/drill-tui/internal/guide"
	"github.com/drill-tui/drill-tui/model"
)

const (
	edgeCase      = "IsPremium divides through Average too, so an empty cart must not be premium"
	commitMessage = "Average an empty cart to zero\n\nAverage divided by the number of items, so checking out an empty cart crashed the shop."

	testFile = "cart/empty_test.go"
	testHead = "package cart\n\nimport \"testing\"\n\n"
	test     = `func TestAverageOfEmptyCart(t *testing.T) {
	if got := Of().Average(); got != 0 {
		t.Errorf("Average() = %d, want 0", got)
	}
}
`
	faultyFile = "cart/total.go"
	faultyLine = "\ttotal := c.Total()\n"
	// wrongGuard stops the crash, but it also averages a refund to zero.
	wrongGuard = "\tif total <= 0 {\n\t\treturn 0\n\t}\n"
	rightGuard = "\tif len(c.items) == 0 {\n\t\treturn 0\n\t}\n"
)

// storyStep is a step with its place in the drill.
type storyStep struct {
	guide.Step
	// before is the gate that it comes before.
	before model.GateID
	// needs is text that the faulty file must have. If the user has edited it away, the step is left out.
	needs string
}

func (p *Project) story() []storyStep {
	noEdit := func() error { return nil }
	return []storyStep{
		{before: model.GateRed, Step: guide.Step{
			Label: "write the test", Do: p.WriteTest,
			Text: "A test that shows the bug, in " + testFile + ":\n\n" + test,
		}},
		{before: model.GateGreen, needs: faultyAverage, Step: guide.Step{
			Label: "find the suspects", Do: noEdit, Then: guide.Suspects,
			Text: "Which function is at fault? This runs the tests with coverage, and ranks the code that the failing test runs " +
				"and the passing ones do not.\n\nIn your own drill, press u on a failing test.",
		}},
		{before: model.GateGreen, needs: faultyAverage, Step: guide.Step{
			Label: "find the commit", Do: noEdit, Then: guide.Bisect,
			Text: "Which commit broke it? This runs the new test on older commits, in a scratch checkout." +
				"\n\nIn your own drill, press B on a failing test.",
		}},
		{before: model.GateGreen, needs: faultyAverage, Step: guide.Step{
			Label: "try a first fix", Then: guide.Prove,
			Do: func() error { return p.replace(faultyLine, faultyLine+wrongGuard) },
			Text: "An empty cart has no total, so this guard in Average should stop the crash:\n\n" + wrongGuard +
				"\nThen the proof runs the new test without the fix and with it, and the other tests too. In your own drill, press p.",
		}},
		{before: model.GateGreen, needs: wrongGuard, Step: guide.Step{
			Label: "undo it, and watch", Then: guide.Watch,
			Do: func() error { return p.replace(wrongGuard, "") },
			Text: "That fix is wrong: a refund has a total below zero. This takes it out, and then runs the new test on every save." +
				"\n\nIn your own drill, press W.",
		}},
		{before: model.GateGreen, needs: faultyAverage, Step: guide.Step{
			Label: "apply the right fix", Do: p.ApplyFix,
			Text: "A guard on the number of items, in " + faultyFile + ":\n\n" + rightGuard + "\nThe watch will notice the save.",
		}},
	}
}

// Guide returns the steps that the cockpit offers on the way.
func (p *Project) Guide() *guide.Guide {
	return &guide.Guide{Before: p.before, EdgeCase: edgeCase, CommitMessage: commitMessage}
}

// before returns the story's next step, if it has to come before the gate.
func (p *Project) before(gateName string) *guide.Step {
	gate := model.GateID(gateName)
	if gate != model.GateRed && gate != model.GateGreen {
		return nil
	}
	source, _ := os.ReadFile(filepath.Join(p.Dir, faultyFile)) // without the file, the steps that need it are left out
	story := p.story()
	for i := p.stepsTaken.Load(); int(i) < len(story); i++ {
		next := story[i]
		if gate == model.GateRed && next.before != model.GateRed {
			return nil
		}
		isFixed := next.needs != "" && strings.Contains(string(source), rightGuard)
		if isFixed || !strings.Contains(string(source), next.needs) {
			continue
		}
		step := next.Step
		step.Do = func() error {
			if err := next.Do(); err != nil {
				return err
			}
			p.stepsTaken.Store(i + 1)
			return nil
		}
		return &step
	}
	return nil
}

// WriteTest adds the test that shows the bug.
func (p *Project) WriteTest() error {
	return os.WriteFile(filepath.Join(p.Dir, testFile), []byte(testHead+test), 0o644)
}

// ApplyFix makes the right fix.
func (p *Project) ApplyFix() error { return p.replace(faultyLine, rightGuard+faultyLine) }

// replace edits the faulty file.
func (p *Project) replace(from, to string) error {
	path := filepath.Join(p.Dir, faultyFile)
	source, err := os.ReadFile(path)
	if err != nil {
		return err
	}
	return os.WriteFile(path, []byte(strings.Replace(string(source), from, to, 1)), 0o644)
}
