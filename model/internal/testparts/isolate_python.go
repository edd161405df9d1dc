package testparts

import (
	"slices"
	"strings"
)

// trimPython removes the other tests, and the definitions and imports at the top level that are not used.
func trimPython(u *use) string {
	var replacements []replacement
	var trim func(scope *part)
	trim = func(scope *part) {
		for _, member := range scope.members {
			isTopLevel := scope == u.file.root
			switch {
			case u.included[member]:
				trim(member)
			case isTopLevel && len(member.importedNames) > 0:
				replacements = append(replacements, replacement{member.start, member.end, u.usedImports(member)})
			case isTopLevel, member.isTest():
				replacements = append(replacements, replacement{member.start, member.end, "pass"})
			}
		}
	}
	trim(u.file.root)
	return replace(u.file.Source, replacements)
}

// usedImports rewrites an import statement with only the names that are used.
func (u *use) usedImports(statement *part) string {
	var kept []string
	for _, imported := range statement.importedNames {
		if u.included[imported] || strings.HasPrefix(imported.statement, "from __future__ ") {
			kept = append(kept, imported.statement)
		}
	}
	if len(kept) == 0 {
		return "pass"
	}
	return strings.Join(slices.Compact(kept), "; ")
}
