package suggest

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/drill-tui/drill-tui/internal/testrepo"
)

const ownPack = `slug: store
signature: [go.mod]
families:
  doc/Index:
    signals: [{pattern: FAIL, weight: 9}]
  test/Suite:
    priority: 2
    note: Counts may be old.
    signals:
      - {rule: verdict, pattern: 'PASS|FAIL(?!OVER)', weight: 2.5}
      - {rule: hint, pattern: '^grep .*assert', weight: 1}
    targets:
      - {path: tests/a.py, prior: 0.5, reason: holds the totals}
      - {path: tests/gone.py, reason: is not there}
      - {path: tests/silent.py}
      - {path: dist/a.js, reason: is built}
      - {path: ../a.py, reason: is outside}
      - {path: 'tests/<Suite>/Test.ts', reason: is any suite}
  test/Counts:
    priority: 1
    threshold: 0.9
    signals: [{pattern: 'badge|\d+ PASS', weight: 2.5}]
    targets: [{path: go.mod, reason: has the badge}]
  test/Lost:
    signals: [{pattern: lost, weight: 3}]
    targets: [{path: tests/gone.py, reason: is not there}]
`

const userPack = `families:
  test/Suite:
    id: Smokes
    note: Replaced.
    targets: [{path: tests/b.py, prior: 0.9, reason: is mine}]
`

func loaded(t *testing.T, files testrepo.Files) (*Pack, error) {
	repo := testrepo.New(t, nil)
	repo.Write(testrepo.Files{".gitignore": "dist/\n"})
	repo.Write(files)
	return LoadPack(repo.Dir, repo.Path("home"))
}

func TestClassify(t *testing.T) {
	pack, err := loaded(t, testrepo.Files{".dsh/pack.yml": ownPack, "home/store.yml": userPack})
	if err != nil {
		t.Fatal(err)
	}
	in := Workspace{Root: "/shop", Threshold: 0.75, Exists: func(path string) bool { return path != "tests/gone.py" }}
	for input, want := range map[string]string{
		`{"pattern": "FAIL"}`:                      "Smokes 0.87 [tests/b.py tests/a.py tests/<Suite>/Test.ts] ",
		`{"pattern": "assert FAIL"}`:               "Smokes 0.95 [tests/b.py tests/a.py tests/<Suite>/Test.ts] ",
		`{"pattern": "assert"}`:                    "Smokes 0.60 [] ambiguous",
		`{"pattern": "FAILOVER"}`:                  " 0.00 [] no-signal",
		`{"pattern": "3 PASS"}`:                    "Counts 0.87 [] ambiguous", // it wins the tie, and has its own floor
		`{"pattern": "lost"}`:                      "Lost 0.92 [] no-companions",
		`{"pattern": "FAIL", "path": "/shopping"}`: "Smokes 0.87 [] foreign-workspace",
		`not json`: " 0.00 [] no-signal",
	} {
		advice := pack.Classify(Call{"grep", []byte(input)}, in)
		var paths []string
		for _, target := range advice.Targets {
			paths = append(paths, target.Path)
		}
		if got := fmt.Sprintf("%s %.2f %v %s", advice.Intent, advice.Confidence, paths, advice.Abstained); got != want {
			t.Errorf("%s: got %q, want %q", input, got, want)
		}
		if note := advice.Note(); (note == "") != (advice.Abstained != "") || note != "" && !strings.HasSuffix(note, "Counts may be old.") {
			t.Errorf("%s: note %q", input, note)
		}
	}

	in.Exists = func(path string) bool { return path != "go.mod" }
	for _, p := range []*Pack{pack, nil} {
		if advice := p.Classify(Call{"grep", []byte(`"FAIL"`)}, in); advice.Abstained != ForeignWorkspace {
			t.Errorf("without a signature or a pack: %+v", advice)
		}
	}
}

func TestNoteIsBounded(t *testing.T) {
	var targets []string
	for i := range 12 {
		targets = append(targets, fmt.Sprintf(`{"path": "t%d", "reason": "%s"}`, i, strings.Repeat("é", 300)))
	}
	pack, err := loaded(t, testrepo.Files{".dsh/pack.json": `{"families": {"test/A": {"signals": [{"pattern": "", "weight": 5}], "targets": [` + strings.Join(targets, ",") + `]}}}`})
	if err != nil {
		t.Fatal(err)
	}
	advice := pack.Classify(Call{Tool: "read"}, Workspace{Exists: func(string) bool { return true }})
	if len(advice.Targets) != maxTargets || len([]rune(advice.Note())) != MaxNote {
		t.Errorf("%d targets in %d characters", len(advice.Targets), len([]rune(advice.Note())))
	}
}

func TestPatternThatBacktracksDoesNotMatch(t *testing.T) {
	pack, err := loaded(t, testrepo.Files{".dsh/pack.yml": "families: {test/A: {signals: [{pattern: '(a|aa)+$', weight: 5}]}}"})
	if err != nil {
		t.Fatal(err)
	}
	if advice := pack.Classify(Call{Tool: strings.Repeat("a", 200) + "!"}, Workspace{}); advice.Abstained != NoSignal {
		t.Errorf("got %+v", advice)
	}
	if warnings := pack.Warnings(nil); len(warnings) != 1 || !strings.Contains(warnings[0], "took too long") {
		t.Errorf("got %q", warnings)
	}
}

func TestLoadPack(t *testing.T) {
	if pack, err := loaded(t, nil); pack != nil || err != nil {
		t.Errorf("no pack: %v, %v", pack, err)
	}
	for text, want := range map[string]string{
		"families: [": "pack.yml cannot be read",
		"families: {test/A: {signals: [{rule: open, pattern: '('}]}}": `intent A has a bad pattern in its rule "open"`,
	} {
		if _, err := loaded(t, testrepo.Files{".dsh/pack.yml": text}); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v", text, err)
		}
	}

	home := t.TempDir()
	if err := os.WriteFile(filepath.Join(home, "shop.yml"), []byte(userPack), 0o600); err != nil {
		t.Fatal(err)
	}
	pack, err := LoadPack(filepath.Join(home, "Shop"), home)
	if err != nil || pack == nil || !slices.ContainsFunc(pack.Intents, func(i Intent) bool { return i.ID == "Smokes" }) {
		t.Errorf("the user's pack alone: %v, %v", pack, err)
	}
}

func TestWarningsNameEachPartOfAPackThatIsDropped(t *testing.T) {
	pack, err := loaded(t, testrepo.Files{".dsh/pack.yml": ownPack + "    tagrets: []\n", ".dsh/pack.json": "{}"})
	if err != nil {
		t.Fatal(err)
	}
	warnings := pack.Warnings(func(path string) bool { return path != "tests/gone.py" })
	wanted := []string{
		`pack.yml:27: unknown key "tagrets"`, "no tests are suggested from doc/Index", "pack.json is ignored because pack.yml exists",
		"intent Lost is ignored because it does not exist", "intent Suite is ignored because it does not exist",
		"it has no reason", "it is generated or vendored", "it is not a path inside",
	}
	if !slices.EqualFunc(warnings, wanted, strings.Contains) {
		t.Errorf("got %q, want %q", warnings, wanted)
	}
	if warnings := pack.Warnings(func(string) bool { return false }); !strings.Contains(warnings[len(warnings)-1], "not used because go.mod does not exist") {
		t.Errorf("with a signature that does not fit: %q", warnings)
	}
	if _, err := loaded(t, testrepo.Files{".dsh/pack.yml/file": ""}); err == nil {
		t.Error("a folder in place of the pack is no error")
	}
}
