package tasktest

import (
	"testing"

	"github.com/drill-tui/drill-tui/model/internal/gate"
	"github.com/drill-tui/drill-tui/model/internal/judge"
)

func TestMain(m *testing.M) { Main(m) }

func TestTheProjectEarnsRedAndGreen(t *testing.T) {
	p := Started(t, nil)
	p.RecordRedAndGreen()
	verdict, err := judge.Audit(t.Context(), p.Task())
	p.Must(err)
	for _, id := range []gate.ID{gate.Red, gate.Green} {
		if g := verdict.Gate(id); !g.OK || len(g.Doubts) > 0 {
			t.Errorf("%s does not hold: %s %+v", id, g.Detail, g.Doubts)
		}
	}
}
