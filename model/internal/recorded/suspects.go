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
