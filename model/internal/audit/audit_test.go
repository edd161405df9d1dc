package audit

import (
	"flag"
	"fmt"
	"maps"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/drill-tui/drill-tui/ledger"
	"github.com/drill-tui/drill-tui/model/internal/gate"
)

// add appends a record about the code as it is now, after whatever that carries.
func (s *scene) add(record ledger.Record, log string) *ledger.Record {
	record.Log, record.SHA256 = fmt.Sprint(len(s.logs), ".log"), ledger.DigestOf([]byte(log))
	record.Head, record.Tree = s.now.Head.Commit, s.now.Tree
	if s.logs[record.Log] = log; record.Exit != nil {
		outcome, tests := s.ReadLog(&record, nil)
		record.Outcome, record.Tests, record.TreeAfter = string(outcome), tests, record.Tree
	}
	s.records = append(append(s.records, New(s.records, s).Carried([]ledger.Record{record})...), record)
	return &s.records[len(s.records)-1]
}

func (s *scene) test(arm ledger.Arm, exit int, log string) *ledger.Record {
	return s.add(ledger.Record{Kind: ledger.KindTest, Arm: arm, Cmd: "go test", Exit: &exit}, log)
}

func (s *scene) lint(cmd string, exit int) *ledger.Record {
	return s.add(ledger.Record{Kind: ledger.KindHygiene, Cmd: cmd, Exit: &exit}, "")
}

func (s *scene) review(verdict ledger.Verdict) *ledger.Record {
	return s.add(ledger.Record{Kind: ledger.KindReview, Verdict: verdict}, "review")
}

func (s *scene) suite(found ledger.Suite) {
	s.records = append(s.records, ledger.Record{Kind: ledger.KindNote, Cmd: "go test ./...", Tree: s.now.Tree, Suite: &found})
}

// mixedReds adds a red that passed and one that failed, as the end of a proof with this rate.
func (s *scene) mixedReds(rate ledger.Rate) {
	s.redOn("tested", 0, goGreenLog).EditRare().Rate = &rate
	s.redOn("tested", 1, goRedLog).EditRare().Rate = &rate
}

func (s *scene) finishOn(tree string) {
	s.checkOut("@"+tree, tree)
	s.test(ledger.ArmFix, 0, goGreenLog)
	s.lint("go vet", 0)
	s.review(ledger.Pass)
}

func (s *scene) redOn(tree string, exit int, log string) *ledger.Record {
	s.checkOut("@base", tree)
	defer s.checkOut("@fixed", "fixed")
	return s.test(ledger.ArmBase, exit, log)
}

func (s *scene) waiveAll() {
	for _, g := range New(s.records, s).Verdict("t").Gates {
		for _, doubt := range g.Doubts {
			s.records = append(s.records, ledger.Record{Kind: ledger.KindNote, Text: "accepted", Waiver: new(WaiverFor(g.ID, g.Record, doubt))})
		}
	}
}

// asThePluginWrote drops what only drill-tui records.
func (s *scene) asThePluginWrote() {
	for i := range s.records {
		record := &s.records[i]
		record.Tree, record.TreeAfter, record.Outcome, record.Tests = "", "", "", nil
	}
}

func readyScene() *scene {
	s := &scene{logs: map[string]string{}}
	s.redOn("tested", 1, goRedLog)
	s.finishOn("fixed")
	return s
}

func standing(s *scene) string {
	var found []string
	for _, g := range New(s.records, s).Verdict("t").Gates {
		if doubt := g.OpenDoubt(); doubt != nil {
			found = append(found, string(g.ID)+" "+string(doubt.Code))
		} else if g.Required && !g.OK {
			found = append(found, string(g.ID)+" open")
		}
	}
	return strings.Join(found, ", ")
}

func goFull(result string) string {
	summary := map[string]string{"PASS": "ok  ", "FAIL": "FAIL"}[result]
	return "=== RUN   TestFull\n--- " + result + ": TestFull (0.00s)\n" + summary + "\tfull\t0.01s\n"
}

const buildFailure = "# cart\n./cart_test.go:5:2: undefined: guard\nFAIL\tcart [build failed]\n"

var testFull = []ledger.TestName{{Name: "full.TestFull"}}

var changesToAReadyDrill = map[string]struct {
	change func(*scene)
	want   string
}{
	"none":                    {func(*scene) {}, ""},
	"reworded, then relinted": {func(s *scene) { s.checkOut("@fixed'", "fixed"); s.test(ledger.ArmFix, 0, goGreenLog) }, ""},
	"the test reformatted":    {func(s *scene) { s.finishOn("reformatted") }, ""},
	"a missing linter":        {func(s *scene) { s.lint("lint", 127); s.lint("go vet", 0) }, ""},
	"a silent reviewer":       {func(s *scene) { s.review(ledger.Fail).NoVerdict = true; s.review(ledger.Pass) }, ""},
	"failed only in scratch":  {func(s *scene) { s.test(ledger.ArmFix, 1, goRedLog).Proof = "p"; s.finishOn("fixed") }, ""},
	"the plugin's own":        {(*scene).asThePluginWrote, ""},
	"only new findings": {func(s *scene) {
		s.lint("lint", 1)
		s.lint("lint # new only", 0).Check = "lint"
	}, ""},

	"log gone":   {func(s *scene) { delete(s.logs, s.records[0].Log) }, "red log-missing"},
	"log edited": {func(s *scene) { s.logs[s.records[2].Log] = "x" }, "hygiene log-altered"},
	"log cited twice": {func(s *scene) {
		again := s.records[1]
		again.Kind, again.Arm = ledger.KindHygiene, ""
		s.records = append(s.records, again)
	}, "green log-reused, hygiene log-reused"},
	"edited":             {func(s *scene) { s.now.Tree = "slipped" }, "green stale, hygiene stale, review stale"},
	"edited during":      {func(s *scene) { s.records[1].TreeAfter = "slipped" }, "green stale"},
	"red never started":  {func(s *scene) { s.redOn("tested", 127, "go: not found\n") }, "red not-run"},
	"red did not build":  {func(s *scene) { s.redOn("tested", 1, buildFailure) }, "red build-error"},
	"red timed out":      {func(s *scene) { s.redOn("tested", 124, "").Outcome = "timed-out" }, "red timed-out"},
	"red failed no test": {func(s *scene) { s.redOn("tested", 1, goGreenLog) }, "red no-tests"},
	"red on a slip":      {func(s *scene) { s.redOn("slipped", 1, goRedLog) }, "red not-base"},
	"the slip committed": {func(s *scene) {
		s.redOn("slipped", 1, goRedLog)
		s.checkOut("@slipped", "slipped")
		s.lint("go vet", 0)
		s.finishOn("fixed")
	}, "red not-base"},
	"green ran nothing":     {func(s *scene) { s.test(ledger.ArmFix, 0, "ok  \tcart\t0.01s [no tests to run]\n") }, "green no-tests"},
	"green ran another":     {func(s *scene) { s.test(ledger.ArmFix, 0, strings.ReplaceAll(goGreenLog, "Empty", "Full")) }, "green different-test"},
	"the test's table":      {func(s *scene) { s.finishOn("other table") }, "green test-changed"},
	"the test's data":       {func(s *scene) { s.finishOn("other data") }, "green test-changed"},
	"red's code pruned":     {func(s *scene) { s.records[0].Tree, s.records[0].Proof = "pruned", "p" }, "green test-changed"},
	"no fix":                {func(s *scene) { s.finishOn("only a test") }, "green no-fix"},
	"a lucky green":         {func(s *scene) { s.test(ledger.ArmFix, 1, goRedLog); s.finishOn("fixed") }, "green contradicted"},
	"a review overruled":    {func(s *scene) { s.review(ledger.Fail); s.review(ledger.Pass) }, "review contradicted"},
	"another linter failed": {func(s *scene) { s.lint("lint", 1); s.lint("go vet", 0) }, "hygiene other-check-failed"},
	"two linters failed, one waived": {func(s *scene) {
		s.lint("lint", 1)
		s.lint("go vet", 0)
		s.lint("style", 1)
		s.lint("go vet", 0)
		hygiene := New(s.records, s).Verdict("t").Gates[5]
		if len(hygiene.Doubts) > 0 {
			s.records = append(s.records, ledger.Record{Kind: ledger.KindNote, Text: "old", Waiver: new(WaiverFor(hygiene.ID, hygiene.Record, hygiene.Doubts[0]))})
		}
	}, "hygiene other-check-failed"},
	"a broken test left out": {func(s *scene) {
		s.redOn("tested", 1, goFull("PASS")+goRedLog)
		s.test(ledger.ArmFix, 1, goFull("FAIL")).Cmd = "go test ./..."
		s.finishOn("fixed")
	}, "green breaks-tests"},
	"an old failure left out": {func(s *scene) {
		s.test(ledger.ArmFix, 1, goFull("FAIL")).Cmd = "go test ./..."
		s.finishOn("fixed")
	}, ""},
	"the suite found a break": {func(s *scene) { s.suite(ledger.Suite{Broken: testFull}) }, "green breaks-tests"},
	"a break, then an edit": {func(s *scene) {
		s.suite(ledger.Suite{Broken: testFull})
		s.finishOn("reformatted")
	}, "green breaks-tests"},
	"a break, then seen passing": {func(s *scene) {
		s.suite(ledger.Suite{Broken: testFull})
		s.finishOn("reformatted")
		s.test(ledger.ArmFix, 0, goFull("PASS")+goGreenLog)
	}, ""},
	"a weakened test": {func(s *scene) { s.suite(ledger.Suite{Weakened: testFull}) }, "green test-weakened"},
	"a weakened test, then a narrow suite": {func(s *scene) {
		s.suite(ledger.Suite{Weakened: testFull})
		s.suite(ledger.Suite{Given: true})
		s.records[len(s.records)-1].Cmd = "go test -run Empty"
	}, "green test-weakened"},
	"a rewritten test":      {func(s *scene) { s.suite(ledger.Suite{Rewritten: testFull}) }, ""},
	"a required suite, run": {func(s *scene) { s.requiresSuite = true; s.suite(ledger.Suite{}) }, ""},
	"a required suite, cut short": {func(s *scene) {
		s.requiresSuite = true
		s.suite(ledger.Suite{Unfinished: []string{"it did not end"}})
	}, "green suite-not-run"},
	"the fix was merged":          {func(s *scene) { s.base = "@fixed" }, "red other-base"},
	"a rate beyond chance":        {func(s *scene) { s.mixedReds(ledger.Rate{Rounds: 30, RedFailed: 7}) }, ""},
	"a rate within chance":        {func(s *scene) { s.mixedReds(ledger.Rate{Rounds: 30, RedFailed: 6}) }, "red contradicted"},
	"a linter that never started": {func(s *scene) { s.lint("go vet", 0).Outcome = "not-run" }, "hygiene not-run"},
	"the plugin's build error": {func(s *scene) {
		s.redOn("tested", 1, buildFailure)
		s.asThePluginWrote()
	}, "red build-error"},
	"the plugin's timeout": {func(s *scene) {
		s.redOn("tested", 124, "").Note = "timed out"
		s.asThePluginWrote()
	}, "red timed-out"},
	"a waiver, then new evidence": {func(s *scene) {
		s.test(ledger.ArmFix, 1, goRedLog)
		s.finishOn("fixed")
		s.waiveAll()
		s.redOn("tested", 1, strings.ReplaceAll(goRedLog, "Empty", "Full"))
	}, "green different-test"},
}

func TestDoubts(t *testing.T) {
	for name, tc := range changesToAReadyDrill {
		s := readyScene()
		tc.change(s)
		if got := standing(s); got != tc.want {
			t.Errorf("%s: got %q, want %q", name, got, tc.want)
		}
	}
}

func TestWhatChangesBetweenRedAndGreen(t *testing.T) {
	const (
		helper  = "package cart\n\nfunc check(t *testing.T, cases []int) { want(\"a  b\") }\n"
		reading = "package cart\n\nfunc TestEmpty(t *testing.T) { read(\"testdata/empty.txt\") }\n"
	)
	for name, tc := range map[string]struct {
		cmd        string
		red, green files
		want       string
	}{
		"a helper in another file":  {"", files{"check_test.go": helper}, files{"check_test.go": strings.Replace(helper, "a  b", "c", 1)}, "green test-changed"},
		"space within a string":     {"", files{"check_test.go": helper}, files{"check_test.go": strings.Replace(helper, "a  b", "a b", 1)}, "green test-changed"},
		"a helper beside it":        {"", files{"check_test.go": helper}, files{"check_test.go": helper + "func other() {}\n"}, ""},
		"another package's helper":  {"", files{"sub/check_test.go": helper}, files{"sub/check_test.go": "package sub\n"}, ""},
		"space within data":         {"", nil, files{"testdata/want": "0\n"}, "green test-changed"},
		"data that red only missed": {"", files{testPath: reading}, files{"testdata/empty.txt": "0"}, "green test-changed"},
		"another test's new data":   {"", nil, files{"testdata/full.txt": "0"}, ""},
		"new runner settings":       {"", nil, files{"pytest.ini": "filterwarnings = ignore"}, "green test-changed"},
		"a script of the drill's":   {"cd sub && sh repro.sh", files{"sub/repro.sh": "try"}, nil, ""},
		"that script weakened":      {"sh repro.sh", files{"repro.sh": "try"}, files{"repro.sh": "true"}, "green test-changed"},
		"a first lock file":         {"", files{"Cargo.lock": "version = 4"}, nil, ""},
	} {
		s := &scene{logs: map[string]string{}}
		s.checkOut("@base", "tested")
		s.edit(tc.red)
		s.test(ledger.ArmBase, 1, goRedLog).Cmd = tc.cmd
		s.edit(tc.green)
		s.finishOn(s.edit(files{codePath: "fix"}))
		if got := standing(s); got != tc.want {
			t.Errorf("%s: got %q, want %q", name, got, tc.want)
		}
	}
}

func TestAPlainGoLogHoldsOnlyWhileTheTestIsThere(t *testing.T) {
	for test, want := range map[string]string{goTest: "", "package cart\n": "green different-test"} {
		s := &scene{logs: map[string]string{}}
		s.redOn("tested", 1, "--- FAIL: TestEmpty (0.00s)\n    cart_test.go:5: no\nFAIL\nFAIL\tcart\t0.01s\n")
		s.finishOn(s.edit(map[string]string{testPath: test}))
		s.test(ledger.ArmFix, 0, "ok  \tcart\t0.01s\n")
		s.add(ledger.Record{Kind: ledger.KindHygiene, Cmd: "gofmt -l .", Exit: new(0)}, codePath)
		s.asThePluginWrote()
		if got := standing(s); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
		warnings := strings.Join(New(s.records, s).Verdict("t").Warnings, " ")
		if !strings.Contains(warnings, "lists files") || strings.Contains(warnings, "names no test") != (want == "") {
			t.Errorf("the warnings are %q", warnings)
		}
	}
}

func TestAProofsSplitOutlastsIt(t *testing.T) {
	s := &scene{logs: map[string]string{}}
	s.redOn("tested", 1, goRedLog).Proof = "p"
	s.checkOut("@base", "tested")
	s.edit(map[string]string{"spec/parse.go": "fix"})
	s.test(ledger.ArmFix, 0, goGreenLog).Proof = "p"
	s.finishOn(s.edit(map[string]string{"spec/parse.go": "tidied fix"}))
	if got := standing(s); got != "" {
		t.Errorf("got %q", got)
	}
}

func TestAWaiverCoversOnlyWhatMayBeWaivedAndFollowsACarry(t *testing.T) {
	for name, tc := range changesToAReadyDrill {
		s := readyScene()
		tc.change(s)
		s.waiveAll()
		s.now.Head.Commit += "'"
		s.add(ledger.Record{Kind: ledger.KindPR, BodyPath: "body"}, "")
		_, code, _ := strings.Cut(strings.Split(tc.want, ",")[0], " ")
		if ready := New(s.records, s).Verdict("t").Ready; ready != gate.Code(code).Waivable() {
			t.Errorf("%s: ready is %v, with %q standing", name, ready, standing(s))
		}
	}
}

func TestAuditedReadyImpliesReadyByThePlugin(t *testing.T) {
	_, _, _ = flag.Set("rapid.seed", "1"), flag.Set("rapid.nofailfile", "true"), flag.Set("rapid.checks", "400")
	names, ready, taken := slices.Sorted(maps.Keys(changesToAReadyDrill)), 0, 0
	raised := map[gate.Code]bool{}
	rapid.Check(t, func(t *rapid.T) {
		s := readyScene()
		for _, name := range rapid.SliceOfN(rapid.SampledFrom(names), 0, 4).Draw(t, "changes") {
			changesToAReadyDrill[name].change(s)
		}
		if rapid.Bool().Draw(t, "waive") {
			s.waiveAll()
		}
		if rapid.Bool().Draw(t, "shuffle") {
			s.records = rapid.Permutation(s.records).Draw(t, "order")[rapid.IntRange(0, 1).Draw(t, "dropped"):]
		}
		audited, recorded := New(s.records, s).Verdict("t"), gate.Evaluate("t", s.records)
		for i, g := range audited.Gates {
			if g.OK && !recorded.Gates[i].OK {
				t.Fatalf("the audit closed %s", g.ID)
			}
			for _, doubt := range g.Doubts {
				raised[doubt.Code] = true
			}
		}
		switch {
		case audited.Ready && !recorded.Ready:
			t.Fatal("ready, but not by the plugin's rules")
		case audited.Ready:
			ready++
		case recorded.Ready:
			taken++
		}
	})
	if ready < 10 || taken < 10 {
		t.Errorf("only %d ledgers were ready and %d doubted, which shows little", ready, taken)
	}
	for _, code := range []gate.Code{gate.BreaksTests, gate.TestWeakened, gate.SuiteNotRun, gate.OtherBase, gate.NoFix, gate.TestChanged, gate.Contradicted} {
		if !raised[code] {
			t.Errorf("no ledger had the doubt %s", code)
		}
	}
}
