package ui

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/drill-tui/drill-tui/internal/git"
	"github.com/drill-tui/drill-tui/internal/phrase"
	"github.com/drill-tui/drill-tui/internal/termtext"
	"github.com/drill-tui/drill-tui/model"
	"github.com/drill-tui/drill-tui/ui/internal/draw"
)

// barGap separates the parts of the header and of the footer.
const barGap = "   "

// headerParts are painted, and "" where there is nothing to say.
type headerParts struct {
	name, task, issue           string
	branch, commit, edited      string
	base                        string
	readOnly, progress, verdict string
}

func (h *headerParts) left() string {
	return phrase.Join(barGap, phrase.Join(" ", h.name, h.task, h.issue), phrase.Join(" ", h.branch, h.commit, h.edited), h.base)
}

func (h *headerParts) right() string { return phrase.Join("  ", h.readOnly, h.progress, h.verdict) }

// header names the task and the code on the left, and gives the verdict on the right.
func (r *root) header() string {
	theme := r.host.Theme
	name := draw.Badge(theme, theme.Accent, "drill")
	if r.problem != nil {
		return draw.Spread(name, draw.Badge(theme, theme.Bad, "NO VERDICT"), r.width)
	}
	parts := headerParts{name: name}
	r.describeTask(&parts)
	r.describeCode(&parts)
	r.describeVerdict(&parts)
	// A narrow window drops these details, in this order.
	for _, detail := range []*string{&parts.commit, &parts.progress, &parts.base, &parts.branch, &parts.issue} {
		if draw.Width(parts.left()+barGap+parts.right()) > r.width {
			*detail = ""
		}
	}
	return draw.Spread(parts.left(), parts.right(), r.width)
}

func (r *root) describeTask(parts *headerParts) {
	theme := r.host.Theme
	status := &r.host.Status
	parts.task = theme.Muted.Paint("no task yet")
	if status.Started {
		parts.task = theme.Strong.Paint(termtext.Line(status.Task))
	}
	if status.Info.Issue != "" {
		parts.issue = "#" + strings.TrimPrefix(termtext.Line(status.Info.Issue), "#")
	}
	if r.host.Drill.ReadOnly() {
		parts.readOnly = theme.Warn.Paint("read-only")
	}
}

func (r *root) describeCode(parts *headerParts) {
	theme := r.host.Theme
	status := &r.host.Status
	parts.commit = theme.Muted.Paint(git.Short(status.Head))
	if len(status.Uncommitted) > 0 {
		parts.edited = theme.Warn.Paint(fmt.Sprintf("+%d edited", len(status.Uncommitted)))
	}
	if status.Tree == "" {
		parts.branch = theme.Warn.Paint("not in git")
		return
	}
	parts.branch = termtext.Line(cmp.Or(status.Branch, "detached"))
	base := termtext.Line(status.Info.Base)
	if git.IsObjectID(base) {
		base = git.Short(base)
	}
	parts.base = theme.Muted.Paint("base ") + base
}

func (r *root) describeVerdict(parts *headerParts) {
	theme := r.host.Theme
	word, progress := model.Headline(r.host.Status.Verdict)
	parts.progress = theme.Muted.Paint(progress)
	switch {
	case !r.host.Status.Ready:
		parts.verdict = draw.Badge(theme, theme.Warn, word)
	case r.feed.Overdue():
		parts.verdict = draw.Badge(theme, theme.Warn, "CHECKING")
	default:
		parts.verdict = draw.Badge(theme, theme.Good, word)
	}
}
