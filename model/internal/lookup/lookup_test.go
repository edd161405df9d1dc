package lookup

import (
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/drill-tui/drill-tui/graph"
	"github.com/drill-tui/drill-tui/internal/testrepo"
	"github.com/drill-tui/drill-tui/model/internal/gate"
	"github.com/drill-tui/drill-tui/model/internal/tasktest"
)

var shop = testrepo.Files{
	"shop/cart.py": "def average(prices):\n    return sum(prices) / len(prices)\n\ndef show(prices):\n    return average(prices)\n",
	"shop/api.py":  "from shop.cart import show\n\ndef get():\n    return show([])\n",
	"shop/old.py":  "def get():\n    return 0\n",
}

func TestOnlyAnAnswerThatFoundSomethingClosesItsGate(t *testing.T) {
	t.Parallel()
	current := tasktest.New(t, shop).Task()
	for target, want := range map[string]struct{ localize, blast bool }{
		"average": {true, true},
		"get":     {true, false}, // it has two definitions
		"missing": {false, false},
	} {
		location, locateErr := Locate(t.Context(), current, target)
		blast, blastErr := Blast(t.Context(), current, target, 0)
		if err := errors.Join(locateErr, blastErr); err != nil {
			t.Fatal(err)
		}
		if record := LocationRecord(location); gate.Closes(gate.Localize, &record) != want.localize {
			t.Errorf("locate %s: got %+v", target, record)
		}
		if record := BlastRecord(blast); gate.Closes(gate.Blast, &record) != want.blast {
			t.Errorf("blast %s: got %+v", target, record)
		}
	}
}

func TestATargetsFileMayBeNamedFromTheUsersFolder(t *testing.T) {
	t.Parallel()
	p := tasktest.New(t, shop)
	p.Workspace.Options.Dir = p.Path("shop")
	for _, target := range []string{"cart.py:2", "shop/cart.py:2"} {
		location, err := Locate(t.Context(), p.Task(), target)
		if got := LocationRecord(location).Files; err != nil || !slices.Equal(got, []string{"shop/cart.py:2"}) {
			t.Errorf("%s: got %q, %v", target, got, err)
		}
	}
}

func TestDiffListsWhatToCheckAboutTheCodeAndNotItsTests(t *testing.T) {
	t.Parallel()
	p := tasktest.New(t, shop)
	p.Git("rm", "-q", "shop/old.py")
	p.AddTest()
	p.Write(testrepo.Files{"shop/cart.py": strings.Replace(shop["shop/cart.py"], "len(prices)", "max(len(prices), 1)", 1)})
	result, err := Diff(t.Context(), p.Task(), DiffRequest{})
	p.Must(err)
	var subjects []string
	for _, item := range result.Checklist {
		subject, _, _ := strings.Cut(item, ":")
		subjects = append(subjects, subject)
	}
	if want := []string{"average in shop/cart.py", "shop/old.py", "shop/api.py"}; !slices.Equal(slices.Compact(subjects), want) {
		t.Errorf("got %q", result.Checklist)
	}
	if got := result.Summary(); got != "2 files changed, 1 deleted, 1 dependent" {
		t.Errorf("got %q", got)
	}
}

func TestATracesRecordStartsAtItsTopAndKeepsOnlyTheRepositorysPlaces(t *testing.T) {
	t.Parallel()
	frame := func(file string, origin graph.Origin) graph.Frame {
		return graph.Frame{File: file, Line: 1, Origin: origin}
	}
	library := frame("json.py", graph.OriginExternal)
	top := frame("cart.py", graph.OriginRepo)
	trace := graph.Trace{Top: &top, Frames: []graph.Frame{library, frame("test.py", graph.OriginRepo), top, frame("api.py", graph.OriginRepo), frame("main.py", graph.OriginRepo)}}
	if got := traceRecord(trace, trace.Top, 3).Files; !slices.Equal(got, []string{"cart.py:1", "test.py:1", "api.py:1"}) {
		t.Errorf("got %q", got)
	}
	if miss := traceRecord(graph.Trace{Message: "boom", Frames: []graph.Frame{library}}, nil, 3); gate.Closes(gate.Localize, &miss) {
		t.Errorf("got %+v", miss)
	}
}

func TestOnlyTheFilesThatGitListsAreRead(t *testing.T) {
	t.Parallel()
	p := tasktest.New(t, testrepo.Files{".gitignore": ".env\n", "docs/count.txt": "1\n2\n3\n"})
	outside := testrepo.New(t, testrepo.Files{"other.txt": "private\n"})
	p.Write(testrepo.Files{".env": "private\n", "logo.png": "\x89PNG\x00\x00\x01"})
	p.Must(os.Symlink(outside.Path("other.txt"), p.Path("link")))
	current := p.Task()
	got, err := ReadFile(t.Context(), current, p.Path("docs/count.txt"), 2, 1)
	if want := (FileExcerpt{File: "docs/count.txt", First: 2, Lines: []string{"2"}, Total: 3}); err != nil || !cmp.Equal(got, want) {
		t.Errorf("got %+v, %v", got, err)
	}
	for _, name := range []string{".env", ".git/config", "link", "logo.png", outside.Path("other.txt"), "../" + filepath.Base(outside.Dir) + "/other.txt"} {
		if got, err := ReadFile(t.Context(), current, name, 0, 0); err == nil {
			t.Errorf("%s was read: %q", name, got.Lines)
		}
	}
	for pattern, want := range map[string][]string{"*.txt": {"docs/count.txt"}, "./*.sh": {tasktest.CodeFile}, ".env": {}} {
		if got, _, err := Glob(t.Context(), current, pattern); err != nil || !slices.Equal(got, want) {
			t.Errorf("%s: got %q, %v", pattern, got, err)
		}
	}
}
