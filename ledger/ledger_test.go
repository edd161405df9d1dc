package ledger

import (
	"bytes"
	"errors"
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"
	"pgregory.net/rapid"
)

func TestMain(m *testing.M) {
	_, _ = flag.Set("rapid.seed", "1"), flag.Set("rapid.nofailfile", "true")
	m.Run()
}

type fataler interface {
	Helper()
	Fatal(...any)
}

func must(t fataler, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func taskIn(t fataler, dir string) *Task {
	task, err := Find(dir, dir, ".drill").Task("t1")
	must(t, err)
	must(t, task.prepare())
	return task
}

func taskWith(t *testing.T, content string) *Task {
	task := taskIn(t, t.TempDir())
	must(t, os.WriteFile(task.File(), []byte(content), 0o644))
	return task
}

func notesOf(t fataler, task *Task) []string {
	records, err := task.Records()
	must(t, err)
	var notes []string
	for _, record := range records {
		notes = append(notes, record.Text)
	}
	return notes
}

func note(text string) Record { return Record{Kind: KindNote, Text: text} }

func TestAnyTruncationThenAnAppendLosesNoCompleteRecord(t *testing.T) {
	dir := t.TempDir()
	rapid.Check(t, func(t *rapid.T) {
		must(t, os.RemoveAll(filepath.Join(dir, ".drill")))
		task := taskIn(t, dir)
		texts := rapid.SliceOfN(rapid.String(), 1, 5).Draw(t, "texts")
		var records []Record
		for _, text := range texts {
			records = append(records, note(text))
		}
		must(t, task.Append(records...))
		whole, err := os.ReadFile(task.File())
		must(t, err)
		cut := rapid.IntRange(0, len(whole)).Draw(t, "cut")
		must(t, os.Truncate(task.File(), int64(cut)))
		must(t, task.Append(note("after")))

		complete := strings.Count(string(whole[:min(cut+1, len(whole))]), "\n")
		if got, want := notesOf(t, taskIn(t, dir)), slices.Concat(texts[:complete], []string{"after"}); !slices.Equal(got, want) {
			t.Fatalf("got %q, want %q", got, want)
		}
		if after, _ := task.Records(); len(Breaks(after)) > 0 {
			t.Fatal("the repair broke the chain")
		}
	})
}

func TestATornTailIsKeptAsAnArtifact(t *testing.T) {
	task := taskWith(t, `{"kind":"note"}`+"\n"+`{"kind":"no`)
	must(t, task.Append(note("after")))
	kept, _ := filepath.Glob(filepath.Join(task.ArtifactsDir(), "torn-*"))
	if len(kept) != 1 {
		t.Fatalf("artifacts: %v", kept)
	}
	if data, _ := os.ReadFile(kept[0]); string(data) != `{"kind":"no` {
		t.Errorf("kept %q", data)
	}
}

func TestACorruptLineIsNamedAndNothingIsWritten(t *testing.T) {
	for content, line := range map[string]int{
		"{}\n\n{oops\n{}\n{again\n":            3,
		"\xff\xfe{\x00}\x00\n\x00":             1,
		strings.Repeat("[", 1<<20) + "\n":      1,
		strings.Repeat("{}\n", 5000) + "x\n{}": 5001,
	} {
		task := taskWith(t, content)
		corrupt, ok := errors.AsType[*CorruptError](task.Append(note("x")))
		if after, _ := os.ReadFile(task.File()); !ok || corrupt.Line != line || string(after) != content {
			t.Errorf("%.20q: got %v", content, corrupt)
		}
	}
}

func TestLinesAreReadAsJavaScriptReadsThem(t *testing.T) {
	for line, want := range map[string]Record{
		"\ufeff {\"exit\":0.0}\r":            {Exit: new(0)},
		`{"exit":"1"}`:                       {},
		`{"exit":1.5}`:                       {},
		`{"exit":1,"exit":null}`:             {},
		`{"Kind":"test"}`:                    {},
		`{"blockers":"0"}`:                   {Blockers: new(-1)},
		`{"text":7,"note":0,"sha256":false}`: {Text: "7"},
		`{"files":"a.go","symbols":[]}`:      {Symbols: []string{}},
		`{"tests":3,"waiver":"x"}`:           {},
		`null`:                               {},
		`[{"kind":"test"}]`:                  {},
	} {
		records, err := taskWith(t, line).Records()
		must(t, err)
		if diff := cmp.Diff([]Record{want}, records, cmpopts.IgnoreUnexported(Record{})); diff != "" {
			t.Errorf("%s: %s", line, diff)
		}
	}
}

// fill gives every field a value, so that one which the decoder forgets is noticed.
func fill(value reflect.Value) {
	switch value.Kind() {
	case reflect.String:
		value.SetString("é <&> \u2028 \\u2028")
	case reflect.Int, reflect.Int64:
		value.SetInt(1)
	case reflect.Bool:
		value.SetBool(true)
	case reflect.Pointer:
		value.Set(reflect.New(value.Type().Elem()))
		fill(value.Elem())
	case reflect.Slice:
		value.Set(reflect.MakeSlice(value.Type(), 1, 1))
		fill(value.Index(0))
	case reflect.Map:
		item := reflect.New(value.Type().Elem()).Elem()
		fill(item)
		value.Set(reflect.MakeMap(value.Type()))
		value.SetMapIndex(reflect.ValueOf("key"), item)
	case reflect.Struct:
		for i := range value.NumField() {
			if value.Field(i).CanSet() {
				fill(value.Field(i))
			}
		}
	}
}

func TestEveryFieldSurvivesARoundTrip(t *testing.T) {
	var want Record
	fill(reflect.ValueOf(&want).Elem())
	want.Kind, want.Stage, want.Arm, want.Verdict, want.Task = KindTest, StagePatch, ArmFix, Pass, "t1"
	task := taskWith(t, "")
	must(t, task.Append(note("first"), want))
	records, err := task.Records()
	must(t, err)
	if diff := cmp.Diff(want, records[1], cmpopts.IgnoreUnexported(Record{}), cmpopts.IgnoreFields(Record{}, "TS", "Prev")); diff != "" {
		t.Error(diff)
	}
	if raw := records[1].Raw(); !strings.HasPrefix(raw, `{"v":1,"ts":"`) || !strings.Contains(raw, "é <&> \u2028 \\\\u2028") {
		t.Errorf("not as the plugin writes: %s", raw)
	}
}

func TestFollowingSeesAppendsAndEditsOfTheSameLength(t *testing.T) {
	task := taskWith(t, "")
	must(t, task.Append(note("one")))
	must(t, task.Append(note("two")))
	data, _ := os.ReadFile(task.File())
	must(t, os.WriteFile(task.File(), []byte(strings.Replace(string(data), "one", "eno", 1)), 0o644))
	records, _ := task.Records()
	if !slices.Equal(notesOf(t, task), []string{"eno", "two"}) || !slices.Equal(Breaks(records), []int{1}) {
		t.Errorf("notes %q, breaks %v", notesOf(t, task), Breaks(records))
	}
}

func TestAFollowerReadsWhatANewReaderDoes(t *testing.T) {
	dir := t.TempDir()
	rapid.Check(t, func(t *rapid.T) {
		follower := taskIn(t, dir)
		must(t, os.RemoveAll(follower.File()))
		var content []byte
		for range 8 {
			switch rapid.SampledFrom([]string{"append", "append", "edit", "cut"}).Draw(t, "change") {
			case "append":
				length := rapid.SampledFrom([]int{1, 70_000}).Draw(t, "length") // one is longer than a block of the comparison
				content = content[:bytes.LastIndexByte(content, '\n')+1]
				content = fmt.Appendf(content, "{\"text\":\"%sa\"}\n", strings.Repeat("-", length))
			case "edit":
				content = bytes.Replace(content, []byte("a"), []byte("b"), 1)
			case "cut":
				content = content[:rapid.IntRange(0, len(content)).Draw(t, "size")]
			}
			must(t, os.WriteFile(follower.File(), content, 0o644))
			if !slices.Equal(notesOf(t, follower), notesOf(t, taskIn(t, dir))) {
				t.Fatal("the follower has other records than the file")
			}
		}
	})
}

func TestLineEndingsDoNotBreakTheChain(t *testing.T) {
	task := taskWith(t, "")
	must(t, task.Append(note("one"), note("two")))
	data, _ := os.ReadFile(task.File())
	records, err := taskWith(t, "\ufeff"+strings.ReplaceAll(string(data), "\n", " \r\n\r\n")).Records()
	if err != nil || len(records) != 2 || len(Breaks(records)) != 0 {
		t.Errorf("%d records, breaks %v, %v", len(records), Breaks(records), err)
	}
}

func TestConcurrentWritersKeepOneChain(t *testing.T) {
	dir := t.TempDir()
	var writers sync.WaitGroup
	for i := range 16 {
		task := taskIn(t, dir)
		writers.Go(func() {
			if err := task.Append(note(fmt.Sprint(i))); err != nil {
				t.Error(err)
			}
		})
	}
	writers.Wait()
	if records, _ := taskIn(t, dir).Records(); len(records) != 16 || len(Breaks(records)) != 0 {
		t.Errorf("%d records, breaks %v", len(records), Breaks(records))
	}
}

func TestLogsAreFoundOnlyInTheTask(t *testing.T) {
	task := taskWith(t, "")
	log, err := task.CreateLog("größe/x", ArmBase)
	must(t, err)
	must(t, log.Close())
	must(t, os.Symlink(task.File(), filepath.Join(task.LogsDir(), "link.log")))
	if got := task.FindLog(&Record{Log: `C:\old\` + filepath.Base(log.Name())}); got != log.Name() {
		t.Errorf("moved log: got %q", got)
	}
	for _, cited := range []string{task.File(), "../ledger.jsonl", "link.log", ".."} {
		if got := task.FindLog(&Record{Log: cited}); got != "" {
			t.Errorf("%s led to %s", cited, got)
		}
	}
}

func TestSlugIsAlwaysAnIdOrEmpty(t *testing.T) {
	if got := Slug("fix/empty cart..now"); got != "fix-empty-cart-now" {
		t.Errorf("got %q", got)
	}
	rapid.Check(t, func(t *rapid.T) {
		if slug := Slug(rapid.String().Draw(t, "branch")); slug != "" {
			must(t, CheckID(slug+"-99"))
		}
	})
}

func TestEditingARareFieldLeavesACopyOfTheRecordAlone(t *testing.T) {
	var record Record
	record.EditRare().Title = "first"
	copied := record
	record.EditRare().Resolves = []int{1}
	if record.Title() != "first" || len(record.Resolves()) != 1 || copied.Resolves() != nil || new(Record).Title() != "" {
		t.Errorf("got %+v, and %+v in the copy", record.Rare, copied.Rare)
	}
}

func TestALongLedgerIsNotHeldTwice(t *testing.T) {
	const run = `{"kind":"test","tests":{"passed":1},"invocations":[{"line":"make"}]}` + "\n"
	task := taskWith(t, strings.Repeat(run, 5000))
	before, err := task.Records()
	must(t, err)
	if before[0].Tests != before[1].Tests || &before[0].Invocations[0] != &before[1].Invocations[0] {
		t.Error("equal values were decoded twice")
	}
	must(t, task.Append(slices.Repeat([]Record{note("more")}, 50)...))
	if after, _ := task.Records(); len(after) != 5050 || &after[0] != &before[0] {
		t.Errorf("the %d records were copied for an append", len(after))
	}
}
