package needcgo

import (
	"os"
	"os/exec"
	"strings"
	"testing"
)

// Compiling the program a second time, without cgo, would take minutes; what a build would report follows from its imports.
func TestEveryUserOfCWaitsForThisPackage(t *testing.T) {
	const self = "github.com/drill-tui/drill-tui/internal/needcgo"
	withoutCgo := func(args ...string) string {
		cmd := exec.Command("go", args...)
		cmd.Env = append(os.Environ(), "CGO_ENABLED=0")
		out, _ := cmd.CombinedOutput()
		return string(out)
	}
	if out := withoutCgo("build", "."); !strings.Contains(out, "install_a_C_compiler") {
		t.Errorf("the build says %q", out)
	}
	users := 0
	for line := range strings.Lines(withoutCgo("list", "-e", "-f", "{{.ImportPath}} {{.Imports}}", "../../graph/...", "../syntaxtree")) {
		if strings.Contains(line, "go-sqlite3") || strings.Contains(line, "internal/syntaxtree [") {
			if users++; !strings.Contains(line, self) {
				t.Errorf("this does not import needcgo: %s", line)
			}
		}
	}
	if users == 0 {
		t.Error("no package that uses C was found")
	}
}
