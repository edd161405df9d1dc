package inplace

import (
	"strings"
	"testing"

	"github.com/drill-tui/drill-tui/internal/testrepo"
	"github.com/drill-tui/drill-tui/model/internal/gate"
	"github.com/drill-tui/drill-tui/model/internal/tasktest"
)

func TestGuessedHygieneChecksTheFormatAlthoughTheLinterHasOldFindings(t *testing.T) {
	t.Parallel()
	testrepo.Need(t, "gofmt")
	p := tasktest.Started(t, testrepo.Files{
		"go.mod": "module list\n\ngo 1.22\n",
		"old.go": "package list\n\nfunc old(n int)  { n = n }\n", // both checks find fault with this
	})
	lint := func(newCode string) (exit int, excerpt string) {
		p.Write(testrepo.Files{"new.go": newCode})
		current := p.Task()
		request := Request{Gate: gate.Hygiene}
		_, err := Prepare(t.Context(), current, &request)
		p.Must(err)
		result, err := Run(t.Context(), current, p.Trials(current), request)
		p.Must(err)
		return result.Exit, result.Excerpt
	}
	if exit, excerpt := lint("package  list\n"); exit == 0 || strings.TrimSpace(excerpt) != "new.go" {
		t.Errorf("unformatted code: exit %d with %q", exit, excerpt)
	}
	if exit, excerpt := lint("package list\n"); exit != 0 {
		t.Errorf("a good change: exit %d with %q", exit, excerpt)
	}
}
