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

func TestWindowsGetsUTF16AndIsAskedForUTF8(t *testing.T) {
	bin := t.TempDir()
	t.Setenv("PATH", bin+":"+os.Getenv("PATH"))
	for _, variable := range []string{"TMUX", "DISPLAY", "WAYLAND_DISPLAY", "TERM_PROGRAM"} {
		t.Setenv(variable, "")
	}
	t.Setenv("WSL_DISTRO_NAME", "Debian")
	for name, script := range map[string]string{"clip.exe": `cat > "$0.got"`, "powershell.exe": `case "$3" in *UTF8*) printf é;; esac`} {
		if err := os.WriteFile(filepath.Join(bin, name), []byte("#!/bin/sh\n"+script), 0o755); err != nil {
			t.Fatal(err)
		}
	}
	copied := Copy(t.Context(), "é✓")
	if got, _ := os.ReadFile(filepath.Join(bin, "clip.exe.got")); !copied || string(got) != "\xe9\x00\x13\x27" {
		t.Errorf("copied %t, and clip.exe got %q", copied, got)
	}
	if got, err := Paste(t.Context()); err != nil || string(got) != "é" {
		t.Errorf("pasted %q, %v", got, err)
	}
}
