package resolve

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/drill-tui/drill-tui/graph/internal/workspace"
	"github.com/drill-tui/drill-tui/internal/testrepo"
)

func resolverOf(t *testing.T, files testrepo.Files) *Resolver {
	repo := testrepo.New(t, nil)
	repo.Write(files)
	return New(workspace.New(t.Context(), repo.Dir, nil))
}

func definitions(r *Resolver, name string) []Symbol {
	return r.Definitions(name, func(Symbol) bool { return true })
}

// show writes each site as FILE:LINE, with a question mark for a candidate.
func show(sites []Site) []string {
	var shown []string
	for _, site := range sites {
		mark := "?"
		if site.Resolved {
			mark = ""
		}
		shown = append(shown, fmt.Sprintf("%s:%d%s", site.Unit.Path, site.Line, mark))
	}
	slices.Sort(shown)
	return shown
}

// In each project the first definition of "total" is the target. A second one must not be taken for it.
func TestCallersFollowEachLanguagesImports(t *testing.T) {
	for name, tc := range map[string]struct {
		files testrepo.Files
		want  string
	}{
		"Python, through an alias": {testrepo.Files{
			"a.py": "def total(): pass\n", "b.py": "def total(): pass\ntotal()\n", "use.py": "from a import total as t\nt()\n",
		}, "use.py:2"},
		"Python, on an object of unknown type": {testrepo.Files{
			"a.py": "class A:\n    def total(self): pass\ndef f(x):\n    x.total()\n    A().total()\n",
		}, "a.py:4? a.py:5"},
		"JavaScript, through a default export": {testrepo.Files{
			"a.js": "export default function total() {}\n", "b.js": "function total() {}\ntotal()\n", "use.js": "import sum from './a'\nsum()\n",
		}, "use.js:2"},
		"Go, through an interface": {testrepo.Files{
			"a.go": "package p\ntype A struct{}\nfunc (A) total() {}\ntype I interface{ total() }\nfunc f(i I, a A) {\ni.total()\na.total()\n}\n",
		}, "a.go:6? a.go:7"},
		"Rust, through a module": {testrepo.Files{
			"src/a.rs": "pub fn total() {}\n", "src/lib.rs": "mod a;\nfn total() {}\nfn f() {\na::total();\ntotal();\n}\n",
		}, "src/lib.rs:4"},
	} {
		r := resolverOf(t, tc.files)
		if got := strings.Join(show(r.Callers(definitions(r, "total")[:1], false)), " "); got != tc.want {
			t.Errorf("%s: got %q, want %q", name, got, tc.want)
		}
	}
}

func TestCalleesAndImporters(t *testing.T) {
	r := resolverOf(t, testrepo.Files{"a.py": "def one(): pass\n", "b.py": "import a\ndef two():\n    print(a.one())\n"})
	if got := show(r.Callees(definitions(r, "two")[0])); !slices.Equal(got, []string{"a.py:3"}) {
		t.Errorf("callees: %v", got)
	}
	if got := show(r.Importers(r.Unit("a.py"))); !slices.Equal(got, []string{"b.py:1"}) {
		t.Errorf("importers: %v", got)
	}
}

func TestAQuickSearchOfACrowdedNameFindsWhatAFullOneDoes(t *testing.T) {
	for file, parts := range map[string][2]string{
		"a.py": {"class Base:\n    def size(self): pass\n", "class T#(Base):\n    def size(self, x):\n        T#().size()\n        Base().size()\n        x.size()\n"},
		"a.go": {"package p\ntype I interface{ size() }\n", "type T# struct{}\nfunc (t T#) size(i I) {\nt.size()\ni.size()\n}\n"},
		"a.rs": {"trait S { fn size(&self); }\n", "struct T#;\nimpl S for T# { fn size(&self, s: &dyn S) {\nself.size();\ns.size();\n} }\n"},
	} {
		text := parts[0]
		for i := range 2 * crowded {
			text += strings.ReplaceAll(parts[1], "#", fmt.Sprint(i))
		}
		r := resolverOf(t, testrepo.Files{file: text})
		for _, method := range definitions(r, "size") {
			quick := show(r.Callers([]Symbol{method}, true))
			full := show(r.Callers([]Symbol{method}, false))
			if !slices.Equal(quick, full) || len(full) == 0 {
				t.Fatalf("%s: a quick search finds %v, and a full one %v", Identity(method), quick, full)
			}
		}
		if r.Unit(file).names.mentions["size"].byMeaning == nil {
			t.Errorf("%s: the name never counted as crowded", file)
		}
	}
}
