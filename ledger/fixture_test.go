package ledger

import (
	"bytes"
	"encoding/json"
	"os"
	"slices"
	"testing"
)

// testdata/v1 is a whole drill as the first release stored it. It is never regenerated: a later format gets a folder of its own.
func TestAVersion1DrillOpensWhole(t *testing.T) {
	dir := t.TempDir()
	must(t, os.CopyFS(dir+"/.drill", os.DirFS("testdata/v1")))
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
	}
	must(t, task.Append(note("continued")))
	if after, _ := task.Records(); len(after) != len(records)+1 || len(Breaks(after)) > 0 {
		t.Errorf("after an append: %d records, breaks %v", len(after), Breaks(after))
	}
}
