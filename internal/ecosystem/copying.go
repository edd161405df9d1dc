package ecosystem

import "path"

// SourceFolder is a folder that is about to be copied.
type SourceFolder struct {
	Name string
	// Has reports whether the folder has an entry of this name.
	Has func(name string) bool
}

// CopyRules say how to copy each path below a folder, given relative to it.
type CopyRules func(path string) Treatment

// Treatment is how one file or folder is copied. The zero value is an exact copy.
type Treatment struct {
	// RedirectsPaths makes the paths in a text file lead into the scratch checkout.
	RedirectsPaths bool
	// IsProgram marks a script whose first line must stay usable when its path is redirected.
	IsProgram bool
	Date      CopyDate
	// IsSkipped marks what is not copied.
	IsSkipped bool
	// IsCache marks what may stay when a run made it.
	IsCache bool
	// StaysLink marks a link to a program that does not work from another place.
	StaysLink bool
}

// CopyDate is the modification time that a copy gets.
type CopyDate int

// The dates that a copy can get.
const (
	DateOfOriginal CopyDate = iota
	DateOfCopying
	// DateLongAgo makes a build tool build the file again.
	DateLongAgo
)

// DefaultCopyRules are for what no ecosystem recognises. Vendored code is left as it is: in a checkout at /app, the
// text "/app" in a dependency means something else.
func DefaultCopyRules(file string) Treatment {
	if IsVendored(file) {
		return Treatment{}
	}
	return Treatment{RedirectsPaths: true, Date: DateOfCopying}
}

// SiblingCopyRules are for a folder beside the checkout that holds a dependency. Its history and what was built in it
// are left out.
func SiblingCopyRules(file string) Treatment {
	if file == ".git" || file == cargoTarget || path.Base(file) == nodeModules {
		return Treatment{IsSkipped: true}
	}
	return Treatment{Date: DateOfCopying}
}

// buildFolderRules are for what was built from the user's code, which may have the fix in it.
func buildFolderRules(string) Treatment {
	return Treatment{RedirectsPaths: true, Date: DateLongAgo}
}

// CopyRulesFor returns the rules for copying a folder that an ecosystem recognises, and nil for any other.
func CopyRulesFor(source SourceFolder) CopyRules {
	for i := range tableAndOthers {
		recognise := tableAndOthers[i].scratch.copyRules
		if recognise == nil {
			continue
		}
		if rules := recognise(source); rules != nil {
			return rules
		}
	}
	return nil
}
