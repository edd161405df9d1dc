package coverage

import (
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/drill-tui/drill-tui/internal/testrepo"
)

func runIn(t *testing.T, dir, line string) {
	t.Helper()
	cmd := exec.Command("bash", "-c", line)
	cmd.Dir = dir
	output, _ := cmd.CombinedOutput() // its tests are meant to fail
	t.Log(string(output))
}

func linesOf(blocks []Block, file string) []int {
	var lines []int
	for _, block := range blocks {
		if block.File == file {
			lines = append(lines, block.First)
		}
	}
	slices.Sort(lines)
	return lines
}

func TestGoProfileHasOnlyTheModulesBlocksThatRan(t *testing.T) {
	file := filepath.Join(t.TempDir(), "profile")
	profile := "mode: set\nshop/a/a.go:3.5,6.2 2 1\nshop/a/a.go:7.1,8.2 1 0\nshopping/b.go:1.1,2.2 1 1\n"
	if err := os.WriteFile(file, []byte(profile), 0o600); err != nil {
		t.Fatal(err)
	}
	counts, err := ReadGo(file, "shop", "services")
	if want := []Block{{File: "services/a/a.go", First: 3, Last: 6, Column: 5}}; err != nil || !slices.Equal(counts.Blocks(), want) {
		t.Errorf("got %v, %v", counts, err)
	}
}

func TestWhatNewRowsRanIsKnownOnlyIfTheOldOnesAllRan(t *testing.T) {
	old, shared, fresh := lineBlock("a.go", 1), lineBlock("a.go", 2), lineBlock("a.go", 3)
	earlier := Counts{old: 2, shared: 2}
	if lines := linesOf(Counts{old: 2, shared: 3, fresh: 1}.Beyond(earlier), "a.go"); !slices.Equal(lines, []int{2, 3}) {
		t.Errorf("got lines %v", lines)
	}
	if blocks := (Counts{old: 1, shared: 2, fresh: 1}).Beyond(earlier); len(blocks) > 0 {
		t.Errorf("a test that stopped early gave %v", blocks)
	}
}

func TestOnlyTestsAndSubtestsAreGuardedAgainstPanics(t *testing.T) {
	const source = `package a
func mustPanic(t *testing.T) { panic(1) }
func TestMain(m *testing.M) {}
func TestA(p *testing.T) {
	p.Run("b", func(sub *testing.T) {})
	p.Run("c", func(_ *testing.T) {})
}
`
	var guarded []int
	for i, line := range strings.Split(SurvivePanics(source), "\n") {
		if strings.Contains(line, "recover()") {
			guarded = append(guarded, i+1)
		}
	}
	if !slices.Equal(guarded, []int{4, 5}) {
		t.Errorf("the guards are in lines %v", guarded)
	}
	if broken := "package a\nfunc {"; SurvivePanics(broken) != broken {
		t.Error("a file that does not parse was changed")
	}
}

func TestPythonNotesEachTestsLines(t *testing.T) {
	for _, runner := range []string{"python3 -m unittest", "pytest -W error -p no:cacheprovider"} {
		t.Run(runner, func(t *testing.T) {
			testrepo.Need(t, strings.Fields(runner)[0])
			repo := testrepo.New(t, testrepo.Files{
				"sign.py":               "def sign(n):\n    if n < 0:\n        return 1\n    return 1\n",
				"site/sitecustomize.py": "import os\nos.environ['OWN_HOOK'] = 'ran'\n",
				"test_sign.py": `import os, unittest
class Sign(unittest.TestCase):
    def test_minus(self):
        from sign import sign
        self.assertEqual(sign(-1), -1)
    def test_plus(self):
        from sign import sign
        self.assertEqual((sign(1), os.environ["OWN_HOOK"]), (1, "ran"))
    def test_skipped(self):
        self.skipTest("later")
`})
			notes := t.TempDir()
			prefix, err := TracePython(notes, repo.Dir)
			if err != nil {
				t.Fatal(err)
			}
			runIn(t, repo.Dir, "export PYTHONPATH=$PWD/site; "+prefix+runner)
			profiles := ReadPython(notes)
			if len(profiles) != 2 {
				t.Fatalf("got %v", profiles)
			}
			minus, plus := profiles[0], profiles[1]
			if !strings.HasSuffix(minus.Test, "::test_minus") || !minus.Failed || !slices.Equal(linesOf(minus.Blocks, "sign.py"), []int{2, 3}) {
				t.Errorf("the failing test: %v", minus)
			}
			if plus.Failed || !slices.Equal(linesOf(plus.Blocks, "sign.py"), []int{2, 4}) {
				t.Errorf("the passing test: %v", plus)
			}
		})
	}
}

func TestNodeLinesAreThoseThatRanInFunctions(t *testing.T) {
	testrepo.Need(t, "node")
	repo := testrepo.New(t, testrepo.Files{"my sign.mjs": `const coins = '🪙🪙🪙🪙🪙🪙🪙🪙🪙🪙🪙🪙🪙🪙🪙🪙🪙🪙🪙🪙🪙🪙🪙🪙';
export function sign(n) {
  // a comment
  if (n < 0) {
    throw new Error(coins);
  }
  return 1;
}
export function unused() {
  return 0;
}
sign(-1);
`})
	reports := t.TempDir()
	runIn(t, repo.Dir, "NODE_V8_COVERAGE="+reports+" node 'my sign.mjs'")
	if lines := linesOf(ReadNode(reports, repo.Dir), "my sign.mjs"); !slices.Equal(lines, []int{2, 4, 5}) {
		t.Errorf("got lines %v", lines)
	}
}
