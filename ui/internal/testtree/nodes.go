package testtree

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/drill-tui/drill-tui/model"
	"github.com/drill-tui/drill-tui/ui/internal/tree"
)

// longestFlatGroup is how many failures are listed one below the other. More are nested, as the passing tests are.
const longestFlatGroup = 30

// An item is a group of the table, a package, file or class within one, or a test. A test can have subtests.
type item struct {
	label string
	// group is set at the top level, and test for a test or the build error.
	group *model.TestGroup
	test  *model.TestRow
	// count is the number of tests below.
	count int
}

type (
	node = tree.Node[item]
	row  = tree.Row[item]
)

func nodesOf(table model.TestTable, filter string) (nodes []*node) {
	if table.BuildError != nil && filter == "" {
		nodes = append(nodes, &node{ID: "build", Value: item{label: "It does not build", test: table.BuildError}})
	}
	b := nodeBuilder{uses: map[string]int{}}
	for i := range table.Groups {
		group := &table.Groups[i]
		tests := matching(group.Rows, filter)
		if len(tests) == 0 {
			continue
		}
		needsALook := group.Kind != model.TestsPassed && group.Kind != model.TestsSkipped && group.Kind != model.TestsFailingOnBaseToo
		isOpen := needsALook || len(nodes) == 0 || filter != ""
		top := &node{ID: string(group.Kind), Value: item{label: string(group.Kind), group: group, count: len(tests)}, StartsOpen: isOpen}
		if len(tests) <= longestFlatGroup {
			b.addFlat(top, tests)
		} else {
			b.addNested(top, tests, needsALook || filter != "")
		}
		nodes = append(nodes, top)
	}
	return nodes
}

func matching(tests []*model.TestRow, filter string) []*model.TestRow {
	if filter == "" {
		return tests
	}
	filter = strings.ToLower(filter)
	return slices.DeleteFunc(slices.Clone(tests), func(test *model.TestRow) bool { return !strings.Contains(strings.ToLower(test.Name), filter) })
}

// nodeBuilder gives each test an id that stays the same in whichever group it is.
type nodeBuilder struct{ uses map[string]int }

func (b nodeBuilder) nodeOf(test *model.TestRow, label string) *node {
	id := strings.Join(pathOf(test), "\x00")
	b.uses[id]++
	return &node{ID: id + "\x00" + strconv.Itoa(b.uses[id]), Value: item{label: label, test: test}}
}

func pathOf(test *model.TestRow) []string {
	path := test.ID.Path
	if len(path) == 0 {
		path = []string{test.Name}
	}
	if test.ID.Project != "" {
		return slices.Concat([]string{test.ID.Project}, path)
	}
	return path
}

// startOf is where a test's output begins. Parallel tests start in the same order each time, and end in any.
func startOf(test *model.TestRow) int64 {
	if len(test.Output) == 0 {
		return 0
	}
	return test.Output[0].Start
}

func (b nodeBuilder) addFlat(top *node, tests []*model.TestRow) {
	byStart := func(a, b *model.TestRow) int {
		return cmp.Or(cmp.Compare(a.Log, b.Log), cmp.Compare(startOf(a), startOf(b)))
	}
	for _, test := range slices.SortedStableFunc(slices.Values(tests), byStart) {
		top.Children = append(top.Children, b.nodeOf(test, test.ShortName()))
	}
}

func (b nodeBuilder) addNested(top *node, tests []*model.TestRow, isOpen bool) {
	branches := map[string]*node{}
	for _, test := range tests {
		path := pathOf(test)
		parent := top
		for _, name := range path[:len(path)-1] {
			id := parent.ID + "\x00" + name
			if branches[id] == nil {
				branches[id] = &node{ID: id, Value: item{label: name}, StartsOpen: isOpen}
				parent.Children = append(parent.Children, branches[id])
			}
			parent = branches[id]
			parent.Value.count++
		}
		leaf := b.nodeOf(test, path[len(path)-1])
		if branch := branches[parent.ID+"\x00"+leaf.Value.label]; branch != nil { // a test ends after its subtests
			branch.Value.test = test
		} else {
			parent.Children = append(parent.Children, leaf)
		}
	}
	// A level with one entry, such as the only package, would be one more key to press.
	for len(top.Children) == 1 && len(top.Children[0].Children) > 0 && len(top.Children[0].Children[0].Children) > 0 {
		top.Children = top.Children[0].Children
	}
	if len(top.Children) == 1 {
		top.Children[0].StartsOpen = true
	}
}
