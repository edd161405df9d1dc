package tree

import (
	"fmt"
	"strings"
	"testing"

	"github.com/drill-tui/drill-tui/internal/termtext"
	"github.com/drill-tui/drill-tui/themes"
	"github.com/drill-tui/drill-tui/ui/internal/draw"
)

type testNode = Node[string]

func open(id string, children ...*testNode) *testNode {
	return &testNode{ID: id, Value: id, Children: children, StartsOpen: true}
}

func folded(id string, children ...*testNode) *testNode {
	return &testNode{ID: id, Value: id, Children: children}
}

func leaf(id string) *testNode { return folded(id) }

// expect compares the rows, written with a dot for each level and with the selected one in brackets.
func expect(t *testing.T, tree *Tree[string], want string) {
	t.Helper()
	var rows []string
	for i, row := range tree.Rows() {
		text := strings.Repeat(".", row.Depth) + row.Value
		if i == tree.Cursor() {
			text = "[" + text + "]"
		}
		rows = append(rows, text)
	}
	if got := strings.Join(rows, " "); got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

func TestFoldingKeepsTheCursorOnItsNodeOrOnWhatHidesIt(t *testing.T) {
	tree := New(folded("a", leaf("a1")), open("b", open("b1", leaf("b2"))))
	tree.Move(3)
	expect(t, tree, "a b .b1 [..b2]")
	tree.SetOpen("a", true)
	expect(t, tree, "a .a1 b .b1 [..b2]")
	tree.SetOpen("b", false)
	expect(t, tree, "a .a1 [b]")
}

func TestReloading(t *testing.T) {
	for want, roots := range map[string][]*testNode{
		"failing .new .one [.two] passed .three": {open("failing", leaf("new"), leaf("one"), leaf("two")), folded("passed", leaf("three"))},
		"failing .one passed .three [.two]":      {open("failing", leaf("one")), folded("passed", leaf("three"), leaf("two"))},
		"[skipped] failing":                      {folded("skipped", leaf("two")), open("failing")},
		"x y [z] w":                              {leaf("x"), leaf("y"), leaf("z"), leaf("w")},
		"[only]":                                 {leaf("only")},
		"":                                       nil,
	} {
		tree := New(open("failing", leaf("one"), leaf("two")), folded("passed", leaf("three")))
		tree.SetOpen("passed", true)
		tree.Select(2)
		tree.Reload(roots...)
		expect(t, tree, want)
	}
}

func TestAPlaceholderGivesItsPlaceToItsChildren(t *testing.T) {
	fold := folded("fold", leaf("x"), leaf("y"))
	fold.Placeholder = true
	tree := New(leaf("a"), fold, leaf("b"))
	tree.Move(1)
	tree.SetOpen("fold", true)
	expect(t, tree, "a [x] y b")
	tree.Move(1)
	tree.SetOpen("fold", false)
	expect(t, tree, "a [fold] b")
}

func TestChildrenThatArriveLateDoNotMoveTheCursor(t *testing.T) {
	tree := New(&testNode{ID: "a", Value: "a", Unloaded: true}, leaf("b"))
	if row, _ := tree.Selected(); !row.Foldable() {
		t.Error("an unloaded node cannot be unfolded")
	}
	tree.Move(1)
	tree.SetChildren("a", []*testNode{leaf("a1")})
	tree.SetChildren("gone", []*testNode{leaf("lost")})
	expect(t, tree, "a .a1 [b]")
}

func largeTree() []*testNode {
	var groups []*testNode
	for i := range 500 {
		group := open(fmt.Sprint("group ", i))
		for j := range 99 {
			group.Children = append(group.Children, leaf(fmt.Sprint("test ", i, "/", j)))
		}
		groups = append(groups, group)
	}
	return groups
}

func TestOnlyTheRowsInViewAreDrawnAtAnyHeight(t *testing.T) {
	tree := New(largeTree()...)
	tree.Select(31_415)
	for _, height := range []int{20, 1, 50, 3} {
		drawn := 0
		lines := tree.View(draw.Look{Theme: themes.Default(), Width: 40, Height: height}, func(row Row[string]) string {
			drawn++
			return row.Value
		})
		if screen := termtext.Plain(strings.Join(lines, "\n")); drawn != height || !strings.Contains(screen, "▸ test 314/14") {
			t.Errorf("drew %d rows at height %d:\n%s", drawn, height, screen)
		}
	}
}

func BenchmarkFiftyThousandNodes(b *testing.B) {
	roots := largeTree()
	tree := New(roots...)
	tree.Select(tree.Len() - 1)
	look := draw.Look{Theme: themes.Default(), Width: 120, Height: 50, Focused: true}
	b.Run("move and draw", func(b *testing.B) {
		for b.Loop() {
			tree.Move(-1)
			tree.View(look, func(row Row[string]) string { return row.Prefix(look.Theme) + row.Value })
		}
	})
	tree.Select(tree.Len() - 1)
	b.Run("fold", func(b *testing.B) {
		for open := false; b.Loop(); open = !open {
			tree.SetOpen("group 0", open)
		}
	})
	b.Run("reload", func(b *testing.B) {
		for b.Loop() {
			tree.Reload(roots...)
		}
	})
}
