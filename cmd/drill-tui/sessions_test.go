package main

import (
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/drill-tui/drill-tui/cmd/drill-tui/internal/demo"
	"github.com/drill-tui/drill-tui/internal/testrepo"
)

// TestTheDocsSessions runs each console block in the demo's project. What a block shows below a command must be in that
// command's output, and the drill must end ready. The demo's own edits stand in for the editor, one for each file.
func TestTheDocsSessions(t *testing.T) {
	testrepo.Long(t)
	t.Parallel()
	for _, page := range []string{"README.md", "docs/drill.md"} {
		t.Run(page, func(t *testing.T) {
			t.Parallel()
			text, _ := os.ReadFile(filepath.Join("../..", page))
			session := regexp.MustCompile("(?s)```console\n(.*?)\n```").FindSubmatch(text)
			project, err := demo.Create(t.Context(), filepath.Join(t.TempDir(), "shop"))
			if err != nil || session == nil {
				t.Fatalf("no session, or %v", err)
			}
			output := ""
			for line := range strings.SplitSeq(string(session[1])+"\n$ drill-tui gate\n READY (4 of 4", "\n") {
				if command, typed := strings.CutPrefix(line, "$ "); typed {
					output = typeInto(t, project, command)
				} else if !strings.Contains(output, line) {
					t.Fatalf("no %q in:\n%s", line, output)
				}
			}
		})
	}
}

func typeInto(t *testing.T, project *demo.Project, command string) string {
	if files, edits := strings.CutPrefix(command, "$EDITOR "); edits {
		editOf := map[string]func() error{"cart/empty_test.go": project.WriteTest, "cart/total.go": project.ApplyFix}
		for file := range strings.FieldsSeq(files) {
			if err := editOf[file](); err != nil {
				t.Fatal(err)
			}
		}
		return ""
	}
	cmd := exec.Command("sh", "-c", command)
	cmd.Dir = project.Dir
	output, err := cmd.CombinedOutput()
	if err != nil && !strings.Contains(command, "--arm base") {
		t.Fatalf("%s: %v\n%s", command, err, output)
	}
	return string(output)
}
