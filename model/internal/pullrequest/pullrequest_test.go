package pullrequest

import (
	"os"
	"os/exec"
	"regexp"
	"strings"
	"testing"

	"github.com/drill-tui/drill-tui/internal/testrepo"
	"github.com/drill-tui/drill-tui/model/internal/proof"
	"github.com/drill-tui/drill-tui/model/internal/tasktest"
	"github.com/drill-tui/drill-tui/model/internal/trial"
)

func TestMain(m *testing.M) { tasktest.Main(m) }

func prove(t *testing.T, p *tasktest.Project, request proof.Request) {
	t.Helper()
	current := p.Task()
	_, err := proof.Prepare(t.Context(), current, &request)
	p.Must(err)
	result, err := proof.Prove(t.Context(), current, p.Trials(current), request)
	p.Must(err)
	if !result.Proven {
		t.Fatalf("not proven: %q", result.Hints)
	}
}

func preview(t *testing.T, p *tasktest.Project) PR {
	t.Helper()
	pr, err := Preview(t.Context(), p.Task(), Request{Title: "Stop at zero", Why: "It went negative."})
	p.Must(err)
	return pr
}

var shellBlock = regexp.MustCompile("(?s)```sh\n(.*?)\n```")

// followSteps pastes the body's two blocks of commands into one shell, in a fresh clone.
func followSteps(t *testing.T, p *tasktest.Project) {
	t.Helper()
	body := preview(t, p).Body
	steps := shellBlock.FindAllStringSubmatch(body, -1)
	if len(steps) != 2 {
		t.Fatalf("no steps in\n%s", body)
	}
	clone := t.TempDir()
	p.Git("clone", "-q", ".", clone)
	shell := exec.CommandContext(t.Context(), "bash", "-c", steps[0][1]+"\necho first=$?\n"+steps[1][1]+"\necho second=$?; git status --short")
	shell.Dir = clone
	out, _ := shell.CombinedOutput()
	if !regexp.MustCompile(`(?s)not ok \d - empty.*first=1\n.*second=0\n$`).Match(out) {
		t.Errorf("the steps printed\n%s\nThey are in\n%s", out, body)
	}
}

func TestTheStepsWorkInAFreshClone(t *testing.T) {
	for name, drill := range map[string]func(*testing.T, *tasktest.Project){
		"runs in place": func(_ *testing.T, p *tasktest.Project) { p.RecordRedAndGreen() },
		"a fix that adds and deletes files with odd names": func(t *testing.T, p *tasktest.Project) {
			p.AddTest()
			p.Must(os.Remove(p.Path("old.sh")))
			p.Write(testrepo.Files{tasktest.CodeFile: ". './[it s].sh'\n", "[it s].sh": tasktest.FixedCode, ":$(x).sh": "true\n"})
			prove(t, p, proof.Request{Cmd: "cd tests && cd .. && " + tasktest.Command + " || exit 1"})
		},
		"a fix of many files": func(t *testing.T, p *tasktest.Project) {
			p.AddTest()
			p.Fix()
			p.Must(os.Remove(p.Path("old.sh")))
			for _, name := range strings.Split("abcdefg", "") {
				p.Write(testrepo.Files{name + ".sh": "true\n"})
			}
			prove(t, p, proof.Request{Cmd: tasktest.Command})
		},
		"a proof from a later commit than the base": func(t *testing.T, p *tasktest.Project) {
			p.Write(testrepo.Files{tasktest.CodeFile: tasktest.BuggyCode + "true\n"})
			buggy := p.Commit("Do more")
			p.AddTest()
			p.Fix()
			prove(t, p, proof.Request{Cmd: tasktest.Command, Base: buggy})
		},
		"tests inside the fix's file": func(t *testing.T, p *tasktest.Project) {
			p.Write(testrepo.Files{"lib.rs": "fn fixed() {}\n\n#[cfg(test)]\nmod tests {\n    #[test]\n    fn empty() {}\n}\n"})
			prove(t, p, proof.Request{Cmd: "grep -q empty lib.rs && if grep -q fixed lib.rs; then echo ok 1 - empty; echo 1..1; else echo not ok 1 - empty; echo 1..1; false; fi"})
		},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			p := tasktest.Started(t, testrepo.Files{"old.sh": "true\n", "lib.rs": "fn buggy() {}\n"})
			drill(t, p)
			p.Commit("Stop at zero")
			followSteps(t, p)
		})
	}
}

func TestEditsSurviveNewEvidenceAndAWarningComesBack(t *testing.T) {
	t.Parallel()
	const notRun, note = "> **The test suite was not run**", "Deploy the API first."
	p := tasktest.Started(t, nil)
	p.RecordRedAndGreen()
	p.Commit("Stop at zero")
	saved, err := Save(t.Context(), p.Task(), Request{Title: "Stop at zero", Why: "It went negative."})
	p.Must(err)
	edited := regexp.MustCompile(regexp.QuoteMeta(notRun)+".*").ReplaceAllString(saved.Body, note)
	p.Must(os.WriteFile(saved.BodyPath, []byte(edited), 0o644))

	p.Record(trial.Hygiene, "true")
	if body := preview(t, p).Body; !strings.Contains(body, note) || !strings.Contains(body, notRun) || !strings.Contains(body, "| lint | `true` |") {
		t.Errorf("after the linter:\n%s", body)
	}
	p.Workspace.Config.SuiteCommand = tasktest.Command
	prove(t, p, proof.Request{Cmd: tasktest.Command, Suite: proof.WithSuite})
	if body := preview(t, p).Body; !strings.Contains(body, note) || strings.Contains(body, notRun) || strings.Count(body, "none newly failing") != 1 {
		t.Errorf("after the suite:\n%s", body)
	}
}

func TestWarningsReachTheBodyInPlainWords(t *testing.T) {
	t.Parallel()
	p := tasktest.Started(t, testrepo.Files{"pull_request_template.md": "## Benchmarks\n\nPaste benchstat results here\n"})
	p.RecordRedAndGreen()
	p.Commit("Stop at zero")
	p.Write(testrepo.Files{"debug.log": "x"})
	pr := preview(t, p)
	if !strings.Contains(pr.Body, "> The tests ran in the author's checkout, which has files that are not in this change: debug.log.") ||
		strings.Count(pr.Body, "nothing shows that the other tests") != 1 {
		t.Error(pr.Body)
	}
	if len(pr.Warnings) != 1 || !strings.Contains(pr.Warnings[0], "Paste benchstat") {
		t.Errorf("the author is told %q", pr.Warnings)
	}
}
