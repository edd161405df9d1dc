package resolve

import (
	"path"
	"strings"

	"github.com/drill-tui/drill-tui/graph/internal/syntax"
	"github.com/drill-tui/drill-tui/graph/internal/workspace"
)

// flat resolves C, C++ and Ruby, where a program has one namespace whatever
// its files include: a name with a single definition means that one.
type flat struct {
	*Resolver
	globals map[string]values
}

// maxDeclaringFiles is how many files are parsed to learn whether a name has one definition.
const maxDeclaringFiles = 60

func (f *flat) module(u *Unit, _ syntax.DefID, spec string) values {
	if u.family() == syntax.Ruby {
		spec = strings.TrimSuffix(spec, ".rb") + ".rb"
	}
	candidates := []string{path.Join(u.dir(), spec)}
	for _, root := range f.rootsOf(spec, u.Path) {
		candidates = append(candidates, path.Join(root, spec))
	}
	return f.firstModule(candidates...).or(outside)
}

// everywhere collects from each file that may declare name.
func (f *flat) everywhere(family syntax.Language, name, also string, find func(*Unit) values) (found values) {
	files := f.files.Find(workspace.Query{Word: name, Also: also, Family: family, Declares: true})
	if len(files) > maxDeclaringFiles {
		return missing
	}
	for _, u := range f.load(files) {
		found = found.with(find(u))
	}
	return found
}

func (f *flat) global(u *Unit, name string) values {
	if f.globals[name] == nil {
		f.globals[name] = f.everywhere(u.family(), name, "", func(other *Unit) values {
			return other.named(name).where(func(v value) bool {
				around := v.parent().kind()
				isMember := v.kind() == syntax.Method || v.kind() == syntax.Field
				return !isMember && (around == syntax.Module || around == syntax.Enum)
			})
		}).or(missing)
	}
	return f.globals[name]
}

// exported searches a C++ namespace, which any file may add to.
func (f *flat) exported(namespace value, name string) values {
	if !namespace.isDef() {
		return nil
	}
	return f.attached(namespace.Symbol, name)
}

// attached finds Cart::total defined outside its class, and the members of a reopened class or namespace.
func (f *flat) attached(owner Symbol, name string) values {
	return f.everywhere(owner.Unit.family(), name, owner.Def().Name, func(u *Unit) values {
		return u.ownedBy(owner.Def().Name, name).with(u.named(name).where(func(v value) bool {
			around := v.parent()
			return around.ID != syntax.TopLevel && u.Qualified(around.ID) == owner.Unit.Qualified(owner.ID)
		}))
	})
}
