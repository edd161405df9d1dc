package advice

import (
	"strconv"
	"strings"

	"github.com/drill-tui/drill-tui/internal/shell"
)

// Action is an operation that advice can point to.
type Action string

// The actions. Where one takes Args, its row in the table below shows them.
const (
	Start           Action = "start"
	Resume          Action = "resume"
	StartForIssue   Action = "start-for-issue"
	SetBase         Action = "set-base"
	SetRepo         Action = "set-repo"
	Restore         Action = "restore"
	ListTasks       Action = "list-tasks"
	ListJobs        Action = "list-jobs"
	StopJob         Action = "stop-job"
	ListTodos       Action = "list-todos"
	ClearTodos      Action = "clear-todos"
	ReadFailure     Action = "read-failure"
	Locate          Action = "locate"
	Suspects        Action = "suspects"
	Blast           Action = "blast"
	Diff            Action = "diff"
	ListEdge        Action = "list-edge"
	Prove           Action = "prove"
	ProveCommand    Action = "prove-command"
	ProveByRate     Action = "prove-by-rate"
	RunSuite        Action = "run-suite"
	RunSuiteCommand Action = "run-suite-command"
	ProveNarrowed   Action = "prove-narrowed"
	UseBase         Action = "use-base"
	GiveCommand     Action = "give-command"
	CallTest        Action = "call-test"
	CallFix         Action = "call-fix"
	RaiseTimeout    Action = "raise-timeout"
	LintNewOnly     Action = "lint-new-only"
	RunRed          Action = "run-red"
	RunGreen        Action = "run-green"
	RunHygiene      Action = "run-hygiene"
	// Repeat makes a gate's last run again. Only the cockpit offers it, so it has no wording.
	Repeat       Action = "repeat"
	Commit       Action = "commit"
	RunReviewer  Action = "run-reviewer"
	GiveVerdict  Action = "give-verdict"
	WritePR      Action = "write-pr"
	RecordPRFile Action = "record-pr-file"
	ShowGates    Action = "show-gates"
	Waive        Action = "waive"
)

// wording is how an action is asked for. $1 and $2 stand for its Args.
type wording struct {
	command string
	// tool is "" for what only a person may do: an agent cannot vouch for itself.
	tool string
}

var wordings = map[Action]wording{
	Start:           {"drill-tui start", "drill_start"},
	Resume:          {"drill-tui start $1", "drill_start task=$1"},
	StartForIssue:   {"drill-tui start NAME --issue $1", "drill_start issue=$1"},
	SetBase:         {"drill-tui start --base REF", "drill_start base=REF"},
	SetRepo:         {"drill-tui start $1 --repo DIR", "drill_start task=$1 repo=DIR"},
	Restore:         {"drill-tui restore", "drill_restore"},
	ListTasks:       {"drill-tui tasks", ""},
	ListJobs:        {"drill-tui jobs list --all", "job_list"},
	StopJob:         {"drill-tui jobs kill $1", "job_kill job_id=$1"},
	ListTodos:       {"drill-tui todo", "drill_todo"},
	ClearTodos:      {"drill-tui todo clear", "drill_todo todos=[]"},
	ReadFailure:     {"drill-tui error", "drill_error"},
	Locate:          {"drill-tui locate SYMBOL", "drill_locate"},
	Suspects:        {"drill-tui suspects", "drill_suspects"},
	Blast:           {"drill-tui blast SYMBOL", "drill_blast"},
	Diff:            {"drill-tui diff", "drill_diff"},
	ListEdge:        {"drill-tui record edge --text CASE", "drill_record kind=edge"},
	Prove:           {"drill-tui prove", "drill_prove"},
	ProveCommand:    {"drill-tui prove -- CMD", "drill_prove cmd=CMD"},
	ProveNarrowed:   {"drill-tui prove --suite -- $1", "drill_prove suite=run cmd=$1"},
	ProveByRate:     {"drill-tui prove --intermittent --repeat $1", "drill_prove intermittent=true repeat=$1"},
	UseBase:         {"--base $1", "base=$1"},
	GiveCommand:     {"-- CMD", "cmd=CMD"},
	CallTest:        {"--test PATH", "drill_prove test=PATH"},
	CallFix:         {"--fix PATH", "drill_prove fix=PATH"},
	RaiseTimeout:    {"--timeout", "timeoutMs"},
	LintNewOnly:     {"--new-only", "drill_run newOnly=true"},
	RunSuite:        {"drill-tui suite", "drill_suite"},
	RunSuiteCommand: {"drill-tui suite -- $1", "drill_suite cmd=$1"},
	RunRed:          {"drill-tui run --arm base", "drill_run arm=base"},
	RunGreen:        {"drill-tui run --arm fix", "drill_run arm=fix"},
	RunHygiene:      {"drill-tui run --hygiene", "drill_run kind=hygiene"},
	Commit:          {"git commit", "`git commit`"},
	RunReviewer:     {"drill-tui review", "drill_review"},
	GiveVerdict:     {"drill-tui review --verdict PASS|FAIL", ""},
	WritePR:         {"drill-tui pr", "drill_pr"},
	RecordPRFile:    {"drill-tui record pr --body FILE", "drill_record kind=pr"},
	ShowGates:       {"drill-tui gate", "drill_gate"},
	Waive:           {"drill-tui waive $1 $2 --reason TEXT", ""},
}

func (reader Reader) wordStep(step Next) string {
	ways, known := wordings[step.Action]
	switch {
	case !known:
		return step.Why
	case reader == CommandLine:
		return step.Why + " with `" + fillIn(ways.command, step.Args) + "`"
	case ways.tool == "":
		return "ask a person to " + step.Why
	}
	return step.Why + " with " + fillIn(ways.tool, step.Args)
}

func fillIn(template string, args []string) string {
	var pairs []string
	for i, arg := range args {
		pairs = append(pairs, "$"+strconv.Itoa(i+1), shell.Quote(arg))
	}
	return strings.NewReplacer(pairs...).Replace(template)
}
