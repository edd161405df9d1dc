// Package testtree shows the tests of a run as a tree, the failures first. Below or beside the tree are the selected
// test's message and its source.
//
// nodes.go turns the model's table into the tree, rows.go draws its rows, and message.go the message.
package testtree

import (
	"cmp"
	"context"

	tea "charm.land/bubbletea/v2"

	"github.com/drill-tui/drill-tui/graph"
	"github.com/drill-tui/drill-tui/internal/testcase"
	"github.com/drill-tui/drill-tui/model"
	"github.com/drill-tui/drill-tui/ui/internal/action"
	"github.com/drill-tui/drill-tui/ui/internal/codeview"
	"github.com/drill-tui/drill-tui/ui/internal/draw"
	"github.com/drill-tui/drill-tui/ui/internal/pane"
	"github.com/drill-tui/drill-tui/ui/internal/tree"
)

// View is the tree with its detail.
type View struct {
	host  *pane.Host
	table model.TestTable
	tree  *tree.Tree[item]
	// filter is a part of the names of the tests that are listed. It is "" when all are.
	filter string

	message message
	code    *codeview.View
	// hasSource is false while the selected test's file is not known.
	hasSource bool
	locating  pane.Latest
}

// New returns a view with no tests.
func New(host *pane.Host) *View {
	return &View{host: host, tree: tree.New[item](), code: codeview.New(host)}
}

// Content is a table that is ready to be shown. Preparing one for many tests is slow, so it is done off the event loop.
type Content struct {
	table  model.TestTable
	filter string
	nodes  []*node
}

// Prepare lists the tests of a table whose names have the filter in them.
func Prepare(table model.TestTable, filter string) Content {
	return Content{table: table, filter: filter, nodes: nodesOf(table, filter)}
}

// IsEmpty reports whether the content has nothing to list.
func (c Content) IsEmpty() bool { return len(c.nodes) == 0 }

// Table is the one in view.
func (v *View) Table() model.TestTable { return v.table }

// Filter is the one in use, or "".
func (v *View) Filter() string { return v.filter }

// IsEmpty reports whether there is nothing to list.
func (v *View) IsEmpty() bool { return v.tree.Len() == 0 }

// Show lists another run's tests, and selects its first failure. A selected test that still fails stays selected.
func (v *View) Show(content Content) tea.Cmd {
	before := v.Selected()
	v.load(content)
	now := v.Selected()
	stillFails := before != nil && now != nil && now.Name == before.Name && now.Fix == testcase.Failed
	if !stillFails || v.table.BuildError != nil {
		v.tree.Select(0)
		v.tree.SelectFirst(func(r row) bool { return r.Value.test != nil })
	}
	return v.showSelected()
}

// Update lists the same run's tests again, and keeps the selection.
func (v *View) Update(content Content) tea.Cmd {
	hasNewBuildError := content.table.BuildError != nil && v.table.BuildError == nil
	if hasNewBuildError || content.filter != v.filter {
		return v.Show(content)
	}
	v.load(content)
	return v.showSelected()
}

func (v *View) load(content Content) {
	v.table = content.table
	v.filter = content.filter
	v.tree.Reload(content.nodes...)
}

// Selected is the test or the build error at the cursor. It is nil on a group.
func (v *View) Selected() *model.TestRow {
	selected, ok := v.tree.Selected()
	if !ok {
		return nil
	}
	return selected.Value.test
}

// IsOnBuildError reports whether the selection is the build error.
func (v *View) IsOnBuildError() bool {
	return v.Selected() != nil && v.Selected() == v.table.BuildError
}

// Chosen is the test at the cursor, or all the tests of the group there.
func (v *View) Chosen() []model.ChosenTest {
	selected, ok := v.tree.Selected()
	if !ok || v.IsOnBuildError() {
		return nil
	}
	return appendTests(nil, selected.Node)
}

func appendTests(tests []model.ChosenTest, n *node) []model.ChosenTest {
	if n.Value.test != nil {
		return append(tests, n.Value.test.Test())
	}
	for _, child := range n.Children {
		tests = appendTests(tests, child)
	}
	return tests
}

// Source is the selected test's code, and whether it is in view.
func (v *View) Source() (*codeview.View, bool) { return v.code, v.hasSource }

// Move carries out a motion. The size is the tab's, and the heading is what the tab puts above the tree.
func (v *View) Move(id action.ID, split pane.Split) tea.Cmd {
	selected, ok := v.tree.Selected()
	switch {
	case !ok:
		return nil
	case id == action.DetailUp, id == action.DetailDown:
		if !v.message.scrollBy(id.DetailStep()) {
			v.code.Scroll(id.DetailStep())
		}
		return nil
	case id == action.Right:
		v.tree.SetOpen(selected.ID, true)
	case id == action.Left:
		v.tree.FoldOrAscend()
	case !v.tree.Move(id.Step(split.List.Height)):
		return nil
	}
	return v.showSelected()
}

// Toggle folds or unfolds the selected group.
func (v *View) Toggle() {
	if selected, ok := v.tree.Selected(); ok {
		v.tree.SetOpen(selected.ID, !selected.Open)
	}
}

// NextFailure goes to the next failing test that is not folded away, and round the end.
func (v *View) NextFailure() tea.Cmd {
	rows := v.tree.Rows()
	for distance := 1; distance <= len(rows); distance++ {
		index := (v.tree.Cursor() + distance) % len(rows)
		if test := rows[index].Value.test; test != nil && test.Status == testcase.Failed {
			v.tree.Select(index)
			return v.showSelected()
		}
	}
	v.host.Say("No test in view has failed.")
	return nil
}

// Click selects the row on a line of the tree.
func (v *View) Click(line int) tea.Cmd {
	if !v.tree.Click(line) {
		return nil
	}
	return v.showSelected()
}

// Len is the number of rows that are not folded away.
func (v *View) Len() int { return v.tree.Len() }

func (v *View) showSelected() tea.Cmd {
	test := v.Selected()
	v.message = messageOf(test)
	v.locating.Cancel()
	switch {
	case test != nil && test.File != "" && test.Line > 0:
		return v.showPlace(test.File, test.Line, test.Tree)
	case test == nil || v.IsOnBuildError():
		v.hasSource = false
		return nil
	}
	// The last test's source stays until the answer has come, so that the layout does not jump.
	locate := func(ctx context.Context, d *model.Drill) (graph.Definition, error) { return d.DeclarationOf(ctx, test) }
	return pane.Replace(v.host, &v.locating, locate, func(found graph.Definition, _ error) tea.Cmd {
		return v.showPlace(cmp.Or(found.File, test.File), found.Line, "")
	})
}

func (v *View) showPlace(file string, line int, tree string) tea.Cmd {
	v.hasSource = file != ""
	if !v.hasSource {
		return nil
	}
	place := codeview.Place{File: file, Path: v.host.Path(file), Line: line, Revision: tree}
	if tree != "" {
		place.RevisionName = "that run"
	}
	return v.code.Show(place)
}

// Sections draws the tree and the detail.
func (v *View) Sections(split pane.Split, focused bool) []draw.Section {
	look := draw.Look{Theme: v.host.Theme, Width: split.List.Width, Height: split.List.Height, Focused: focused}
	list := draw.Section{Lines: v.tree.View(look, func(r row) string { return v.line(r, look.Width-draw.PointerWidth) })}
	if len(list.Lines) < v.tree.Len() {
		list.Aside = v.host.Theme.Muted.Paint(v.tree.Position())
	}
	return split.Sections(list, v.detail(split.Detail)...)
}

// leastSource is how many lines the source keeps however long the message is.
const leastSource = 3

func (v *View) detail(size pane.Size) []draw.Section {
	switch {
	case !v.hasSource:
		return []draw.Section{v.message.section(v.host, size)}
	case v.message.isEmpty():
		return []draw.Section{v.code.Section(size.Width, size.Height)}
	}
	forMessage := size
	forMessage.Height = max(min(size.Height*2/3, size.Height-leastSource-1), 1)
	if v.host.SourceFocused {
		forMessage.Height = max(size.Height/4, 1)
	}
	message := v.message.section(v.host, forMessage)
	return []draw.Section{message, v.code.Section(size.Width, size.Height-len(message.Lines)-1)}
}
