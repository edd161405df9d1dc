package bisect

import (
	"context"
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/drill-tui/drill-tui/internal/ecosystem"
	"github.com/drill-tui/drill-tui/internal/testcase"
	"github.com/drill-tui/drill-tui/internal/testsource"
	"github.com/drill-tui/drill-tui/model/internal/task"
	"github.com/drill-tui/drill-tui/model/internal/testparts"
)

// testCode is the source of the failing test. It is empty if the test's file was not found.
type testCode struct {
	// home is the file that defines the test.
	home string
	// whole has that file and those that its runner loads with it, and cut has them without what the test does not use.
	whole, cut map[string]string
	// names are the words of the code that the test uses.
	names []string
}

func readTestCode(ctx context.Context, t *task.Task, tree string, failed testcase.Case) (testCode, error) {
	home, test := findHome(ctx, t, tree, failed)
	if home == nil {
		return testCode{}, ctx.Err()
	}
	files, err := t.Repo.FilesOf(ctx, tree)
	if err != nil {
		return testCode{}, err
	}
	code := testCode{home: home.Path, whole: map[string]string{home.Path: home.Source}}
	var neighbours []*testparts.File
	for _, file := range files {
		if file == home.Path || !ecosystem.IsLoadedWith(home.Path, file) {
			continue
		}
		source := t.FilesIn(ctx, tree)(file)
		code.whole[file] = source
		if parsed := testparts.Parse(file, source); parsed != nil {
			neighbours = append(neighbours, parsed)
		}
	}
	isolated := testparts.Isolate(test, home, neighbours)
	code.cut = maps.Clone(code.whole)
	maps.Copy(code.cut, isolated.Sources)
	code.names = isolated.Words
	return code, nil
}

// findHome returns the file that defines a test. Runners often name no file, or that of a helper.
func findHome(ctx context.Context, t *task.Task, tree string, failed testcase.Case) (*testparts.File, testparts.Test) {
	for _, part := range failed.ID.Path {
		test := testparts.Test{Title: testcase.WithoutParameters(part), FullName: strings.Join(failed.ID.Path, " ")}
		var homes []*testparts.File
		for _, file := range t.Repo.FilesWith(ctx, tree, test.Title) {
			if !ecosystem.IsSource(file) || !ecosystem.IsTest(file) && !testsource.MayHoldInlineTests(file) {
				continue
			}
			if parsed := testparts.Parse(file, t.FilesIn(ctx, tree)(file)); parsed.Defines(test) {
				homes = append(homes, parsed)
			}
		}
		if len(homes) > 0 {
			return slices.MaxFunc(homes, func(a, b *testparts.File) int { return likeness(a.Path, failed.ID) - likeness(b.Path, failed.ID) }), test
		}
	}
	return nil, testparts.Test{}
}

// likeness is higher the more of a file's path a test's id has. An id names a file, a module or a package.
func likeness(file string, id testcase.ID) int {
	within, isInProject := strings.CutPrefix(file, strings.TrimPrefix(id.Project+"/", "/"))
	if !isInProject {
		return -2
	}
	named := "/" + strings.ReplaceAll(strings.Join(id.Path, "/"), ".", "/") + "/"
	for _, place := range []string{strings.TrimSuffix(within, path.Ext(within)), path.Dir(within)} {
		if place == "." {
			return 0
		}
		if strings.Contains(named, "/"+strings.ReplaceAll(place, ".", "/")+"/") {
			return len(place)
		}
	}
	return -1
}

// lineAt returns a line of a file that a runner names without its folder, or "".
func (c testCode) lineAt(name string, line int) string {
	lines := strings.Split(c.whole[path.Join(path.Dir(c.home), name)], "\n")
	if line < 1 || line > len(lines) {
		return ""
	}
	return lines[line-1]
}

// lackedIn returns a name that the test uses, and of which a text says that it does not exist. It is "" if none is.
func (c testCode) lackedIn(text string) string {
	for _, name := range ecosystem.LackingNames(c.home, text) {
		if slices.Contains(c.names, name) {
			return name
		}
	}
	return ""
}
