// Package recorded gives typed views of ledger records. A record is a flat bag of fields that two programs write; what
// a combination of them means is said here, once.
package recorded

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/drill-tui/drill-tui/internal/phrase"
	"github.com/drill-tui/drill-tui/ledger"
)

// Latest returns the last record that is wanted, or nil.
func Latest(records []ledger.Record, wanted func(*ledger.Record) bool) *ledger.Record {
	for i := len(records) - 1; i >= 0; i-- {
		if wanted(&records[i]) {
			return &records[i]
		}
	}
	return nil
}

// First returns the first record that is wanted, or nil.
func First(records []ledger.Record, wanted func(*ledger.Record) bool) *ledger.Record {
	for i := range records {
		if wanted(&records[i]) {
			return &records[i]
		}
	}
	return nil
}

// The plugin marks a start record with StartText, and notes its workspace after WorkspacePrefix.
const (
	StartText       = "drill-start"
	WorkspacePrefix = "cwd="
)

// IsStart reports whether the record opens or resumes a task.
func IsStart(record *ledger.Record) bool {
	return record.Kind == ledger.KindNote && record.Text == StartText
}

// StartedIn is the workspace that a start record was written in.
func StartedIn(start *ledger.Record) (workspace string, isKnown bool) {
	return strings.CutPrefix(start.Note, WorkspacePrefix)
}

// The text of the note on an operation of the cache starts with one of these.
const (
	CacheText = "drill_cache "
	IndexText = "drill_index"
)

// IsOwnNote reports whether the record is a note that a person or an agent wrote. The notes of the two programs have a
// command, a log, a waiver or a repository.
func IsOwnNote(record *ledger.Record) bool {
	automatic := record.Cmd != "" || record.Log != "" || record.Waiver != nil || record.Repo != "" || record.Title() != "" ||
		IsStart(record) || IsChoiceOfSides(record) || strings.HasPrefix(record.Text, CacheText)
	return record.Kind == ledger.KindNote && !automatic
}

// IsCarried reports whether the record repeats an earlier one for another commit with the same tree.
func IsCarried(record *ledger.Record) bool { return record.CarriedFrom != "" }

// MadeOn is the commit that a record was first made on.
func MadeOn(record *ledger.Record) string { return cmp.Or(record.CarriedFrom, record.Head) }

// OfKind returns the records of one kind, or with "" all of them.
func OfKind(records []ledger.Record, kind ledger.Kind) ([]ledger.Record, error) {
	if kind == "" {
		return records, nil
	}
	if kinds := ledger.Kinds(); !slices.Contains(kinds, kind) {
		return nil, fmt.Errorf("there is no kind %q; the kinds are %s", kind, phrase.List(kinds, len(kinds)))
	}
	return slices.DeleteFunc(slices.Clone(records), func(record ledger.Record) bool { return record.Kind != kind }), nil
}
