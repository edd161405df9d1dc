package editor

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
)

// fakeEditors installs programs that print each of their arguments in brackets. They are on PATH and in HOME.
func fakeEditors(t *testing.T) {
	dir := filepath.Join(t.TempDir(), "my tools")
	if err := os.Mkdir(dir, 0o755); err != nil {
		t.Fatal(err)
	}
	for _, name := range []string{"ed", "code", "nano"} {
		if err := os.WriteFile(filepath.Join(dir, name), []byte("#!/bin/sh\nprintf '[%s]' \"$@\"\n"), 0o755); err != nil {
			t.Fatal(err)
		}
	}
	t.Setenv("PATH", dir+":"+os.Getenv("PATH"))
	t.Setenv("HOME", dir)
	t.Setenv("VISUAL", "")
	t.Setenv("EDITOR", "nano")
	t.Setenv("WORD", "expanded")
}

// received runs the editor's line in a real shell, and returns what the editor got.
func received(t *testing.T, template, path string) string {
	t.Helper()
	line, err := Line(template, path, 7)
	if err != nil {
		t.Fatal(err)
	}
	cmd := exec.Command("sh", "-c", line)
	cmd.Dir = t.TempDir()
	out, err := cmd.CombinedOutput()
	if err != nil {
		t.Errorf("%s: %v", line, err)
	}
	if created, _ := os.ReadDir(cmd.Dir); len(created) > 0 {
		t.Errorf("%s ran a part of the name", line)
	}
	return string(out)
}

func TestANameReachesTheEditorAsOneWord(t *testing.T) {
	fakeEditors(t)
	names := []string{"/plain.go", "/a $(touch RAN) `touch RAN`; touch RAN", `/it's "$WORD" \ * {file} {line} \`, "/two\nlines\t\xff'"}
	for template, want := range map[string]string{
		"":                                   "[+7][NAME]",
		"ed -t":                              "[-t][+7][NAME]",
		`"$HOME/code"`:                       "[--wait][--goto][NAME:7]",
		"ed {file}:{line}":                   "[NAME:7]",
		"ed '{file}:{line}'":                 "[NAME:7]",
		`ed "{file}:{line}"`:                 "[NAME:7]",
		`ed --open='{file}' "$WORD={file}"`:  "[--open=NAME][expanded=NAME]",
		`~/ed $WORD '$WORD' {file}`:          "[expanded][$WORD][NAME]",
		`file={file}; ed "${file}"`:          "[NAME]",
		`ed "$(printf %s '{file}')"`:         "[NAME]",
		"ed \"`printf %s {file}`\"":          "[NAME]",
		`sh -c 'ed +{line} {file}'`:          "[+7][NAME]",
		`sh -c "ed '{file}' \"{file}\""`:     "[NAME][NAME]",
		`sh -c 'ed "$1"' sh {file} # remark`: "[NAME]",
	} {
		for _, name := range names {
			want := strings.ReplaceAll(want, "NAME", name)
			if got := received(t, template, name); got != want {
				t.Errorf("%s gave %q, want %q", template, got, want)
			}
		}
	}
}

func TestANameIsNeverAnOption(t *testing.T) {
	fakeEditors(t)
	for _, name := range []string{"-c", "+!touch RAN"} {
		if got := received(t, "ed '{file}'", name); got != "[./"+name+"]" {
			t.Errorf("%s arrived as %s", name, got)
		}
	}
}

func TestATemplateThatCannotProtectTheNameIsRefused(t *testing.T) {
	for template, want := range map[string]string{
		"ed '{file}":             "without closing quote",
		`ed \{file}`:             "ordinary word",
		`ed "${OTHER:-{file}}"`:  "ordinary word",
		"ed <<END\n{file}\nEND":  "ordinary word",
		"sh -c 'ed `ls {file}`'": "ordinary word",
	} {
		if line, err := Line(template, "/a.go", 1); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q gave %q, %v", template, line, err)
		}
	}
}
