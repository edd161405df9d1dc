// Package resolve links references to definitions, on demand, by imports,
// scopes and declared types. It follows no data flow between functions, so some
// references cannot be resolved. Those are reported as candidates.
package resolve

import (
	"path"

	"github.com/drill-tui/drill-tui/graph/internal/syntax"
	"github.com/drill-tui/drill-tui/graph/internal/workspace"
)

// Resolver remembers what it has worked out, for one question and one goroutine.
type Resolver struct {
	files      *workspace.Workspace
	units      map[string]*Unit
	languages  map[syntax.Language]language
	byBaseName map[string][]string

	found   map[question]values
	asking  int        // questions in progress
	cyclic  bool       // one of them led back to itself
	unfound []question // those answered with nothing since the outermost began
	depth   int
}

// New returns a resolver over the files.
func New(files *workspace.Workspace) *Resolver {
	r := &Resolver{files: files, units: map[string]*Unit{}, found: map[question]values{}}
	r.languages = map[syntax.Language]language{
		syntax.Go:         &golang{Resolver: r},
		syntax.Rust:       &rust{Resolver: r},
		syntax.Python:     &python{Resolver: r},
		syntax.JavaScript: &javascript{Resolver: r},
		syntax.Java:       &java{Resolver: r},
		syntax.C:          &flat{r, map[string]values{}},
		syntax.Ruby:       &flat{r, map[string]values{}},
	}
	return r
}

// language is what differs between the families: where names come from.
type language interface {
	// module finds what an import in a scope of u spells as spec.
	module(u *Unit, scope syntax.DefID, spec string) values
	// exported looks a name up in a module; it may find nothing.
	exported(module value, name string) values
	// global looks up a name that no scope of u defines or imports.
	global(u *Unit, name string) values
	// attached finds the members of a type that are declared outside it.
	attached(owner Symbol, name string) values
}

// Unit is a parsed file.
type Unit struct {
	Path string
	*syntax.File

	defs     map[binding][]syntax.DefID
	imports  map[binding][]syntax.ExprID
	owned    map[ownedName][]syntax.DefID
	names    nameIndex
	values   []values
	visiting []bool
}

type binding struct {
	scope syntax.DefID
	name  string
}

type ownedName struct{ owner, name string }

// Symbol is one definition.
type Symbol struct {
	Unit *Unit
	ID   syntax.DefID
}

// Def is the symbol's facts. It must not be the top level.
func (s Symbol) Def() *syntax.Def { return &s.Unit.Defs[s.ID] }

func (s Symbol) parent() Symbol { return Symbol{s.Unit, s.Def().Parent} }

// kind takes the top level for a module.
func (s Symbol) kind() syntax.Kind {
	if s.ID == syntax.TopLevel {
		return syntax.Module
	}
	return s.Def().Kind
}

// Unit returns a parsed file, or nil.
func (r *Resolver) Unit(file string) *Unit {
	u, known := r.units[file]
	if !known {
		if facts := r.files.Facts(file); facts != nil {
			u = &Unit{Path: file, File: facts}
		}
		r.units[file] = u
	}
	return u
}

// load parses files in parallel and returns those that could be.
func (r *Resolver) load(files []string) []*Unit {
	var missing []string
	for _, file := range files {
		if _, known := r.units[file]; !known {
			missing = append(missing, file)
		}
	}
	r.files.Load(missing)
	units := make([]*Unit, 0, len(files))
	for _, file := range files {
		if u := r.Unit(file); u != nil {
			units = append(units, u)
		}
	}
	return units
}

func (r *Resolver) languageOf(u *Unit) language { return r.languages[u.family()] }

func (u *Unit) family() syntax.Language { return u.Language.Family() }
func (u *Unit) dir() string             { return path.Dir(u.Path) }

// dynamic languages can give any object any member.
func (u *Unit) dynamic() bool {
	return u.family() == syntax.Python || u.family() == syntax.JavaScript || u.family() == syntax.Ruby
}

// implicitThis languages let a method name its type's members bare.
func (u *Unit) implicitThis() bool {
	return u.family() == syntax.Java || u.family() == syntax.C || u.family() == syntax.Ruby
}

func (u *Unit) index() {
	if u.defs != nil {
		return
	}
	u.defs = make(map[binding][]syntax.DefID, len(u.Defs))
	u.imports = make(map[binding][]syntax.ExprID, len(u.Imports))
	u.owned = map[ownedName][]syntax.DefID{}
	for i := range u.Defs {
		d := &u.Defs[i]
		id := syntax.DefID(i)
		switch {
		case !d.Listed() || d.Kind.IsTestCall():
		case d.Owner != "" || d.Parent != syntax.TopLevel && u.Defs[d.Parent].Kind == syntax.Impl:
			key := ownedName{u.OwnerName(id), d.Name}
			u.owned[key] = append(u.owned[key], id)
		default:
			key := binding{d.Parent, d.Name}
			if d.Kind == syntax.Constant && u.family() == syntax.C && d.Parent != syntax.TopLevel && u.Defs[d.Parent].Kind == syntax.Enum {
				outer := binding{u.Defs[d.Parent].Parent, d.Name} // an enumerator is visible beside its enum
				u.defs[outer] = append(u.defs[outer], id)
			}
			u.defs[key] = append(u.defs[key], id)
		}
	}
	for _, imp := range u.Imports {
		key := binding{imp.Scope, imp.Name}
		u.imports[key] = append(u.imports[key], imp.Expr)
	}
}

// defined is what a scope of u itself defines under name.
func (u *Unit) defined(scope syntax.DefID, name string) values {
	u.index()
	return u.symbols(u.defs[binding{scope, name}])
}

// ownedBy is the members called name that u declares outside their type.
func (u *Unit) ownedBy(owner, name string) values {
	u.index()
	return u.symbols(u.owned[ownedName{owner, name}])
}

func (u *Unit) imported(scope syntax.DefID, name string) []syntax.ExprID {
	u.index()
	return u.imports[binding{scope, name}]
}

func (u *Unit) symbols(ids []syntax.DefID) (found values) {
	for _, id := range ids {
		found = append(found, Symbol{u, id}.value())
	}
	return found
}
