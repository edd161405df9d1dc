// Package blocker follows what reviews objected to through a ledger: who raised each blocker, and who resolved it.
// It does no I/O.
package blocker

import (
	"cmp"
	"slices"

	"github.com/drill-tui/drill-tui/ledger"
	"github.com/drill-tui/drill-tui/model/internal/gate"
)

// Blocker is something that a review says must change.
type Blocker struct {
	// Number names the blocker within its task, and never changes.
	Number int    `json:"number"`
	Text   string `json:"text"`
	Raised Act    `json:"raised"`
	// StatedAt is the commit of the latest review that stated it. A line that the text names is a line of that commit.
	StatedAt string `json:"statedAt,omitempty"`
	// Resolved is nil while the blocker is open.
	Resolved *Act `json:"resolved,omitempty"`
}

// Act is the review that raised or resolved a blocker.
type Act struct {
	// By is a person's name or a program's role. It may be "".
	By string `json:"by,omitempty"`
	// ByAuthor means that the reviewer is an author of the change.
	ByAuthor bool   `json:"byAuthor,omitempty"`
	Commit   string `json:"commit,omitempty"`
}

// IsOpen reports whether no review has resolved the blocker.
func (b Blocker) IsOpen() bool { return b.Resolved == nil }

// Open returns the blockers that no review has resolved.
func Open(blockers []Blocker) []Blocker {
	var open []Blocker
	for _, b := range blockers {
		if b.IsOpen() {
			open = append(open, b)
		}
	}
	return open
}

// IsOpenAmong reports whether the blocker with this number is open.
func IsOpenAmong(blockers []Blocker, number int) bool {
	return slices.ContainsFunc(blockers, func(b Blocker) bool { return b.Number == number && b.IsOpen() })
}

// Reviews answers what a review's record does not say.
type Reviews interface {
	// Texts lists the review's blockers. It is empty when its artifact is gone or was edited.
	Texts(review *ledger.Record) []string
	// Code identifies the code that the review saw. It is "" when that is unknown.
	Code(review *ledger.Record) string
}

// lostText stands for a blocker that a record counts, and whose words cannot be read.
const lostText = "(its text is lost: the review's file is gone or was edited)"

// mostLost limits the blockers of one review that are listed without their text. A damaged record may hold any count.
const mostLost = 100

// All returns every blocker of a task, oldest first. A blocker stays open until a later review names it as resolved,
// or passes other code than the blocker was about.
func All(records []ledger.Record, reviews Reviews) []Blocker {
	h := history{reviews: reviews, objectedTo: map[int][]string{}}
	for i := range records {
		record := &records[i]
		if record.Kind == ledger.KindReview && !record.NoVerdict && record.CarriedFrom == "" {
			h.resolve(record)
			h.raise(record)
		}
	}
	return h.blockers
}

// history is the blockers after some of the reviews.
type history struct {
	reviews    Reviews
	blockers   []Blocker
	lastNumber int
	// objectedTo has, by number, each version of the code for which a review stated the blocker.
	objectedTo map[int][]string
}

func (h *history) resolve(review *ledger.Record) {
	for i := range h.blockers {
		b := &h.blockers[i]
		if b.IsOpen() && (slices.Contains(review.Resolves(), b.Number) || h.passesChangedCode(review, b.Number)) {
			b.Resolved = new(actOf(review))
		}
	}
}

func (h *history) passesChangedCode(review *ledger.Record, number int) bool {
	if !gate.Approves(review) {
		return false
	}
	code := h.reviews.Code(review)
	return code == "" || !slices.Contains(h.objectedTo[number], code)
}

// raise adds a review's blockers. One that repeats an open blocker is not added. It uses up a number all the same, so
// that the later numbers stay the same if the texts are lost.
func (h *history) raise(review *ledger.Record) {
	for _, text := range h.textsOf(review) {
		h.lastNumber++
		i := slices.IndexFunc(h.blockers, func(b Blocker) bool { return b.IsOpen() && b.Text == text })
		if i < 0 || text == lostText {
			i = len(h.blockers)
			h.blockers = append(h.blockers, Blocker{Number: h.lastNumber, Text: text, Raised: actOf(review)})
		}
		stated := &h.blockers[i]
		stated.StatedAt = review.Head
		h.objectedTo[stated.Number] = append(h.objectedTo[stated.Number], h.reviews.Code(review))
	}
}

func (h *history) textsOf(review *ledger.Record) []string {
	if review.Blockers == nil || *review.Blockers <= 0 {
		return nil
	}
	if texts := h.reviews.Texts(review); len(texts) > 0 {
		return texts
	}
	return slices.Repeat([]string{lostText}, min(*review.Blockers, mostLost))
}

func actOf(review *ledger.Record) Act {
	return Act{By: cmp.Or(review.By, review.Role), ByAuthor: review.SelfReviewed, Commit: review.Head}
}
