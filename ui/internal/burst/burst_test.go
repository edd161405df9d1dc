package burst

import (
	"strings"
	"testing"

	tea "charm.land/bubbletea/v2"
)

func arrive(text string, asking bool) []tea.Msg {
	var detector Detector
	for _, r := range text {
		key := tea.KeyPressMsg{Code: r, Text: string(r)}
		if r == '\n' {
			key = tea.KeyPressMsg{Code: tea.KeyEnter}
		}
		detector.Hold(key, false)
	}
	for {
		if messages, wait := detector.Release(asking); wait == nil {
			return messages
		}
	}
}

func TestATraceBecomesOnePaste(t *testing.T) {
	trace := "panic: quota exceeded\n\ngoroutine 1 [running]:\n"
	if got := arrive(trace, false); len(got) != 1 || got[0] != (tea.PasteMsg{Content: trace}) {
		t.Errorf("got %v", got)
	}
}

func TestQuickKeysStayKeys(t *testing.T) {
	for _, keys := range []string{"q", strings.Repeat("j", 200), "3/connection reset by the other peer\n"} {
		if got := arrive(keys, false); len(got) != len(keys) {
			t.Errorf("%q became %d messages", keys, len(got))
		}
	}
}

func TestInADialogOnlyWordsAfterAnEnterMakeAPaste(t *testing.T) {
	answer := "an answer that is longer than the shortest paste\n"
	if got := arrive(answer, true); len(got) != len(answer) {
		t.Errorf("the answer became %d messages", len(got))
	}
	if got := arrive(answer+"and more", true); len(got) != 1 {
		t.Errorf("the paste became %d messages", len(got))
	}
}
