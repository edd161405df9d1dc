package resolve

import (
	"path"
	"strings"

	"github.com/drill-tui/drill-tui/graph/internal/syntax"
)

type python struct{ *Resolver }

func (p *python) module(u *Unit, _ syntax.DefID, spec string) values {
	name := strings.TrimLeft(spec, ".")
	relative := strings.ReplaceAll(name, ".", "/")
	if dots := len(spec) - len(name); dots > 0 {
		return p.at(u, path.Join(u.dir(), strings.Repeat("../", dots-1), relative)).or(missing)
	}
	// The search path is unknown, but none of its folders is itself a package.
	for _, file := range []string{relative + "/__init__.py", relative + ".py"} {
		for _, root := range p.rootsOf(file, u.Path) {
			if !p.files.Has(path.Join(root, "__init__.py")) || root == "." {
				return p.firstModule(path.Join(root, file)).or(missing)
			}
		}
	}
	return p.at(u, relative).or(p.at(u, "src/"+relative)).or(outside)
}

// at is the module or package at a path, which has no extension.
func (p *python) at(from *Unit, name string) values {
	if found := p.firstModule(path.Join(name, "__init__.py"), name+".py"); found != nil {
		return found
	}
	for _, file := range p.files.Under(name) {
		if strings.HasSuffix(file, ".py") {
			return values{{form: folder, Symbol: Symbol{Unit: from}, name: name}}
		}
	}
	return nil
}

func (p *python) exported(module value, name string) values {
	if module.form == folder {
		return p.at(module.Unit, path.Join(module.name, name))
	}
	found := p.inScope(module.Symbol, name)
	if (len(found) == 0 || found.has(lost)) && stem(module.Unit.Path) == "__init__" {
		return p.at(module.Unit, path.Join(module.Unit.dir(), name)).or(found)
	}
	return found
}

func (*python) global(*Unit, string) values    { return outside }
func (*python) attached(Symbol, string) values { return nil }
