package resolve

import (
	"path"
	"strings"

	"github.com/drill-tui/drill-tui/graph/internal/syntax"
	"github.com/drill-tui/drill-tui/graph/internal/workspace"
)

type java struct{ *Resolver }

func (*java) module(u *Unit, _ syntax.DefID, spec string) values {
	return values{{form: folder, Symbol: Symbol{Unit: u}, name: spec}}
}

// exported finds a class of a package, whose files may lie under several source roots.
func (j *java) exported(pkg value, name string) values {
	for _, root := range j.rootsOf(name+".java", pkg.Unit.Path) {
		if u := j.Unit(path.Join(root, name+".java")); u != nil && u.Package == pkg.name {
			return u.defined(syntax.TopLevel, name)
		}
	}
	return nil
}

func (j *java) global(u *Unit, name string) values {
	if name == strings.ToLower(name) {
		return anything // the start of a qualified name, or a member of a library's class
	}
	if found := j.exported(value{Symbol: Symbol{Unit: u}, name: u.Package}, name); len(found) > 0 {
		return found
	}
	// A class that is not public may share another's file.
	for _, other := range j.load(j.files.Find(workspace.Query{Word: "class " + name, Family: syntax.Java, Dir: u.dir(), Shallow: true})) {
		if found := other.defined(syntax.TopLevel, name); len(found) > 0 {
			return found
		}
	}
	return outside
}

func (*java) attached(Symbol, string) values { return nil }
