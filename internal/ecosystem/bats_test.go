package ecosystem

import (
	"os"
	"os/exec"
	"strings"
	"testing"

	"github.com/drill-tui/drill-tui/internal/invocation"
	"github.com/drill-tui/drill-tui/internal/testrepo"
)

func TestBatsRunsOnlyTheSelectedTest(t *testing.T) {
	testrepo.Need(t, "bats")
	const (
		file  = "test/a.bats"
		old   = "@test \"costs\" {\n  false\n}\n"
		added = "@test \"costs \\$5 (it's \\\"a.*\\\") [x]\" {\n  true\n}\n"
		shown = `costs $5 (it's "a.*") [x]`
	)
	repo := testrepo.New(t, nil)
	repo.Write(testrepo.Files{file: old + added})
	for how, run := range map[string][]invocation.Invocation{
		"as the changed one":      GuessTests(os.DirFS(repo.Dir), []string{file}, func(string) string { return old }),
		"by the name it is shown": TestsInFile(os.DirFS(repo.Dir), file, shown),
	} {
		cmd := exec.Command("bash", "-c", invocation.ShellLine(run))
		cmd.Dir = repo.Dir
		out, err := cmd.CombinedOutput()
		if err != nil || !strings.HasSuffix(string(out), "1..1\nok 1 "+shown+"\n") {
			t.Errorf("%s: %s: %v\n%s", how, cmd, err, out)
		}
	}
}
