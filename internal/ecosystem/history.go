package ecosystem

import (
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/drill-tui/drill-tui/internal/invocation"
	"github.com/drill-tui/drill-tui/internal/shell"
)

// historyRules say how today's test runs on an old commit.
type historyRules struct {
	// fit changes what is carried, so that the old project can run it.
	fit func(c *Carried, then, now func(file string) string)
	// command rewrites the words of a command for old code. It returns nil for another ecosystem's command.
	command func(words []string) []string
	// lacksName matches a complaint about a name that does not exist. In each alternative, one group holds the name.
	lacksName func() *regexp.Regexp
}

// Carried is what goes from today's code to an old commit, with a test.
type Carried struct {
	// Project is the folder of the test's project; "" is the top.
	Project string
	// Sources has the text of the test's own files, by path.
	Sources map[string]string
	// Settings are further files that go as they are today. One that no longer exists is removed.
	Settings []string
}

// Fit prepares the test in a file for an old commit. then and now read a file of that commit and of today's code, and
// give "" where there is none.
func (c *Carried) Fit(file string, then, now func(file string) string) {
	if fit := ofFile(file).history.fit; fit != nil {
		fit(c, then, now)
	}
}

// ForOldCode returns the invocation without the checks that today's tools make and old code often fails.
func ForOldCode(inv invocation.Invocation) invocation.Invocation {
	words := shell.PlainCommand(inv.Line)
	if shell.Join(words...) != inv.Line {
		return inv
	}
	for _, eco := range table {
		if eco.history.command == nil {
			continue
		}
		if changed := eco.history.command(slices.Clone(words)); changed != nil {
			inv.Line = shell.Join(changed...)
		}
	}
	return inv
}

// LackingNames lists the names of which a compiler or an interpreter says, in a text, that they do not exist. The file
// gives the language.
func LackingNames(file, text string) []string {
	lacksName := ofFile(file).history.lacksName
	if lacksName == nil {
		return nil
	}
	var names []string
	for _, groups := range lacksName().FindAllStringSubmatch(text, -1) {
		names = append(names, strings.Join(groups[1:], ""))
	}
	return names
}

// IsLoadedWith reports whether a runner loads another test file whenever it runs a test, although the test does not
// import it.
func IsLoadedWith(test, other string) bool {
	if !IsTest(other) || path.Ext(test) != path.Ext(other) {
		return false
	}
	if IsLoadedImplicitly(other) {
		return CanUse(test, "", other)
	}
	return ofFile(test).testCode.folderIsPackage && path.Dir(test) == path.Dir(other)
}
