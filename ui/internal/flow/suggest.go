package flow

import (
	tea "charm.land/bubbletea/v2"

	"github.com/drill-tui/drill-tui/ui/internal/dialog"
	"github.com/drill-tui/drill-tui/ui/internal/pane"
)

func offerTests(h *pane.Host, field *dialog.Field) tea.Cmd { return nil }
