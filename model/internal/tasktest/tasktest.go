// Package tasktest gives a test a real repository with a tiny project, its workspace, a task and a trial runner.
//
//	func TestMain(m *testing.M) { tasktest.Main(m) }
//
//	p := tasktest.Started(t, nil)
//	p.AddTest()
//	p.Fix()
//	current := p.Task()
//	result, err := p.Trials(current).InPlace(t.Context(), tasktest.Step(trial.Green, tasktest.Command))
//
// It imports workspace, task, trial and evidence. To test one of those, or a package that they import, put the test in
// a package whose name ends in _test.
package tasktest

import (
	"fmt"
	"maps"
	"strings"
	"sync"
	"sync/atomic"
	"testing"

	"github.com/drill-tui/drill-tui/internal/invocation"
	"github.com/drill-tui/drill-tui/internal/testrepo"
	"github.com/drill-tui/drill-tui/ledger"
	"github.com/drill-tui/drill-tui/model/internal/evidence"
	"github.com/drill-tui/drill-tui/model/internal/task"
	"github.com/drill-tui/drill-tui/model/internal/trial"
	"github.com/drill-tui/drill-tui/model/internal/workspace"
)

// The project has one shell function, last, which gives the last index of a list. It is wrong for an empty list.
const (
	CodeFile = "list.sh"
	TestFile = "tests/list.sh"
	// Command runs the tests, which print TAP.
	Command = "sh " + TestFile
	// OldTest passes on main. NewTest is the one that AddTest adds and Fix makes pass.
	OldTest = "three"
	NewTest = "empty"
	// Branch is checked out, and gives the task its id.
	Branch = "fix"

	BuggyCode = "last() { echo $(($1 - 1)); }\n"
	FixedCode = "last() { echo $(($1 > 0 ? $1 - 1 : 0)); }\n"
)

const scriptStart = `. ./list.sh
count=0
failed=0
check() {
  count=$((count + 1))
  if [ "$2" = "$3" ]; then echo "ok $count - $1"; else echo "not ok $count - $1"; echo "# got $2, want $3"; failed=1; fi
}
echo 'TAP version 13'
check three "$(last 3)" 2
`

// Script is a test file with OldTest and more lines. A line that adds a test is: check NAME GOT WANT.
func Script(lines ...string) string {
	script := scriptStart
	for _, line := range lines {
		script += line + "\n"
	}
	return script + "echo \"1..$count\"\nexit $failed\n"
}

// Main is the TestMain of a package that uses this one. It cuts the tests off from the user's settings.
func Main(m *testing.M) {
	defer testrepo.Isolate()()
	m.Run()
}

// Project is a repository and its open workspace. A test may change the workspace's Config and Options.
type Project struct {
	*testrepo.Repo
	Workspace *workspace.Workspace

	t       testing.TB
	mutex   sync.Mutex
	notices []string
}

// New commits the buggy project and the extra files on main, and checks out Branch. There is no task yet.
func New(t testing.TB, extra testrepo.Files) *Project {
	t.Helper()
	files := testrepo.Files{CodeFile: BuggyCode, TestFile: Script()}
	maps.Copy(files, extra)
	repo := testrepo.New(t, files)
	repo.Git("checkout", "-qb", Branch)
	return Open(t, repo)
}

// Started is New with a started task.
func Started(t testing.TB, extra testrepo.Files) *Project {
	t.Helper()
	p := New(t, extra)
	p.Start(task.StartRequest{})
	return p
}

// Open opens the workspace of any repository, with a cache of its own, until the test ends.
func Open(t testing.TB, repo *testrepo.Repo) *Project {
	t.Helper()
	p := &Project{Repo: repo, t: t}
	w, err := workspace.Open(t.Context(), workspace.Options{Dir: repo.Dir, Notify: p.addNotice})
	p.Must(err)
	w.Config.CacheDir = t.TempDir()
	t.Cleanup(func() { _ = w.Close() })
	p.Workspace = w
	return p
}

// Must ends the test if there is an error.
func (p *Project) Must(err error) {
	p.t.Helper()
	if err != nil {
		p.t.Fatal(err)
	}
}

func (p *Project) addNotice(message string) {
	p.mutex.Lock()
	defer p.mutex.Unlock()
	p.notices = append(p.notices, message)
}

// Notices is what the user has been told so far, one message on each line.
func (p *Project) Notices() string {
	p.mutex.Lock()
	defer p.mutex.Unlock()
	return strings.Join(p.notices, "\n")
}

// AddTest writes NewTest into the working tree.
func (p *Project) AddTest() {
	p.t.Helper()
	p.Write(testrepo.Files{TestFile: Script(`check empty "$(last 0)" 0`)})
}

// Fix writes the fix into the working tree.
func (p *Project) Fix() {
	p.t.Helper()
	p.Write(testrepo.Files{CodeFile: FixedCode})
}

// Start starts or resumes a task, makes it the active one, and returns it.
func (p *Project) Start(request task.StartRequest) *task.Task {
	p.t.Helper()
	started, err := task.Plan(p.t.Context(), p.Workspace, request)
	p.Must(err)
	p.t.Cleanup(started.Close)
	p.Must(evidence.AppendStart(p.t.Context(), started))
	return started
}

// Task reads the task that new evidence belongs to, as it is now. It is a draft if none was started.
func (p *Project) Task() *task.Task {
	p.t.Helper()
	current, err := task.CurrentOrDraft(p.t.Context(), p.Workspace)
	p.Must(err)
	p.t.Cleanup(current.Close)
	return current
}

var lastRunnerID atomic.Int64

// Trials returns a runner whose logs go into the folder of a started task.
func (p *Project) Trials(t *task.Task) *trial.Runner {
	return &trial.Runner{
		ID: fmt.Sprint("job-", lastRunnerID.Add(1)), Root: t.Root, Repo: t.Repo, Config: t.Config(), Files: evidence.Files{Folder: t.Folder},
		Snapshot: t.Snapshot, Notify: t.Workspace.Notify,
	}
}

// Step is a step that runs one shell line.
func Step(purpose trial.Purpose, cmd string) trial.Step {
	return trial.Step{Purpose: purpose, Cmd: cmd, Invocations: invocation.For(cmd, nil)}
}

// Record runs a shell line in the working tree, appends its record to the started task, and returns the record as stored.
func (p *Project) Record(purpose trial.Purpose, cmd string) *ledger.Record {
	p.t.Helper()
	current := p.Task()
	result, err := p.Trials(current).InPlace(p.t.Context(), Step(purpose, cmd))
	p.Must(err)
	p.Must(evidence.Append(p.t.Context(), current, evidence.RecordOf(result)))
	return &current.Records[len(current.Records)-1]
}

// RecordRedAndGreen adds the test, records red, makes the fix and records green. It commits nothing.
func (p *Project) RecordRedAndGreen() {
	p.t.Helper()
	p.AddTest()
	p.Record(trial.Red, Command)
	p.Fix()
	p.Record(trial.Green, Command)
}
