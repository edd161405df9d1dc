package outcome

import (
	"strings"
	"testing"
)

func TestALogSaysWhyARunnerWroteNoResults(t *testing.T) {
	for log, want := range map[string]Kind{
		"[ERROR] There was an error in the forked process\n[ERROR] Java heap space":   Crashed,
		"PHP Fatal error:  Allowed memory size of 134217728 bytes exhausted":          Crashed,
		"[ERROR] There was an error in the forked process\n[ERROR] No such provider":  "",
		"[ERROR] /shop/src/test/java/CartTest.java:[3,1] cannot find symbol":          BuildError,
		"[ERROR] Failed to execute goal on project x: Could not resolve dependencies": NotRun,
	} {
		if got, _ := DiagnoseLog(strings.NewReader(log)); got != want {
			t.Errorf("%q: got %q, want %q", log, got, want)
		}
	}
}
