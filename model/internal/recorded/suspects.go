package recorded

import (
	"strings"

	"github.com/drill-tui/drill-tui/ledger"
)

// SuspectsCmd starts the Cmd of the record that a search for suspects leaves. Its Text has a heading, and a line for each.
const SuspectsCmd = "drill_suspects"

// IsSuspects reports whether the record lists suspects.
func IsSuspects(record *ledger.Record) bool {
	return record.Kind == ledger.KindLocate && strings.HasPrefix(record.Cmd, SuspectsCmd)
}

// SuspectLines has a line for each suspect in a record, the likeliest first. It is empty for nil, and for any other record.
func SuspectLines(record *ledger.Record) []string {
	if record == nil || !IsSuspects(record) {
		return nil
	}
	return strings.Split(record.Text, "\n")[1:]
}
