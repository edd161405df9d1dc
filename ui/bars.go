package ui

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/drill-tui/drill-tui/internal/git"
	"github.com/drill-tui/drill-tui/internal/phrase"
	"github.com/drill-tui/drill-tui/internal/termtext"
	"github.com/drill-tui/drill-tui/model"
	"github.com/drill-tui/drill-tui/themes"
	"github.com/drill-tui/drill-tui/ui/internal/action"
	"github.com/drill-tui/drill-tui/ui/internal/draw"
)

const barGap = "   "

// header names the task and the code on the left, and gives the verdict on the right. In a narrow window the details go first.
func (r *root) header() string {
	theme, status := r.host.Theme, r.host.Status
	badge := func(ink themes.Ink, text string) string {
		return ink.With(theme.Inverse).With(theme.Strong).Paint(" " + text + " ")
	}
	name := badge(theme.Accent, "drill")
	if r.problem != nil {
		return draw.Spread(name, badge(theme.Bad, "NO VERDICT"), r.width)
	}
	word, progress := model.Headline(status.Verdict)
	verdict := badge(theme.Warn, word)
	if status.Ready && r.feed.Overdue() {
		verdict = badge(theme.Warn, "CHECKING")
	} else if status.Ready {
		verdict = badge(theme.Good, word)
	}
	task, issue, edited, readOnly := theme.Strong.Paint(termtext.Line(status.Task)), "", "", ""
	if !status.Started {
		task = theme.Muted.Paint("no task yet")
	}
	if status.Info.Issue != "" {
		issue = "#" + strings.TrimPrefix(termtext.Line(status.Info.Issue), "#")
	}
	if len(status.Uncommitted) > 0 {
		edited = theme.Warn.Paint(fmt.Sprintf("+%d edited", len(status.Uncommitted)))
	}
	if r.host.Drill.ReadOnly() {
		readOnly = theme.Warn.Paint("read-only")
	}
	branch, commit, base := termtext.Line(cmp.Or(status.Branch, "detached")), theme.Muted.Paint(git.Short(status.Head)), termtext.Line(status.Info.Base)
	if git.IsObjectID(base) {
		base = git.Short(base)
	}
	if base = theme.Muted.Paint("base ") + base; status.Tree == "" {
		branch, base = theme.Warn.Paint("not in git"), ""
	}
	progress = theme.Muted.Paint(progress)
	for _, dispensable := range []*string{&commit, &progress, &base, &branch, &issue, nil} {
		left := phrase.Join(barGap, phrase.Join(" ", name, task, issue), phrase.Join(" ", branch, commit, edited), base)
		right := phrase.Join("  ", readOnly, progress, verdict)
		if dispensable == nil || draw.Width(left+barGap+right) <= r.width {
			return draw.Spread(left, right, r.width)
		}
		*dispensable = ""
	}
	return ""
}

// footer lists what can be done here, as much as fits. The ways to find out more always do.
func (r *root) footer() string {
	if r.host.Dialog() != nil {
		return ""
	}
	hints := func(scopes ...action.Scope) (words []string) {
		for _, scope := range scopes {
			for _, a := range r.host.Keys.In(scope) {
				if a.Hint != "" && a.Key() != "" && r.blocked(a.ID) == "" && r.answers(a) {
					words = append(words, r.hint(a, a.Hint))
				}
			}
		}
		return words
	}
	always := strings.Join(hints(action.General), barGap)
	here := hints(r.focusedScope(), action.Drill)
	if r.problem == nil {
		other := map[bool]string{true: "gates", false: strings.ToLower(string(r.host.Tab))}[r.host.TabFocused]
		here = slices.Insert(here, min(len(here), 3), r.hint(r.host.Keys.Get(action.Focus), other))
	}
	if !r.host.TabFocused {
		here = append(here, hints(r.host.Tab)...)
	}
	for len(here) > 0 && draw.Width(" "+strings.Join(here, barGap)+barGap+always+" ") > r.width {
		here = here[:len(here)-1]
	}
	return draw.Spread(" "+strings.Join(here, barGap), always+" ", r.width)
}

// answers reports whether the action's key would reach it, which a tab's Enter does not while the ladder has the focus.
func (r *root) answers(a action.Action) bool {
	found, _ := r.host.Keys.Find(a.Key(), r.focusedScope(), r.host.Tab)
	return found.ID == a.ID
}

func (r *root) hint(a action.Action, words string) string {
	if a.ID == action.Advance {
		words = r.ladder.Step().Label
	}
	return r.host.Theme.Accent.Paint(a.Key()) + " " + words
}

// caption is the slow work under way, and the latest remark.
func (r *root) caption() string {
	const spinner = `-\|/`
	theme, working := r.host.Theme, ""
	if label, elapsed := r.host.Progress(); label != "" && elapsed >= busyTick {
		turn := int(elapsed/busyTick) % len(spinner)
		working = theme.Accent.Paint(spinner[turn:turn+1]) + " " + termtext.Line(label) + theme.Muted.Paint(barGap+r.host.Key(action.Back)+" stops it")
	}
	return phrase.Join(barGap, working, theme.Strong.Paint(r.host.Notice()))
}
