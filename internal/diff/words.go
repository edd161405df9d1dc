package diff

import (
	"strings"

	"github.com/aymanbagabas/go-udiff/lcs"

	"github.com/drill-tui/drill-tui/internal/lazyre"
)

// Span is a range of indexes. To is the first one after it.
type Span struct{ From, To int }

// leastLikeness is the share that two lines must have in common to be versions of one line.
const leastLikeness = 0.4

// word matches a name or a number, a run of spaces, or any other single character.
var word = lazyre.New(`(?s)[\pL\pM\pN_]+|\s+|.`)

// ChangedWords returns the bytes that differ between two versions of a line, in whole words. Lines that have little in
// common get none, since nearly all of them would be marked.
func ChangedWords(before, after string) (removed, added []Span) {
	oldWords := word().FindAllString(before, -1)
	newWords := word().FindAllString(after, -1)
	oldStarts := startsOf(oldWords)
	newStarts := startsOf(newWords)
	for _, edit := range lcs.DiffLines(oldWords, newWords) {
		removed = appendSpan(removed, Span{oldStarts[edit.Start], oldStarts[edit.End]}, before)
		added = appendSpan(added, Span{newStarts[edit.ReplStart], newStarts[edit.ReplEnd]}, after)
	}
	changed := inkedBytes(before, removed...) + inkedBytes(after, added...)
	all := inkedBytes(before, Span{0, len(before)}) + inkedBytes(after, Span{0, len(after)})
	if float64(all-changed) < leastLikeness*float64(all) {
		return nil, nil
	}
	return removed, added
}

// startsOf returns where each word starts in its line, and then where the line ends.
func startsOf(words []string) []int {
	starts := make([]int, len(words)+1)
	for i, each := range words {
		starts[i+1] = starts[i] + len(each)
	}
	return starts
}

// appendSpan joins spans that only spaces keep apart, so that a changed phrase is marked as one.
func appendSpan(spans []Span, next Span, line string) []Span {
	if next.From == next.To {
		return spans
	}
	if last := len(spans) - 1; last >= 0 && strings.TrimSpace(line[spans[last].To:next.From]) == "" {
		spans[last].To = next.To
		return spans
	}
	return append(spans, next)
}

// inkedBytes counts the bytes of the spans, without the spaces at their ends.
func inkedBytes(line string, spans ...Span) int {
	count := 0
	for _, span := range spans {
		count += len(strings.TrimSpace(line[span.From:span.To]))
	}
	return count
}
