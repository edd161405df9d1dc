package main

import (
	"encoding/json"
	"os"
	"os/exec"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/drill-tui/drill-tui/graph"
	"github.com/drill-tui/drill-tui/internal/testrepo"
	"github.com/drill-tui/drill-tui/model"
)

// A requestCase sets every field of one request through the real program: once on the command line, and once over MCP.
//
// Its texts may use the variables of requestShop.
type requestCase struct {
	// before is a shell line that prepares the task.
	before string
	// commandLine follows "drill-tui --json" in a shell.
	commandLine string
	tool        string
	arguments   string // JSON
	// signs has, for each field, a text that shows that its value arrived. It is looked for in the answer, and in
	// what the call wrote: records, a PR body, and its job's file, which holds the request itself.
	signs map[string]string
	// notOnCommandLine and notInMCP say, for each field that is left out, why.
	notOnCommandLine, notInMCP map[string]string
}

const (
	onlyForTheCockpit = "it names what the cockpit has shown, and a single call has shown nothing"
	ninetySeconds     = `"timeout":90000000000`
)

// requestsLeftOut are the requests that neither front end has.
var requestsLeftOut = map[reflect.Type]string{
	reflect.TypeFor[model.ReviewSheetRequest](): "it chooses what the cockpit's Review tab shows",
	reflect.TypeFor[model.TickRequest]():        "it is a tick on the cockpit's checklist, which closes no gate",
	reflect.TypeFor[model.ChangedFile]():        "it is a row of the cockpit's list of changes; prove takes --test and --fix",
	reflect.TypeFor[model.FileVersion]():        "it chooses the version of a file that the cockpit shows",
	reflect.TypeFor[model.TestTableRequest]():   "it chooses the run whose tests the cockpit shows; the tests command lists them",
	reflect.TypeFor[model.TryRequest]():         "watch takes its command, and runs until it is stopped; single tests are chosen in the cockpit",
	reflect.TypeFor[model.DebugRequest]():       "a debugger needs the cockpit's terminal",
	reflect.TypeFor[model.Tryout]():             "it is the result of a TryRequest",
	reflect.TypeFor[model.HookEvent]():          "an agent's host writes it, as JSON",
}

var requestCases = map[reflect.Type]requestCase{
	reflect.TypeFor[model.StartRequest](): {
		commandLine: `start second --base $FIRST --issue 77 --goal 'No crash' --repo $DIR/tests --title Crash --branch fix-crash`,
		tool:        "drill_start",
		arguments:   `{"task": "second", "base": "$FIRST", "issue": "77", "goal": "No crash", "repo": "$DIR/tests", "title": "Crash", "branch": "fix-crash"}`,
		signs: map[string]string{
			"Task": `"task":"second"`, "Base": `"base":"$FIRST"`, "Issue": `"issue":"77"`, "Goal": `"goal":"No crash"`, "Repo": `"repo":"$DIR/tests"`,
			"Title": `"title":"Crash"`, "Branch": `"branch":"fix-crash"`,
		},
	},
	reflect.TypeFor[model.SuspectsRequest](): {
		commandLine: `suspects --test TestSum --junit out.xml --timeout 90s --no-record -- 'echo suspects'`,
		tool:        "drill_suspects",
		arguments:   `{"test": "TestSum", "junit": "out.xml", "timeoutMs": 90000, "record": false, "cmd": "echo suspects"}`,
		signs: map[string]string{
			"Cmd": `"cmd":"echo suspects"`, "Test": `"test":"TestSum"`, "JUnit": `"junit":"out.xml"`, "Timeout": ninetySeconds, "NoRecord": `"noRecord":true`,
		},
	},
	reflect.TypeFor[model.DiffRequest](): {
		commandLine: `diff --base $FIRST --depth 3`,
		tool:        "drill_diff",
		arguments:   `{"base": "$FIRST", "depth": 3}`,
		signs:       map[string]string{"Base": `"base":"$FIRST"`, "Depth": `"fourth.py"`},
	},
	reflect.TypeFor[graph.Query](): {
		commandLine: `search DEF -F -w -i --glob '*.py' --max-hits 2 --record locate`,
		tool:        "drill_search",
		arguments:   `{"pattern": "DEF", "fixed": true, "word": true, "ignoreCase": true, "glob": "*.py", "maxHits": 2, "kind": "locate"}`,
		signs: map[string]string{
			"Pattern": "-- DEF", "Fixed": " -F ", "Word": " -w ", "IgnoreCase": " -i ", "Globs": "--glob '*.py'", "MaxHits": `"note":"2 hits`,
		},
	},
	reflect.TypeFor[model.RecordRequest](): {
		commandLine: `record blast --stage review --text Found --note Aside --file first.py --symbol first --found-with 'grep first'`,
		tool:        "drill_record",
		arguments:   `{"kind": "blast", "stage": "review", "text": "Found", "note": "Aside", "files": ["first.py"], "symbols": ["first"], "cmd": "grep first"}`,
		signs: map[string]string{
			"Kind": `"kind":"blast"`, "Stage": `"stage":"review"`, "Text": `"text":"Found"`, "Note": `"note":"Aside"`,
			"Files": `"files":["first.py"]`, "Symbols": `"symbols":["first"]`, "Cmd": `"cmd":"grep first"`,
		},
	},
	reflect.TypeFor[model.EdgeRequest](): {
		commandLine: `record edge --text 'No items' -- 'echo edge'`,
		tool:        "drill_run",
		arguments:   `{"kind": "edge", "text": "No items", "cmd": "echo edge"}`,
		signs:       map[string]string{"Text": `"text":"No items"`, "Cmd": `"cmd":"echo edge"`},
	},
	reflect.TypeFor[model.RunRequest](): {
		commandLine: `run --hygiene --timeout 90s --label tidy --repeat 2 --junit out.xml --new-only -- 'echo lint'`,
		tool:        "drill_run",
		arguments:   `{"kind": "hygiene", "timeoutMs": 90000, "label": "tidy", "repeat": 2, "junit": "out.xml", "newOnly": true, "cmd": "echo lint"}`,
		signs: map[string]string{
			"Gate": `"gate":"hygiene"`, "Cmd": `"cmd":"echo lint"`, "Timeout": ninetySeconds, "Label": `"label":"tidy"`,
			"Repeat": `"repeat":2`, "JUnit": `"junit":"out.xml"`, "NewOnly": `"newOnly":true`,
		},
	},
	reflect.TypeFor[model.ProveRequest](): {
		commandLine: `prove --base $FIRST --test notes.txt --fix first.py --repeat 2 --intermittent --suite --hunks --timeout 90s ` +
			`--junit out.xml --summary $DIR/summary.md -- 'echo proof'`,
		tool: "drill_prove",
		arguments: `{"base": "$FIRST", "test": ["notes.txt"], "fix": ["first.py"], "repeat": 2, "intermittent": true, "suite": "run", "hunks": true,
			"timeoutMs": 90000, "junit": "out.xml", "summary": "$DIR/summary.md", "cmd": "echo proof"}`,
		signs: map[string]string{
			"Base": `"base":"$FIRST"`, "Cmd": `"cmd":"echo proof"`, "Test": `"test":["notes.txt"]`, "Fix": `"fix":["first.py"]`, "Repeat": `"repeat":2`,
			"Intermittent": `"intermittent":true`, "Suite": `"suite":"run"`, "Hunks": `"hunks":true`, "Timeout": ninetySeconds,
			"JUnit": `"junit":"out.xml"`, "Summary": `"summary":"$DIR/summary.md"`,
		},
	},
	reflect.TypeFor[model.BisectRequest](): {
		commandLine: `bisect --good main --test TestFirst --junit out.xml --timeout 90s -- 'echo bisect'`,
		tool:        "drill_bisect",
		arguments:   `{"good": "main", "test": "TestFirst", "junit": "out.xml", "timeoutMs": 90000, "cmd": "echo bisect"}`,
		signs: map[string]string{
			"Cmd": `"cmd":"echo bisect"`, "Good": `"good":"main"`, "Test": `"test":"TestFirst"`, "JUnit": `"junit":"out.xml"`, "Timeout": ninetySeconds,
		},
	},
	reflect.TypeFor[model.SuiteRequest](): {
		commandLine: `suite --junit out.xml --timeout 90s -- 'echo suite'`,
		tool:        "drill_suite",
		arguments:   `{"junit": "out.xml", "timeoutMs": 90000, "cmd": "echo suite"}`,
		signs:       map[string]string{"Cmd": `"cmd":"echo suite"`, "JUnit": `"junit":"out.xml"`, "Timeout": ninetySeconds},
	},
	reflect.TypeFor[model.TestsRequest](): {
		before:      `drill-tui run --arm base --label a -- "printf 'TAP version 13\nok 1 - sum\n1..1\n'"; drill-tui run --arm fix --label b -- true`,
		commandLine: `tests $LOG --failed`,
		tool:        "drill_tests",
		arguments:   `{"log": "$LOG", "failed": true}`,
		signs:       map[string]string{"Log": `"log":"$LOG"`, "OnlyFailed": `"tests":[]`},
	},
	reflect.TypeFor[model.ReviewRequest](): {
		commandLine: `review --role brief --model small --note 'Mind refunds' --timeout 90s`,
		tool:        "drill_review",
		arguments:   `{"role": "brief", "model": "small", "prompt": "Mind refunds", "timeoutMs": 90000}`,
		signs:       map[string]string{"Role": `"role":"brief"`, "Model": `"model":"small"`, "Note": `"note":"Mind refunds"`, "Timeout": ninetySeconds},
	},
	// No tool has this request: an agent cannot vouch for itself.
	reflect.TypeFor[model.VerdictRequest](): {
		before:      `drill-tui review --verdict FAIL --blocker Earlier`,
		commandLine: `review --verdict FAIL --blocker Slow --unverified Windows --summary 'Read it' --resolve 1 --by Partner`,
		signs: map[string]string{
			"Verdict": `"verdict":"FAIL"`, "Blockers": `"blockers":["Slow"]`, "Unverified": `"unverified":["Windows"]`,
			"Summary": `"summary":"Read it"`, "Resolve": `"resolved":[1]`, "By": `"by":"Partner"`,
		},
		notOnCommandLine: map[string]string{"Tree": onlyForTheCockpit},
	},
	reflect.TypeFor[model.PRRequest](): {
		commandLine:      `pr --title 'Return zero for no items' --why 'Checkout crashed.' --issue 77 --out $DIR/body.md`,
		tool:             "drill_pr",
		arguments:        `{"title": "Return zero for no items", "why": "Checkout crashed.", "issue": "77", "out": "$DIR/body.md"}`,
		signs:            map[string]string{"Title": "Return zero for no items", "Why": "Checkout crashed.", "Issue": "#77", "Out": `"bodyPath":"$DIR/body.md"`},
		notOnCommandLine: map[string]string{"Version": onlyForTheCockpit},
		notInMCP:         map[string]string{"Version": onlyForTheCockpit},
	},
}

// requestTypes lists the structs that a method of Drill takes. One that a method also returns is an answer, not a request.
func requestTypes() map[reflect.Type]bool {
	requests := map[reflect.Type]bool{}
	drill := reflect.TypeFor[*model.Drill]()
	for method := range drill.Methods() {
		for in := range method.Type.Ins() {
			if in.Kind() == reflect.Struct {
				requests[in] = true
			}
		}
	}
	for method := range drill.Methods() {
		for out := range method.Type.Outs() {
			delete(requests, out)
		}
	}
	return requests
}

func TestEveryRequestFieldIsReachedOrLeftOut(t *testing.T) {
	t.Parallel()
	for request := range requestTypes() {
		c, hasCase := requestCases[request]
		if !hasCase {
			if requestsLeftOut[request] == "" {
				t.Errorf("%s is a request of model; add it to requestCases or to requestsLeftOut", request)
			}
			continue
		}
		t.Run(request.String()+"/command line", func(t *testing.T) {
			t.Parallel()
			shop := newRequestShop(t, c.before)
			shop.checkSigns(request, c.signs, c.notOnCommandLine, func() string { return shop.shell("drill-tui --json " + c.commandLine) })
		})
		if c.tool == "" {
			continue
		}
		t.Run(request.String()+"/MCP", func(t *testing.T) {
			t.Parallel()
			shop := newRequestShop(t, c.before)
			shop.checkSigns(request, c.signs, c.notInMCP, func() string { return shop.callTool(c.tool, c.arguments) })
		})
	}
}

// requestShop is a repository in which every request has something to do.
type requestShop struct {
	t    *testing.T
	repo *testrepo.Repo
	// variables has DIR, the repository's top; FIRST, a commit between the base and HEAD; and LOG, the task's first log.
	variables map[string]string
}

func newRequestShop(t *testing.T, before string) *requestShop {
	repo := testrepo.New(t, testrepo.Files{
		".drill.toml":         "[review]\ncommand = 'true'\n",
		".dsh/roles/brief.md": "Look.\n",
		"tests/keep":          "",
		"first.py":            "def first():\n    return 1\n",
		"second.py":           "from first import first\n\ndef second():\n    return first()\n",
		"third.py":            "from second import second\n\ndef third():\n    return second()\n",
		"fourth.py":           "from third import third\n\ndef fourth():\n    return third()\n",
	})
	repo.Git("checkout", "-qb", "fix")
	shop := &requestShop{t: t, repo: repo, variables: map[string]string{"DIR": repo.Dir, "FIRST": repo.Commit("Begin")}}
	repo.Write(testrepo.Files{"first.py": "def first():\n    return 0\n", "notes.txt": "0\n"})
	repo.Commit("Count from zero")
	shop.shell("drill-tui start; " + before)
	if logs := shop.find(".drill/fix/logs/*.log"); len(logs) > 0 {
		shop.variables["LOG"] = logs[0]
	}
	return shop
}

func (s *requestShop) expand(text string) string {
	return os.Expand(text, func(name string) string { return s.variables[name] })
}

func (s *requestShop) find(pattern string) []string {
	files, _ := filepath.Glob(s.repo.Path(pattern)) // the patterns here are valid
	return files
}

// shell returns all that a line printed. Its exit code does not matter: a proof that fails has had its request too.
func (s *requestShop) shell(line string) string {
	cmd := exec.Command("sh", "-c", s.expand(line))
	cmd.Dir = s.repo.Dir
	output, _ := cmd.CombinedOutput()
	return string(output)
}

func (s *requestShop) callTool(tool, text string) string {
	var args arguments
	if err := json.Unmarshal([]byte(s.expand(text)), &args); err != nil {
		s.t.Fatal(err)
	}
	return connect(s.t, s.repo).try(tool, args)
}

// writtenLines has the lines of the files in which a request can leave a sign.
func (s *requestShop) writtenLines() map[string]bool {
	lines := map[string]bool{}
	for _, file := range slices.Concat(s.find(".drill/*/ledger.jsonl"), s.find(".drill/*/jobs/*.json"), s.find("*.md")) {
		content, err := os.ReadFile(file)
		if err != nil {
			s.t.Fatal(err)
		}
		for line := range strings.Lines(string(content)) {
			lines[line] = true
		}
	}
	return lines
}

// checkSigns makes the call, and requires a sign of each field that is not left out.
func (s *requestShop) checkSigns(request reflect.Type, signs, leftOut map[string]string, call func() (answer string)) {
	before := s.writtenLines()
	seen := call() + "\n"
	for line := range s.writtenLines() {
		if !before[line] {
			seen += line
		}
	}
	for field := range request.Fields() {
		sign := s.expand(signs[field.Name])
		switch {
		case !field.IsExported() || leftOut[field.Name] != "":
		case sign == "":
			s.t.Errorf("%s is new: give it a flag and a parameter, and use both in requestCases; or say there why it is left out", field.Name)
		case !strings.Contains(seen, sign):
			s.t.Errorf("%s did not arrive: there is no %s", field.Name, sign)
		}
	}
	if s.t.Failed() {
		s.t.Log(seen)
	}
}
