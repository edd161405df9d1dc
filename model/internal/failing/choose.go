package failing

import (
	"context"
	"slices"
	"strings"

	"github.com/drill-tui/drill-tui/internal/testcase"
	"github.com/drill-tui/drill-tui/model/internal/split"
)

// choose keeps the failed tests that matter. A project may have old failures that have nothing to do with the bug.
func (p *Plan) choose(ctx context.Context, failed []testcase.Case) []testcase.Case {
	if p.test != "" {
		return slices.DeleteFunc(failed, func(c testcase.Case) bool { return !isCalled(c, p.test) })
	}
	if len(failed) < 2 {
		return failed
	}
	isEdited := editedIn(p.Split.TestFiles(ctx))
	var edited []testcase.Case
	for _, c := range failed {
		if slices.ContainsFunc(c.ID.Path, isEdited) {
			edited = append(edited, c)
		}
	}
	if len(edited) == 0 {
		return failed
	}
	return edited
}

// isCalled reports whether the name is that of the test, of a group around it, or of its function.
func isCalled(c testcase.Case, name string) bool {
	rest, isPrefix := strings.CutPrefix(c.Name, name)
	if isPrefix && (rest == "" || strings.ContainsAny(rest[:1], "/[:")) {
		return true
	}
	return slices.ContainsFunc(c.ID.Path, func(part string) bool { return part == name || testcase.WithoutParameters(part) == name })
}

// editedIn returns the test for whether a function or a title is new or changed in these files.
func editedIn(files []split.TestFile) func(name string) bool {
	edited := map[string]bool{}
	var withTitles []split.TestFile
	for _, file := range files {
		old, now := file.Functions()
		for name, text := range now {
			edited[name] = edited[name] || text != old[name]
		}
		if len(now) == 0 {
			withTitles = append(withTitles, file)
		}
	}
	return func(name string) bool {
		return edited[testcase.WithoutParameters(name)] || slices.ContainsFunc(withTitles, func(file split.TestFile) bool {
			return strings.Count(file.After, name) > strings.Count(file.Before, name)
		})
	}
}
