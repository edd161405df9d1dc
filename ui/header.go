package ui

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/drill-tui/drill-tui/internal/git"
	"github.com/drill-tui/drill-tui/internal/phrase"
	"github.com/drill-tui/drill-tui/internal/termtext"
	"github.com/drill-tui/drill-tui/model"
	"github.com/drill-tui/drill-tui/runner"
	"github.com/drill-tui/drill-tui/themes"
	"github.com/drill-tui/drill-tui/ui/internal/draw"
)

// barGap separates the parts of the header and of the footer.
const barGap = "   "

// checking stands in for a verdict that is on its way.
const checking = "CHECKING"

// headerParts are painted, and "" where there is nothing to say.
type headerParts struct {
	name, title, issue   string
	branch, edited, base string
	// mode says how this cockpit is working, such as read-only. No window is too narrow for it.
	mode              string
	progress, verdict string
}

func (h *headerParts) left() string {
	return phrase.Join(barGap, phrase.Join("  ", h.name+" "+h.title, h.issue), phrase.Join(" ", h.branch, h.edited), h.base)
}

func (h *headerParts) right() string {
	return phrase.Join(barGap, h.mode, phrase.Join("  ", h.progress, h.verdict))
}

// excess is how many cells too wide the header is.
func (h *headerParts) excess(width int) int { return draw.Width(h.left()+barGap+h.right()) - width }

// shorten cuts a part as far as the width asks, but not below a length.
func (h *headerParts) shorten(part *string, shortest, width int) {
	*part = draw.Cut(*part, max(draw.Width(*part)-h.excess(width), shortest))
}

// drop leaves out parts, in order, until the header fits.
func (h *headerParts) drop(width int, parts ...*string) {
	for _, part := range parts {
		if h.excess(width) > 0 {
			*part = ""
		}
	}
}

// header names the task and the code on the left, and gives the verdict on the right.
func (r *root) header() string {
	const shortTitle, shortBranch, shortestTitle = 28, 16, 8
	theme := r.host.Theme
	name := draw.Badge(theme, theme.Accent, "drill")
	if r.problem != nil {
		return draw.Spread(name, draw.Badge(theme, theme.Bad, "NO VERDICT"), r.width)
	}
	parts := headerParts{name: name, mode: r.mode()}
	r.describeTask(&parts)
	r.describeCode(&parts)
	r.describeVerdict(&parts)
	if !r.host.Status.Ready { // beside READY, the progress may say that the suite has not run
		parts.drop(r.width, &parts.progress)
	}
	parts.drop(r.width, &parts.base)
	parts.shorten(&parts.branch, shortBranch, r.width)
	parts.shorten(&parts.title, shortTitle, r.width)
	parts.drop(r.width, &parts.issue, &parts.branch, &parts.progress)
	parts.shorten(&parts.title, shortestTitle, r.width)
	return draw.Spread(parts.left(), parts.right(), r.width)
}

func (r *root) mode() string {
	if r.host.Drill.ReadOnly() {
		return r.host.Theme.Warn.Paint("read-only")
	}
	if r.host.Tryouts.IsWatching {
		return r.watchResults()
	}
	return ""
}

// watchResults has a mark for each of the watch's last runs, such as "watching ✗✗✓".
func (r *root) watchResults() string {
	const shown = 5
	theme := r.host.Theme
	outcomes := r.host.Tryouts.Watched
	var marks string
	for _, outcome := range outcomes[max(len(outcomes)-shown, 0):] {
		if outcome == runner.Passed {
			marks += theme.Good.Paint(themes.Held)
		} else {
			marks += theme.Bad.Paint(themes.Failed)
		}
	}
	if r.host.Tryouts.IsRunning() {
		marks += theme.Accent.Paint(themes.Running)
	}
	return phrase.Join(" ", theme.Accent.Paint("watching"), marks)
}

func (r *root) describeTask(parts *headerParts) {
	theme := r.host.Theme
	status := &r.host.Status
	parts.title = theme.Muted.Paint("no task yet")
	if status.Started {
		parts.title = theme.Strong.Paint(termtext.Line(status.Title()))
	}
	if status.Info.Issue != "" {
		parts.issue = "#" + strings.TrimPrefix(termtext.Line(status.Info.Issue), "#")
	}
}

func (r *root) describeCode(parts *headerParts) {
	theme := r.host.Theme
	status := &r.host.Status
	if len(status.Uncommitted) > 0 {
		parts.edited = theme.Warn.Paint(fmt.Sprintf("+%d edited", len(status.Uncommitted)))
	}
	if status.AsItStood {
		parts.edited = theme.Warn.Paint("as it stood at " + git.Short(status.Head))
	}
	if status.Tree == "" {
		parts.branch = theme.Warn.Paint("not in git")
		return
	}
	parts.branch = theme.Accent.Paint(termtext.Line(cmp.Or(status.Branch, "detached at "+git.Short(status.Head))))
	base := termtext.Line(status.Info.Base)
	if git.IsObjectID(base) {
		base = git.Short(base)
	}
	parts.base = theme.Muted.Paint("base ") + base
}

func (r *root) describeVerdict(parts *headerParts) {
	theme := r.host.Theme
	word, progress := model.Headline(r.host.Status.Verdict)
	// Beside READY the count of gates says nothing, so what follows it stands alone.
	if _, caveat, found := strings.Cut(progress, "; "); found {
		parts.progress = theme.Warn.Paint(caveat)
	} else {
		parts.progress = theme.Muted.Paint(progress)
	}
	switch {
	case !r.host.Status.Ready:
		parts.verdict = draw.Badge(theme, theme.Warn, word)
	case r.feed.Overdue():
		parts.verdict = draw.Badge(theme, theme.Warn, checking)
	default:
		parts.verdict = draw.Badge(theme, theme.Good, word)
	}
}
