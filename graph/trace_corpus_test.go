package graph

import (
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/drill-tui/drill-tui/graph/internal/paste"
	"github.com/drill-tui/drill-tui/graph/internal/trace"
	"github.com/drill-tui/drill-tui/internal/testrepo"
	"github.com/drill-tui/drill-tui/internal/textfile"
)

const signalsDir = "testdata/signals"

// A signalCase is a pasted failure and what it should resolve to. The folder's README describes the fields.
type signalCase struct {
	name, text      string
	Repo            string          `json:"repo"`
	MessageContains string          `json:"message_contains"`
	Top             json.RawMessage `json:"top"`
	Frames          []Frame         `json:"frames"`
	ExternalMin     int             `json:"external_min"`
}

func signalCases(t testing.TB) []signalCase {
	t.Helper()
	files, err := filepath.Glob(signalsDir + "/cases/*.txt")
	if err != nil || len(files) == 0 {
		t.Fatalf("no cases: %v", err)
	}
	cases := make([]signalCase, len(files))
	for i, file := range files {
		stem := strings.TrimSuffix(file, ".txt")
		cases[i] = signalCase{name: filepath.Base(stem), text: readFixture(t, file)}
		if err := json.Unmarshal([]byte(readFixture(t, stem+".json")), &cases[i]); err != nil {
			t.Fatalf("%s: %v", stem, err)
		}
	}
	return cases
}

func readFixture(t testing.TB, file string) string {
	t.Helper()
	data, err := os.ReadFile(file)
	if err != nil {
		t.Fatal(err)
	}
	return string(data)
}

// signalRepo opens a copy of one of the fixture repositories.
func signalRepo(t testing.TB, name string) *Graph {
	t.Helper()
	repo := testrepo.New(t, nil)
	if err := os.CopyFS(repo.Dir, os.DirFS(filepath.Join(signalsDir, "repos", name))); err != nil {
		t.Fatal(err)
	}
	return openForTrace(t, repo.Dir)
}

func mustTrace(t testing.TB, g *Graph, text string) Trace {
	t.Helper()
	got, err := g.Trace(t.Context(), []byte(text))
	if err != nil {
		t.Fatal(err)
	}
	return got
}

// placesOf lists the frames of one origin as "file:line symbol", sorted.
func placesOf(frames []Frame, origin Origin) []string {
	var places []string
	for _, f := range frames {
		if f.Origin == origin {
			places = append(places, strings.TrimSpace(fmt.Sprintf("%s:%d %s", f.File, f.Line, f.Symbol)))
		}
	}
	slices.Sort(places)
	return places
}

func (c signalCase) problem(got Trace) string {
	if diff := cmp.Diff(placesOf(c.Frames, ""), placesOf(got.Frames, OriginRepo)); diff != "" {
		return "frames (-want +got):\n" + diff
	}
	var tops []Frame
	if json.Unmarshal(c.Top, &tops) != nil {
		_ = json.Unmarshal([]byte("["+string(c.Top)+"]"), &tops) // it was valid as part of the case
	}
	isTop := func(f Frame) bool { return got.Top != nil && f.File == got.Top.File && f.Line == got.Top.Line }
	switch external := len(placesOf(got.Frames, OriginExternal)); {
	case len(tops) > 0 && !slices.ContainsFunc(tops, isTop):
		return fmt.Sprintf("top is %+v", got.Top)
	case external < c.ExternalMin:
		return fmt.Sprintf("only %d external frames", external)
	case !strings.Contains(got.Message, c.MessageContains):
		return fmt.Sprintf("message is %q", got.Message)
	case strings.HasPrefix(c.name, "none-") && len(got.Frames) > 0:
		return fmt.Sprintf("frames in text that has none: %+v", got.Frames)
	case len(c.Frames) > 0 && slices.ContainsFunc(got.Warnings, isAboutCode):
		return fmt.Sprintf("warnings about a trace of this very code: %q", got.Warnings)
	}
	return ""
}

// The fixtures have no tags, so a trace that names a release is warned of.
func isAboutCode(warning string) bool { return !strings.Contains(warning, "is not in this clone") }

// Every case runs bare, under each wrapper, and under a seeded sample of pairs. TEST_ALL_PAIRS=1 runs every pair.
func TestSignalsResolveHoweverTheyAreWrapped(t *testing.T) {
	graphs := map[string]*Graph{}
	random := rand.New(rand.NewPCG(1, 2))
	for _, c := range signalCases(t) {
		if graphs[c.Repo] == nil {
			graphs[c.Repo] = signalRepo(t, c.Repo)
		}
		g := graphs[c.Repo]
		t.Run(c.name, func(t *testing.T) {
			bare := mustTrace(t, g, c.text)
			if problem := c.problem(bare); problem != "" {
				t.Fatal(problem)
			}
			report := parseSignal(c.text)
			check := func(how, text string) {
				if sameFrames(parseSignal(text), report) { // spares resolving what is known to resolve
					return
				}
				if problem := c.problem(mustTrace(t, g, text)); problem != "" {
					t.Fatalf("%s: %s", how, problem)
				}
			}
			for _, inner := range slices.Concat(moves, wrappers) {
				check(inner.name, inner.wrap(c.text))
				for _, outer := range wrappers {
					if !inner.last && (random.IntN(25) == 0 || os.Getenv("TEST_ALL_PAIRS") != "") {
						check(inner.name+", then "+outer.name, outer.wrap(inner.wrap(c.text)))
					}
				}
			}
		})
	}
}

func parseSignal(text string) trace.Report {
	return trace.Parse(paste.Lines(textfile.Decode([]byte(text))))
}

func sameFrames(a, b trace.Report) bool {
	return a.Message == b.Message && slices.EqualFunc(a.Stacks, b.Stacks, func(a, b trace.Stack) bool {
		return a.Start == b.Start && slices.Equal(a.Frames, b.Frames)
	})
}

// A paste that lost its start or its end may lose frames, but must not gain a wrong one.
func TestTruncatedSignalsNameNothingNew(t *testing.T) {
	graphs := map[string]*Graph{}
	for _, c := range signalCases(t) {
		if graphs[c.Repo] == nil {
			graphs[c.Repo] = signalRepo(t, c.Repo)
		}
		lines := strings.SplitAfter(c.text, "\n")
		for _, cut := range []int{len(lines) / 3, len(lines) / 2} {
			for _, part := range [][]string{lines[:cut], lines[cut:]} {
				got := mustTrace(t, graphs[c.Repo], strings.Join(part, ""))
				if slices.Contains(got.Warnings, foundByMessage) { // no frame is left, and the answer says so
					continue
				}
				for _, place := range placesOf(got.Frames, OriginRepo) {
					// PHP names a frame's function on the next line, so a cut may leave only the place.
					isKnown := func(known string) bool { return known == place || strings.HasPrefix(known, place+" ") }
					if !slices.ContainsFunc(placesOf(c.Frames, ""), isKnown) {
						t.Errorf("%s cut at line %d: gained %s", c.name, cut, place)
					}
				}
			}
		}
	}
}

func checkSound(t *testing.T, got Trace) {
	t.Helper()
	for _, stack := range got.Stacks {
		if stack.Count < 1 || stack.Title == "" || len(stack.Frames) == 0 {
			t.Fatalf("unsound stack: %+v", stack)
		}
	}
	for _, f := range got.Frames {
		if f.Line < 1 || f.File == "" || (f.Origin == OriginRepo && !filepath.IsLocal(f.File)) {
			t.Fatalf("unsound frame: %+v", f)
		}
	}
}

func FuzzTrace(f *testing.F) {
	g := signalRepo(f, "depot")
	for _, c := range signalCases(f) {
		f.Add(c.text[:min(len(c.text), 1500)])
	}
	f.Fuzz(func(t *testing.T, text string) { checkSound(t, mustTrace(t, g, text)) })
}

// Lines of every format are shuffled, cut and spliced, which reaches states that no real output does.
func TestSplicedSignalsAreSound(t *testing.T) {
	g := signalRepo(t, "depot")
	var lines []string
	for _, c := range signalCases(t) {
		lines = append(lines, strings.Split(c.text, "\n")...)
	}
	random := rand.New(rand.NewPCG(3, 4))
	for range 150 {
		var text strings.Builder
		for at := 0; text.Len() < 20_000; at++ {
			if random.IntN(3) == 0 {
				at = random.IntN(len(lines))
			}
			line := lines[at%len(lines)] + "\n"
			cut := random.IntN(len(line))
			if random.IntN(4) == 0 {
				line = []string{line[:cut], line[cut:], line[:cut] + "\n"}[random.IntN(3)]
			}
			text.WriteString(line)
		}
		checkSound(t, mustTrace(t, g, text.String()))
	}
}

// The speed must not fall as the size grows, whatever is repeated.
func BenchmarkTrace(b *testing.B) {
	g := signalRepo(b, "ledger")
	for name, unit := range map[string]string{
		"goroutines":   "goroutine %d [select]:\nmain.main()\n\t/app/cmd/ledger/main.go:36 +0x4b0\ncreated by net/http.(*Server).Serve in goroutine 1\n\t/usr/local/go/src/net/http/server.go:3464 +0x485\n\n",
		"service log":  "2025-03-04 12:30:46 INFO request %d from https://api.example.com:8443/v2/items took 5ms\n",
		"diagnostics":  "store.go:%d:1: undefined: x\n",
		"one line":     "at f (a%d.js:1:2) ",
		"quotes":       "> [%d] ",
		"causes":       "Caused by: a.b.Error\n\tat a.B.c(B.java:%d)\n",
		"panics":       "thread 'a' panicked at a.rs:%d:1:\n",
		"backtrace":    "1: a::b\n at src/lib.rs:%d:1\n",
		"json strings": `{"a":"\"%d`,
	} {
		for _, size := range []int{1 << 20, 8 << 20} {
			var text strings.Builder
			for i := 1; text.Len() < size; i++ {
				fmt.Fprintf(&text, unit, i)
			}
			b.Run(fmt.Sprintf("%s/%dMiB", name, size>>20), func(b *testing.B) {
				b.SetBytes(int64(size))
				for b.Loop() {
					mustTrace(b, g, text.String())
				}
			})
		}
	}
}

func openForTrace(t testing.TB, dir string) *Graph {
	g := Open(Options{Root: dir})
	t.Cleanup(func() { g.Close() })
	return g
}
