package graph

import (
	"encoding/base64"
	"fmt"
	"strings"
	"testing"

	"github.com/drill-tui/drill-tui/internal/testrepo"
)

// topOf describes the frame to read first, as "file:line" and what became of that line.
func topOf(got Trace) string {
	if got.Top == nil {
		return "no frame"
	}
	return strings.TrimSpace(fmt.Sprintf("%s:%d %s", got.Top.File, got.Top.Line, got.Top.DriftText()))
}

const (
	releasedSlicer = "package loaf\n\nfunc Slice(grams, people int) int {\n\tportion := grams / people\n\treturn portion\n}\n\n" +
		"func Weigh(loaves []int) (grams int) {\n\tfor _, loaf := range loaves {\n\t\tgrams += loaf\n\t}\n\treturn grams\n}\n"
	slicerPanic = "panic: runtime error: integer divide by zero\n\ngoroutine 1 [running]:\nexample.com/loaf.Slice(...)\n" +
		"\t/go/pkg/mod/example.com/loaf@%s/slice.go:4\n"
)

func releasedLoaf(t *testing.T) *testrepo.Repo {
	repo := testrepo.New(t, testrepo.Files{"go.mod": "module example.com/loaf\n", "slice.go": releasedSlicer})
	repo.Git("tag", "v0.3.0")
	return repo
}

func TestALineIsFollowedFromTheReleaseThatItsPathNames(t *testing.T) {
	guarded := strings.Replace(releasedSlicer, "\tportion :=", "\tif grams < 0 {\n\t\treturn 0\n\t}\n\tportion :=", 1)
	for name, c := range map[string]struct{ file, text, want string }{
		"unchanged": {"slice.go", releasedSlicer, "slice.go:4"},
		"moved":     {"slice.go", guarded, "slice.go:7 moved from line 4 of v0.3.0"},
		"edited":    {"slice.go", strings.Replace(guarded, "/ people", "/ (people - 1)", 1), "slice.go:7 edited since; was line 4 of v0.3.0"},
		"renamed":   {"cut.go", guarded, "cut.go:7 moved from slice.go:4 of v0.3.0"},
		"removed":   {"slice.go", "package loaf\n", "slice.go:4 line 4 of v0.3.0 was not found"},
	} {
		t.Run(name, func(t *testing.T) {
			repo := releasedLoaf(t)
			repo.Git("rm", "-q", "slice.go")
			repo.Write(testrepo.Files{c.file: c.text})
			repo.Git("add", ".")
			got := mustTrace(t, openForTrace(t, repo.Dir), fmt.Sprintf(slicerPanic, "v0.3.0"))
			if topOf(got) != c.want {
				t.Errorf("got %q, want %q", topOf(got), c.want)
			}
		})
	}
}

func TestAPseudoVersionNamesACommit(t *testing.T) {
	repo := releasedLoaf(t)
	commit := repo.Git("rev-parse", "--short=12", "HEAD")
	repo.Write(testrepo.Files{"slice.go": "// Package loaf cuts bread.\n" + releasedSlicer})
	got := mustTrace(t, openForTrace(t, repo.Dir), fmt.Sprintf(slicerPanic, "v0.0.0-20260102030405-"+commit))
	if want := "slice.go:5 moved from line 4 of " + commit[:7]; !strings.HasPrefix(topOf(got), want) {
		t.Errorf("got %q, want %q", topOf(got), want)
	}
}

func TestAReleaseThatTheCloneLacksIsWarnedOf(t *testing.T) {
	got := mustTrace(t, openForTrace(t, releasedLoaf(t).Dir), fmt.Sprintf(slicerPanic, "v0.9.0"))
	if topOf(got) != "slice.go:4" || len(got.Warnings) != 1 || !strings.Contains(got.Warnings[0], "version 0.9.0, which is not in this clone") {
		t.Errorf("got %q with %q", topOf(got), got.Warnings)
	}
}

func TestATraceWithoutAVersionIsFollowedFromTheTagThatFits(t *testing.T) {
	repo := releasedLoaf(t)
	repo.Write(testrepo.Files{"slice.go": strings.Replace(releasedSlicer, "func Slice", "func Bake() {\n\theat()\n}\n\nfunc Slice", 1)})
	got := mustTrace(t, openForTrace(t, repo.Dir), "panic: no\n\ngoroutine 1 [running]:\nexample.com/loaf.Slice(...)\n\t/build/slice.go:4\n")
	if topOf(got) != "slice.go:8 moved from line 4 of v0.3.0" || !strings.Contains(strings.Join(got.Warnings, "\n"), "fits v0.3.0 better") {
		t.Errorf("got %q with %q", topOf(got), got.Warnings)
	}
}

func TestWithoutAReleaseALineIsFollowedByWhatTheTraceSays(t *testing.T) {
	repo := testrepo.New(t, testrepo.Files{
		"oven.py":   "import time\n\n\ndef rest():\n    time.sleep(1)\n\n\ndef bake(dough):\n    rest()\n    return dough.weight / dough.loaves\n",
		"scales.py": "def tare(bowl):\n    return bowl.gross - bowl.empty\n",
		"Mixer.kt":  "import a.B\nimport a.C\n\nclass Mixer {\n    fun knead() {\n        hook!!.turn()\n    }\n}\n",
	})
	g := openForTrace(t, repo.Dir)
	const start, end = "Traceback (most recent call last):\n  File \"/app/oven.py\", line 5, in ", "\nTypeError: no\n"
	for name, c := range map[string]struct{ signal, want string }{
		"a quote":             {start + "bake\n    return dough.weight / dough.loaves" + end, "oven.py:10 moved from line 5"},
		"an edited quote":     {start + "bake\n    return dough.weight // dough.count" + end, "oven.py:10 edited since; was line 5"},
		"a name alone":        {start + "bake" + end, "oven.py:8 somewhere in this function; was line 5"},
		"another file":        {start + "tare\n    return bowl.gross - bowl.empty" + end, "scales.py:2 moved from oven.py:5"},
		"nothing fits":        {start + "glaze\n    brush(egg, twice=True)" + end, "oven.py:5 line 5 was not found"},
		"a name, by a layout": {"java.lang.NullPointerException\n\tat Mixer.knead(Mixer.kt:2)\n", "Mixer.kt:5 somewhere in this function; was line 2"},
	} {
		got := mustTrace(t, g, c.signal)
		if topOf(got) != c.want || len(got.Warnings) == 0 {
			t.Errorf("%s: got %q with %q, want %q and a warning", name, topOf(got), got.Warnings, c.want)
		}
	}
}

func TestBuiltJavaScriptLeadsToItsSource(t *testing.T) {
	// The second line of the built file comes from the sixth of the source.
	const sourceMap = `{"version": 3, "sources": ["../src/timer.ts"], "names": [], "mappings": "AAIA;AACA"}`
	const built = "export function ring(t) {\n    return t.bell.play();\n}\n"
	inline := "//# sourceMappingURL=data:application/json;base64," + base64.StdEncoding.EncodeToString([]byte(sourceMap)) + "\n"
	const byName = "src/timer.ts:5 somewhere in this function; was dist/timer.js:2"
	for name, c := range map[string]struct {
		onDisk       testrepo.Files
		folder, want string
	}{
		"a map beside it":  {testrepo.Files{"dist/timer.js": built, "dist/timer.js.map": sourceMap}, "", "src/timer.ts:6"},
		"a map at its end": {testrepo.Files{"dist/timer.js": built + inline}, "", "src/timer.ts:6"},
		"a broken map":     {testrepo.Files{"dist/timer.js": built, "dist/timer.js.map": "{"}, "", byName},
		"installed":        {nil, "/srv/cafe/node_modules/egg-timer", byName},
		"another package":  {nil, "/srv/cafe/node_modules/tea-timer", "no frame"},
	} {
		t.Run(name, func(t *testing.T) {
			repo := testrepo.New(t, testrepo.Files{
				".gitignore":   "dist\n",
				"package.json": `{"name": "egg-timer"}`,
				"src/timer.ts": "interface Timer {\n  bell?: Bell;\n}\n\nexport function ring(t: Timer) {\n  return t.bell!.play();\n}\n",
			})
			repo.Write(c.onDisk)
			if c.folder == "" {
				c.folder = repo.Dir
			}
			got := mustTrace(t, openForTrace(t, repo.Dir), "TypeError: no bell\n    at ring ("+c.folder+"/dist/timer.js:2:19)\n")
			if topOf(got) != c.want {
				t.Errorf("got %q, want %q", topOf(got), c.want)
			}
		})
	}
}

func TestAnLldbBacktraceKeepsItsStopReason(t *testing.T) {
	repo := testrepo.New(t, testrepo.Files{"mill.c": "int grind(int n) {\n  return 9 / n;\n}\n"})
	got := mustTrace(t, openForTrace(t, repo.Dir), "* thread #1, queue = 'main', stop reason = EXC_ARITHMETIC (code=1)\n"+
		"  * frame #0: 0x100003f60 mill`grind(n=0) at mill.c:2:12 [opt]\n")
	if topOf(got) != "mill.c:2" || got.Message != "EXC_ARITHMETIC (code=1)" {
		t.Errorf("got %q with the message %q", topOf(got), got.Message)
	}
}
