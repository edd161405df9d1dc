package model

import (
	"os/exec"
	"slices"
	"strings"
	"testing"

	"github.com/drill-tui/drill-tui/internal/testrepo"
	"github.com/drill-tui/drill-tui/ledger"
)

// twoBugs is a repository in which one.sh and two.sh both print a wrong answer. Their tests share a file.
type twoBugs struct {
	*testing.T
	*testrepo.Repo
	drill *Drill
	first TaskInfo
}

const (
	firstTitle   = "Make one answer right"
	firstCommand = "sh tests/all.sh one"
	checkOne     = "[ $1 != one ] || [ $(sh one.sh) = right ] || exit 1\n"
	checkTwo     = "[ $1 != two ] || [ $(sh two.sh) = right ] || exit 1\n"
)

func need[T any](value T, err error) func(*testing.T) T {
	return func(t *testing.T) T {
		t.Helper()
		if err != nil {
			t.Fatal(err)
		}
		return value
	}
}

// afterFirstBug takes the first bug to its end, on a branch or with "" on main.
func afterFirstBug(t *testing.T, branch string) *twoBugs {
	repo := testrepo.New(t, testrepo.Files{"one.sh": "echo wrong\n", "two.sh": "echo wrong\n", "tests/all.sh": ""})
	b := &twoBugs{T: t, Repo: repo, drill: need(Open(t.Context(), Options{Dir: repo.Dir}))(t)}
	t.Cleanup(func() { _ = b.drill.Close() })
	need(b.drill.Start(t.Context(), StartRequest{Branch: branch}))(t)
	b.Write(testrepo.Files{"one.sh": "echo right\n", "tests/all.sh": checkOne})
	b.prove(firstCommand)
	b.Commit(firstTitle)
	need(b.drill.Run(t.Context(), RunRequest{Gate: GateHygiene, Cmd: "true"}))(t)
	need(b.drill.RecordVerdict(t.Context(), VerdictRequest{Verdict: ledger.Pass, Summary: "Read it."}))(t)
	need(b.drill.RecordPR(t.Context(), PRRequest{Why: "It answered wrong."}))(t)
	status := b.status(b.drill)
	if !status.Finished || status.Title() != firstTitle {
		t.Fatalf("finished is %v, and the title is %q", status.Finished, status.Title())
	}
	b.first = status.Info
	return b
}

func (b *twoBugs) status(d *Drill) Status { return need(d.Status(b.Context()))(b.T) }

func (b *twoBugs) prove(cmd string) {
	b.Helper()
	if proof := need(b.drill.Prove(b.Context(), ProveRequest{Cmd: cmd}))(b.T); !proof.Proven {
		b.Fatalf("not proven: %v", proof.Hints)
	}
}

func (b *twoBugs) writeSecondTest() {
	b.Write(testrepo.Files{"tests/all.sh": b.Read("tests/all.sh") + checkTwo})
}

func (b *twoBugs) firstIsUntouched() {
	b.Helper()
	if first := b.status(b.drill.WithTask(b.first.ID)); !first.Finished || !first.Info.Updated.Equal(b.first.Updated) {
		b.Errorf("the finished task was written to: %s", first.Records[len(first.Records)-1].Raw())
	}
}

func TestASecondBugGetsATaskOfItsOwn(t *testing.T) {
	t.Parallel()
	for name, tc := range map[string]struct {
		firstBranch string
		between     []string
		startByHand bool
	}{
		"on the first one's branch":         {firstBranch: "fix/one"},
		"there, after start":                {firstBranch: "fix/one", startByHand: true},
		"on a branch made from that":        {firstBranch: "fix/one", between: []string{"checkout -qb two"}},
		"after the first one was reworded":  {firstBranch: "fix/one", between: []string{"commit -q --amend -m Reworded", "checkout -qb two", "branch -qD fix/one"}},
		"from main, merged":                 {firstBranch: "fix/one", between: []string{"checkout -q main", "merge -q --no-ff --no-edit fix/one"}},
		"from main, not merged":             {firstBranch: "fix/one", between: []string{"checkout -q main"}},
		"squashed, on a branch of its name": {firstBranch: "fix/one", between: []string{"checkout -q main", "merge -q --squash fix/one", "commit -qm Squashed", "checkout -qB fix/one"}},
		"both on main":                      {},
		"on a branch from unpushed main":    {between: []string{"update-ref refs/remotes/origin/main HEAD~1", "checkout -qb two"}},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			b := afterFirstBug(t, tc.firstBranch)
			for _, command := range tc.between {
				b.Git(strings.Fields(command)...)
			}
			trace := need(b.drill.Trace(t.Context(), []byte("two.sh:1: wrong")))(t)
			if need(b.drill.Localize(t.Context(), trace))(t) {
				t.Error("the second failure was recorded without a task")
			}
			if tc.startByHand && need(b.drill.Start(t.Context(), StartRequest{}))(t).Resumed {
				t.Error("start resumed the finished task")
			}
			b.writeSecondTest()
			b.Write(testrepo.Files{"two.sh": "echo right\n"})
			if !tc.startByHand {
				_, _ = b.drill.Record(t.Context(), RecordRequest{Kind: ledger.KindEdge, Text: "two"}) // it must not reach the first task
			}
			if plan := need(b.drill.PlanProof(t.Context(), ProveRequest{}))(t); plan.Cmd == firstCommand {
				t.Error("the first bug's command is proposed")
			}
			b.prove("sh tests/all.sh two")
			if status := b.status(b.drill); status.Task == b.first.ID || status.Title() != status.Task {
				t.Errorf("task %s is called %q", status.Task, status.Title())
			}
			b.Commit("Make two answer right")
			pr := need(b.drill.PreviewPR(t.Context(), PRRequest{}))(t)
			if pr.Title != "Make two answer right" || b.status(b.drill).Title() != pr.Title || strings.Contains(pr.Body, "one.sh") {
				t.Errorf("the PR is:\n%s", pr.Body)
			}
			b.firstIsUntouched()
		})
	}
}

func TestAFailingTestOnAFinishedFixIsANewBug(t *testing.T) {
	t.Parallel()
	b := afterFirstBug(t, "fix/one")
	if _, err := b.drill.Record(t.Context(), RecordRequest{Kind: ledger.KindLocate, Text: "two"}); err == nil {
		t.Error("the finished task took a finding")
	}
	b.writeSecondTest()
	need(b.drill.Run(t.Context(), RunRequest{Gate: GateRed, Cmd: "sh tests/all.sh two"}))(t)
	if status := b.status(b.drill); status.Task != "fix-one-2" || !status.Gate(GateRed).OK {
		t.Errorf("task %s has %+v", status.Task, status.Gate(GateRed))
	}
	b.firstIsUntouched()
}

func TestMoreWorkOnTheSameChangeResumesItsTask(t *testing.T) {
	t.Parallel()
	for _, branch := range []string{"fix/one", ""} {
		b := afterFirstBug(t, branch)
		b.Write(testrepo.Files{"one.sh": "printf 'right\\n'\n"})
		b.prove(firstCommand)
		if status := b.status(b.drill); status.Task != b.first.ID || status.Finished {
			t.Errorf("on %q: task %s, finished %v", branch, status.Task, status.Finished)
		}
	}
}

func TestAFinishedTaskIsShownAsItStood(t *testing.T) {
	t.Parallel()
	b := afterFirstBug(t, "fix/one")
	need(b.drill.SetTitle(t.Context(), "One"))(t)
	b.Git("checkout", "-q", "main")
	b.Git("branch", "-qD", "fix/one")
	b.Git("reflog", "expire", "--expire=now", "--all")
	b.Git("gc", "-q", "--prune=now")
	screen := b.drill.Showing(b.first.ID, true)
	if status := b.status(screen); !status.Ready || !status.AsItStood || status.Head != b.first.FinishedAt || status.Title() != "One" {
		t.Errorf("%q at %s lacks %v: %s", status.Title(), status.Head, status.Missing, status.Next)
	}
	if sheet := need(screen.ReviewSheet(t.Context(), ReviewSheetRequest{}))(t); len(sheet.Files) != 2 {
		t.Errorf("the diff has %d files", len(sheet.Files))
	}
	if _, err := screen.RecordVerdict(t.Context(), VerdictRequest{Verdict: ledger.Pass, Summary: "Again."}); err == nil {
		t.Error("a verdict was recorded on code that is not checked out")
	}
	if need(b.drill.Gate(t.Context()))(t).Ready {
		t.Error("gate does not answer for the code that is here now")
	}
	if all := need(b.drill.Tasks(t.Context()))(t); all[0].Progress() != "READY at "+b.first.FinishedAt[:7] {
		t.Errorf("the list says %q", all[0].Progress())
	}
}

func TestACommitTakesTheChosenFilesAndWarns(t *testing.T) {
	t.Parallel()
	b := afterFirstBug(t, "")
	b.writeSecondTest()
	b.Write(testrepo.Files{"two.sh": "echo right\n"})
	b.prove("sh tests/all.sh two")
	b.Write(testrepo.Files{"[t]wo.sh": "echo unproven\n"})
	b.Git("add", "two.sh")
	plan := need(b.drill.PlanCommit(t.Context()))(t)
	if !plan.Branch.IsBase || plan.Message != "" || !strings.Contains(plan.AmendRisk, "belongs to the base") {
		t.Errorf("the plan is %+v", plan)
	}
	if warnings := plan.Warnings(CommitChoice{Files: []string{"two.sh", "tests/all.sh"}}); len(warnings) > 0 {
		t.Errorf("leaving out an unproven file gives %q", warnings)
	}
	need(b.drill.Start(t.Context(), StartRequest{Task: plan.Task, Branch: plan.Branch.Name("panic: runtime error: Two is wrong")}))(t)
	commit := func(choice CommitChoice) {
		cmd := exec.Command("sh", "-c", plan.Line(choice))
		cmd.Dir = b.Dir
		need(cmd.Output())(t)
		plan = need(b.drill.PlanCommit(t.Context()))(t)
	}
	partial := CommitChoice{Files: []string{"[t]wo.sh", "tests/all.sh"}, Message: "Test two\n\nIt was wrong."}
	if warnings := plan.Warnings(partial); len(warnings) != 1 || !strings.Contains(warnings[0], "ran with two.sh") {
		t.Errorf("leaving out the fix gives %q", warnings)
	}
	commit(partial)
	if !slices.Equal(plan.Files, []string{"two.sh"}) || plan.AmendRisk != "" || plan.Branch.Instead != "" {
		t.Errorf("the next plan is %+v", plan)
	}
	commit(CommitChoice{Files: plan.Files, Message: "Fix two", Amend: true})
	if log := b.Git("log", "--format=%D: %B", "main.."); strings.TrimSpace(log) != "HEAD -> fix/two-is-wrong: Fix two\n\nIt was wrong." {
		t.Errorf("the log is %q", log)
	}
	b.Git("update-ref", "refs/remotes/origin/two", "HEAD")
	if risk := need(b.drill.PlanCommit(t.Context()))(t).AmendRisk; !strings.Contains(risk, "pushed to origin/two") {
		t.Errorf("amending a pushed commit gives %q", risk)
	}
}
