package scratch

import (
	"path"
	"strings"

	"github.com/drill-tui/drill-tui/internal/project"
)

// ecosystem is what the scratch checkout knows about one language or build tool. Any field may be nil.
type ecosystem struct {
	// inputs returns globs for the ignored files and folders that tests need.
	inputs func(c *Checkout) []string
	// buildFolders returns the folders that runs build in, and that stay from one run to the next.
	buildFolders func(c *Checkout) []string
	// variables returns the environment variables that a run gets, whatever the user's are.
	variables func(c *Checkout) map[string]string
	// rulesFor returns the rules for copying a folder that the ecosystem recognises, and nil for any other.
	rulesFor func(folder sourceFolder) copyRules
}

// ecosystems is a function because the ecosystems call methods that in turn read this list.
func ecosystems() []ecosystem {
	return []ecosystem{golang(), node(), python(), cargo(), php(), cmake()}
}

// sourceFolder is a folder that is about to be copied.
type sourceFolder struct {
	name string
	// has reports whether the folder has an entry of this name.
	has func(name string) bool
}

// copyRules say how to copy each path below a folder, given relative to it.
type copyRules func(path string) treatment

// treatment is how one file or folder is copied. The zero value is an exact copy.
type treatment struct {
	// RedirectsPaths makes the paths in a text file lead into the scratch checkout.
	RedirectsPaths bool
	// IsProgram marks a script whose first line must stay usable when its path is redirected.
	IsProgram bool
	Date      copyDate
	// IsSkipped marks what is not copied.
	IsSkipped bool
	// IsCache marks what may stay when a run made it.
	IsCache bool
	// StaysLink marks a link to a program that does not work from another place.
	StaysLink bool
}

// copyDate is the modification time that a copy gets.
type copyDate int

const (
	dateOfOriginal copyDate = iota
	dateOfCopying
	// dateLongAgo makes a build tool build the file again.
	dateLongAgo
)

// defaultRules are for what no ecosystem recognises. Vendored code is left as it is: in a checkout at /app, the
// text "/app" in a dependency means something else.
func defaultRules(file string) treatment {
	if project.IsVendored(file) {
		return treatment{}
	}
	return treatment{RedirectsPaths: true, Date: dateOfCopying}
}

// buildFolderRules are for what was built from the user's code, which may have the fix in it.
func buildFolderRules(string) treatment {
	return treatment{RedirectsPaths: true, Date: dateLongAgo}
}

var globEscaper = strings.NewReplacer(`\`, `\\`, "*", `\*`, "?", `\?`, "[", `\[`, "]", `\]`, "{", `\{`, "}", `\}`)

// globIn returns a glob for a pattern within a folder, whatever characters the folder's name has.
func globIn(folder, pattern string) string {
	return path.Join(globEscaper.Replace(folder), pattern)
}
