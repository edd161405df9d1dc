package resolve

import (
	"slices"

	"github.com/drill-tui/drill-tui/graph/internal/syntax"
)

// nameIndex finds a file's facts by name, so that asking about each name of a large file stays cheap.
// Each part is built when it is first needed.
type nameIndex struct {
	defs      map[string][]syntax.DefID
	qualified map[string][]syntax.DefID
	refs      map[string][]int // indexes of Refs
	imports   map[string][]int // indexes of Imports
	mentions  map[string]*mentions
	// refScans counts the searches of Refs that were made without the index.
	refScans int
}

// scansBeforeIndex is how often a file's references are searched before an index is cheaper.
const scansBeforeIndex = 8

// defsNamed is every definition with the name, including those that are not listed, such as a Rust impl.
func (u *Unit) defsNamed(name string) []syntax.DefID {
	if u.names.defs == nil {
		u.names.defs = make(map[string][]syntax.DefID, len(u.Defs))
		for id := range u.Defs {
			own := u.Defs[id].Name
			u.names.defs[own] = append(u.names.defs[own], syntax.DefID(id))
		}
	}
	return u.names.defs[name]
}

// named is every definition of a name in u, at any depth.
func (u *Unit) named(name string) (found values) {
	for _, id := range u.defsNamed(name) {
		if d := &u.Defs[id]; d.Listed() && !d.Kind.IsTestCall() {
			found = append(found, Symbol{u, id}.value())
		}
	}
	return found
}

// withQualifiedName is every definition with a name such as Cart.Average.
func (u *Unit) withQualifiedName(name string) values {
	if u.names.qualified == nil {
		u.names.qualified = make(map[string][]syntax.DefID, len(u.Defs))
		for i := range u.Defs {
			if d := &u.Defs[i]; d.Listed() && !d.Kind.IsTestCall() {
				own := u.Qualified(syntax.DefID(i))
				u.names.qualified[own] = append(u.names.qualified[own], syntax.DefID(i))
			}
		}
	}
	return u.symbols(u.names.qualified[name])
}

// refsTo lists the indexes of the references that mention a name.
func (u *Unit) refsTo(name string) (found []int) {
	if u.names.refScans < scansBeforeIndex {
		u.names.refScans++
		for i, ref := range u.Refs {
			if u.Exprs[ref.Expr].Name == name {
				found = append(found, i)
			}
		}
		return found
	}
	if u.names.refs == nil {
		u.names.refs = map[string][]int{}
		for i, ref := range u.Refs {
			mentioned := u.Exprs[ref.Expr].Name
			u.names.refs[mentioned] = append(u.names.refs[mentioned], i)
		}
	}
	return u.names.refs[name]
}

// aliasesOf lists the indexes of the imports that may give something called name another name.
func (u *Unit) aliasesOf(name string) []int {
	const anyName = "" // an import of a definition by its id, such as a default export
	if u.names.imports == nil {
		u.names.imports = map[string][]int{}
		for i, imp := range u.Imports {
			original := u.Exprs[imp.Expr].Name
			if u.Exprs[imp.Expr].Op == syntax.OpDef {
				original = anyName
			}
			u.names.imports[original] = append(u.names.imports[original], i)
		}
	}
	found := slices.Concat(u.names.imports[name], u.names.imports[anyName])
	slices.Sort(found)
	return slices.DeleteFunc(found, func(i int) bool {
		e := u.Exprs[u.Imports[i].Expr]
		return u.Imports[i].Name == name || e.Name != name && e.Op != syntax.OpDef
	})
}
