package clipboard

import (
	"os"
	"path/filepath"
	"testing"
)

func TestCopyFallsBackToTheNextProgram(t *testing.T) {
	bin := t.TempDir()
	t.Setenv("PATH", bin)
	t.Setenv("TMUX", "set")
	t.Setenv("DISPLAY", "set")
	if Copy(t.Context(), "text") {
		t.Fatal("copied with no program installed")
	}
	for name, script := range map[string]string{"tmux": "exit 1", "xsel": `read -r line; echo "$line" > "$0.got"`} {
		if err := os.WriteFile(filepath.Join(bin, name), []byte("#!/bin/sh\n"+script), 0o755); err != nil {
			t.Fatal(err)
		}
	}
	copied := Copy(t.Context(), "text")
	if got, _ := os.ReadFile(filepath.Join(bin, "xsel.got")); !copied || string(got) != "text\n" {
		t.Errorf("copied %t, and xsel got %q", copied, got)
	}
}
