package diff

import (
	"fmt"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
)

const query = `--- old/q.sql	2026-01-01 10:00:00 +0000
+++ new/q.sql	2026-01-02 10:00:00 +0000
@@ -7,3 +7,3 @@ CREATE VIEW v
--- a comment
+++ a sum

 end
\ No newline at end of file
`

func TestLinesAreNumberedOnBothSides(t *testing.T) {
	want := []File{{Path: "q.sql", OldPath: "q.sql", Status: Modified, Hunks: []Hunk{{
		OldStart: 7, OldLines: 3, NewStart: 7, NewLines: 3, Section: "CREATE VIEW v",
		Lines: []Line{
			{Op: Remove, Text: "-- a comment", Old: 7},
			{Op: Add, Text: "++ a sum", New: 7},
			{Op: Context, Old: 8, New: 8},
			{Op: Context, Text: "end", Old: 9, New: 9, NoNewline: true},
		},
	}}}}
	for name, text := range map[string]string{
		"plain":           query,
		"saved with CRLF": strings.ReplaceAll(query, "\n", "\r\n"),
		"in a mail":       "Subject: mend it\n\n---\n q.sql | 2 +-\n\n" + query + "-- \n2.39.0\n",
	} {
		if delta := cmp.Diff(want, Parse(text)); delta != "" {
			t.Errorf("%s: %s", name, delta)
		}
	}
}

func outline(files []File) []string {
	var rows []string
	for _, f := range files {
		added, removed := f.Counts()
		rows = append(rows, fmt.Sprintf("%s %s>%s +%d -%d binary=%t", f.Status, f.OldPath, f.Path, added, removed, f.Binary))
	}
	return rows
}

func TestPlainAndDamagedDiffs(t *testing.T) {
	got := outline(Parse(`--- /dev/null
+++ b/new.c
@@ -0,0 +1 @@
+x
--- a/gone.c
+++ /dev/null
@@ -1 +0,0 @@
-x
Binary files one/logo.png and two/logo.png differ
--- src/main.c.orig
+++ src/main.c
@@ -1,90 +1,90 @@
+cut short
diff --git lib/bare.c lib/bare.c
--- lib/bare.c
+++ lib/bare.c
@@ -x +y @@
`))
	want := []string{
		"added new.c>new.c +1 -0 binary=false",
		"deleted gone.c>gone.c +0 -1 binary=false",
		"modified logo.png>logo.png +0 -0 binary=true",
		"modified src/main.c>src/main.c +1 -0 binary=false",
		"modified lib/bare.c>lib/bare.c +0 -0 binary=false",
	}
	if delta := cmp.Diff(want, got); delta != "" {
		t.Error(delta)
	}
}

// gitDiff returns what git prints for the step from one set of files to another.
func gitDiff(t *testing.T, before, after map[string]string, flags ...string) string {
	t.Helper()
	store := t.TempDir()
	git := func(dir string, args ...string) string {
		cmd := exec.Command("git", args...)
		cmd.Dir, cmd.Env = dir, append(os.Environ(), "GIT_DIR="+store, "GIT_WORK_TREE="+dir, "GIT_CONFIG_GLOBAL="+os.DevNull)
		out, err := cmd.Output()
		if err != nil {
			t.Fatalf("git %v: %v", args, err)
		}
		return string(out)
	}
	tree := func(files map[string]string) string {
		dir := t.TempDir()
		for name, content := range files {
			if err := os.WriteFile(filepath.Join(dir, name), []byte(content), 0o644); err != nil {
				t.Fatal(err)
			}
		}
		git(dir, "init")
		git(dir, "add", "-A")
		return strings.TrimSpace(git(dir, "write-tree"))
	}
	return git(store, slices.Concat([]string{"diff-tree", "-p", "-M"}, flags, []string{tree(before), tree(after)})...)
}

func TestEveryKindOfChangeFromGit(t *testing.T) {
	before := map[string]string{"a b": "1\n", "gone": "bye\n", "logo": "\x00a", "old name": "kept\nas it is\n", "q\"\t": "1\n"}
	after := map[string]string{"a b": "2\n", "empty": "", "logo": "\x00b", "né w": "kept\nas it is\n", "q\"\t": "1\n2\n"}
	want := []string{
		"modified a b>a b +1 -1 binary=false",
		"added empty>empty +0 -0 binary=false",
		"deleted gone>gone +0 -1 binary=false",
		"modified logo>logo +0 -0 binary=true",
		"renamed old name>né w +0 -0 binary=false",
		"modified q\"\t>q\"\t +1 -0 binary=false",
	}
	for _, flag := range []string{"-U3", "--binary", "--no-prefix", "--src-prefix=i/"} {
		if delta := cmp.Diff(want, outline(Parse(gitDiff(t, before, after, flag)))); delta != "" {
			t.Errorf("%s: %s", flag, delta)
		}
	}
}

func TestRevertingEveryHunkRestoresTheFile(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	pieces := []string{"a\n", "b\n", "c\r\n", "\n", "-- x\n", "++ y\n", "@@ -1 +1 @@\n", "\\ z\n", "diff --git a/x b/x\n", "tail"}
	content := func() (text string) {
		for range random.IntN(30) {
			text += pieces[random.IntN(len(pieces))]
		}
		return text
	}
	before := map[string]string{}
	after := map[string]string{}
	for i := range 200 {
		before[fmt.Sprint(i)], after[fmt.Sprint(i)] = content(), content()
	}
	for _, context := range []string{"-U0", "-U3"} {
		files := Parse(gitDiff(t, before, after, context))
		if len(files) < 190 {
			t.Fatalf("%s: only %d files", context, len(files))
		}
		for _, file := range files {
			got := after[file.Path]
			for _, hunk := range slices.Backward(file.Hunks) {
				var err error
				got, err = Revert(hunk, got)
				if err != nil {
					t.Fatalf("%s %s: %v", context, file.Path, err)
				}
			}
			if got != before[file.Path] {
				t.Errorf("%s %s: got %q, want %q", context, file.Path, got, before[file.Path])
			}
		}
	}
}

func TestRevertRefusesAnotherFile(t *testing.T) {
	if _, err := Revert(Parse(query)[0].Hunks[0], strings.Repeat("other\n", 20)); err == nil {
		t.Error("reverted a hunk in a file that does not have it")
	}
}

func FuzzParse(f *testing.F) {
	f.Add(query)
	f.Add("diff --git \"a/\\303\" b/x\nrename from \"\\\"\n")
	f.Add("diff --git ")
	f.Fuzz(func(t *testing.T, text string) {
		for _, file := range Parse(text) {
			for _, hunk := range file.Hunks {
				if len(hunk.Lines) > hunk.OldLines+hunk.NewLines {
					t.Errorf("%s has %d lines", hunk.header(), len(hunk.Lines))
				}
			}
		}
	})
}
