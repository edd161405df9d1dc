package ledger

import (
	"bytes"
	"encoding/json"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"github.com/drill-tui/drill-tui/internal/testcase"
)

// Each fixture is a whole drill as a release stored it, and is never regenerated. v1 is the first release's. v1-suite has
// what came after it: the suite, a bisection, a pasted failure and each run's list of tests.
func TestStoredDrillsOpenWhole(t *testing.T) {
	for _, fixture := range []string{"v1", "v1-suite"} {
		t.Run(fixture, func(t *testing.T) { opensWhole(t, "testdata/"+fixture) })
	}
}

func opensWhole(t *testing.T, fixture string) {
	dir := t.TempDir()
	must(t, os.CopyFS(dir+"/.drill", os.DirFS(fixture)))
	store := Find(dir, dir, ".drill")
	task, err := store.Task(store.ActiveTask())
	must(t, err)
	records, err := task.Records()
	must(t, err)
	for _, kind := range Kinds() {
		if !slices.ContainsFunc(records, func(record Record) bool { return record.Kind == kind }) {
			t.Errorf("no %s record was read", kind)
		}
	}
	for i := range records {
		record := &records[i]
		var again bytes.Buffer
		encoder := json.NewEncoder(&again)
		encoder.SetEscapeHTML(false)
		if must(t, encoder.Encode(record)); trim(again.String()) != record.Raw() {
			t.Errorf("line %d was not read whole:\n%s\n%s", record.Line(), record.Raw(), &again)
		}
		if log, _ := os.ReadFile(task.FindLog(record)); record.SHA256 != "" && (task.FindLog(record) == "" || DigestOf(log) != record.SHA256) {
			t.Errorf("line %d: its log is gone or differs", record.Line())
		}
		if record.Cases != nil {
			listOpensWhole(t, filepath.Join(task.ArtifactsDir(), record.Cases.Name), record.Cases.SHA256)
		}
	}
	must(t, task.Append(note("continued")))
	if after, _ := task.Records(); len(after) != len(records)+1 || len(Breaks(after)) > 0 {
		t.Errorf("after an append: %d records, breaks %v", len(after), Breaks(after))
	}
}

// listOpensWhole reads a list of tests and writes it again, which must give the same bytes.
func listOpensWhole(t *testing.T, path, digest string) {
	stored, err := os.ReadFile(path)
	must(t, err)
	var again bytes.Buffer
	writer := testcase.NewWriter(&again)
	must(t, testcase.Each(bytes.NewReader(stored), func(c testcase.Case) { must(t, writer.Write(c)) }))
	must(t, writer.Flush())
	if DigestOf(again.Bytes()) != digest {
		t.Errorf("%s was not read whole", path)
	}
}
