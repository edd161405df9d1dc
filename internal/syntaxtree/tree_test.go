package syntaxtree

import (
	"errors"
	"os/exec"
	"strings"
	"testing"
)

// tree.c declares the library's structs itself. With another layout it would still compile, and then corrupt memory.
func TestTreeSitterVersion(t *testing.T) {
	const checked = "github.com/smacker/go-tree-sitter v0.0.0-20240827094217-dd81d9e9be82"
	out, err := exec.Command("go", "list", "-m", "github.com/smacker/go-tree-sitter").Output()
	if err != nil {
		t.Fatal(err)
	}
	if linked := strings.TrimSpace(string(out)); linked != checked {
		t.Errorf("tree.c was written for %s, but go.mod has %s.\n"+
			"Compare the declarations in tree.c and tree.h with the module's api.h, then update this test.", checked, linked)
	}
}

func parse(t *testing.T, file, source string, detail Detail) Node {
	t.Helper()
	tree, err := Parse(LanguageOf(file), source, detail)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(tree.Close)
	return tree.Root()
}

func TestDetail(t *testing.T) {
	for detail, want := range map[Detail]string{
		NamedNodes: "module expression_statement call identifier argument_list",
		AllNodes:   "module expression_statement call identifier argument_list ( ) comment",
	} {
		var kinds []string
		for n := range parse(t, "a.py", "f() # why\n", detail).Descendants() {
			kinds = append(kinds, n.Kind())
		}
		if got := strings.Join(kinds, " "); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}

func TestEveryGrammarKnowsCodeFromComments(t *testing.T) {
	for file, source := range map[string]string{
		"a.rs": "fn f() {}\n// c", "a.py": "f()\n# c", "a.rb": "f()\n# c", "a.java": "class A {}\n// c",
		"a.js": "f()\n// c", "a.ts": "let a: B\n// c", "a.tsx": "<a/>\n// c", "a.c": "int a;\n// c", "a.cc": "class A {};\n// c",
	} {
		root := parse(t, file, source, AllNodes)
		if root.HasError() || root.Child(0).IsComment() || !root.Last().IsComment() || root.Last().Line() != 2 {
			t.Errorf("%s: the last node is %s %q", file, root.Last().Kind(), root.Last().Text())
		}
	}
}

func TestWhatParsedIsKept(t *testing.T) {
	root := parse(t, "a.rs", "fn broken() { let = ; }\nfn whole() {}\n", NamedNodes)
	if !root.Child(0).HasError() || root.Last().HasError() || root.Last().Field("name").Text() != "whole" {
		t.Errorf("the last item is %q", root.Last().Text())
	}
	if absent := root.Field("none").Child(3); absent.Exists() || absent.Text() != "" {
		t.Error("an absent node has a child")
	}
}

func TestRefusals(t *testing.T) {
	if _, err := Parse(LanguageOf("a.txt"), "", AllNodes); !errors.Is(err, ErrNoGrammar) {
		t.Errorf("an unknown language: %v", err)
	}
	if _, err := Parse(Rust, strings.Repeat(" ", MaxSize+1), AllNodes); !errors.Is(err, ErrTooLarge) {
		t.Errorf("a large file: %v", err)
	}
}

func TestOrdinaryHeredocsAreLeftAlone(t *testing.T) {
	source := "f(<<~SQL, <<'B') << 1\n" + strings.Repeat("x\n", 99)
	if defuseHeredocs(source) != source {
		t.Error("they were changed")
	}
}
