package resolve

import (
	"path"
	"strings"

	"golang.org/x/mod/modfile"

	"github.com/drill-tui/drill-tui/graph/internal/syntax"
	"github.com/drill-tui/drill-tui/graph/internal/workspace"
)

type golang struct {
	*Resolver
	modules []goModule
	listed  bool
}

type goModule struct{ path, dir string }

func (g *golang) module(u *Unit, _ syntax.DefID, spec string) values {
	if !g.listed {
		g.listed = true
		for _, file := range g.manifests("go.mod") {
			g.modules = append(g.modules, goModule{modfile.ModulePath(g.files.Read(file)), path.Dir(file)})
		}
	}
	best := ""
	bestScore := -1
	for _, m := range g.modules {
		rest, ok := strings.CutPrefix(spec+"/", m.path+"/")
		if m.path == "std" {
			rest = spec
			ok = true
		}
		// Of two copies of a module, the importer means the one it is in.
		score := 2*len(m.path) + oneIf(within(u.Path, m.dir))
		if dir := path.Join(m.dir, rest); ok && score > bestScore && len(g.files.Under(dir)) > 0 {
			best = dir
			bestScore = score
		}
	}
	// With no go.mod, the end of the import path is all there is to go by.
	for rest := spec; best == "" && len(g.modules) == 0 && strings.Contains(rest, "/"); {
		_, rest, _ = strings.Cut(rest, "/")
		if len(g.files.Under(rest)) > 0 {
			best = rest
		}
	}
	if best == "" {
		return outside
	}
	return values{{form: folder, Symbol: Symbol{Unit: u}, name: best}}
}

// mentioning is the files of a folder that may declare name.
func (g *golang) mentioning(dir, name string) []*Unit {
	return g.load(g.files.Find(workspace.Query{Word: name, Family: syntax.Go, Dir: dir, Shallow: true, Declares: true}))
}

func (g *golang) exported(module value, name string) values {
	module.Symbol = Symbol{} // the answer is the same for every importer
	return g.remember(question{module, name, scoping}, func() (found values) {
		for _, u := range g.mentioning(module.name, name) {
			if u.Package != "main" && !strings.HasSuffix(u.Package, "_test") {
				found = found.with(u.defined(syntax.TopLevel, name))
			}
		}
		return found
	})
}

func (g *golang) global(u *Unit, name string) values {
	for _, imported := range u.imported(syntax.TopLevel, name) {
		return g.eval(u, imported)
	}
	unnamed := u.imported(syntax.TopLevel, "")
	for _, imported := range unnamed {
		if goPackageName(u.Exprs[imported].Name) == name {
			return g.eval(u, imported)
		}
	}
	// Each platform's file may have its own version, but a file that has one means that one.
	if own := u.defined(syntax.TopLevel, name); len(own) > 0 {
		return own
	}
	if found := g.inPackage(u, name, func(other *Unit) values { return other.defined(syntax.TopLevel, name) }); len(found) > 0 {
		return found
	}
	if isGoPredeclared(name) {
		return outside
	}
	if found := g.inScope(u.module().Symbol, name); len(found) > 0 {
		return found
	}
	for _, imported := range unnamed {
		for _, v := range g.eval(u, imported) {
			if v.form == folder && g.declaresPackage(v.name, name) {
				return values{v}
			}
		}
	}
	return outside
}

func (g *golang) declaresPackage(dir, name string) bool {
	for _, file := range g.files.Find(workspace.Query{Word: "package " + name, Family: syntax.Go, Dir: dir, Shallow: true}) {
		if u := g.Unit(file); u != nil && u.Package == name {
			return true
		}
	}
	return false
}

func (g *golang) inPackage(u *Unit, name string, find func(*Unit) values) (found values) {
	for _, other := range g.mentioning(u.dir(), name) {
		if other.Package == u.Package {
			found = found.with(find(other))
		}
	}
	return found
}

func (g *golang) attached(owner Symbol, name string) values {
	if owner.Def().Parent != syntax.TopLevel || owner.Def().Name == "" {
		return nil
	}
	return g.inPackage(owner.Unit, name, func(u *Unit) values { return u.ownedBy(owner.Def().Name, name) })
}

// goPackageName guesses a package's name from its import path.
func goPackageName(importPath string) string {
	name := path.Base(importPath)
	if len(name) > 1 && name[0] == 'v' && strings.Trim(name[1:], "0123456789") == "" {
		name = path.Base(path.Dir(importPath))
	}
	name, _, _ = strings.Cut(strings.TrimPrefix(name, "go-"), ".")
	return name
}

func isGoPredeclared(name string) bool {
	switch strings.TrimRight(name, "0123456789") {
	case "len", "cap", "append", "make", "new", "copy", "delete", "close", "panic", "recover", "min", "max", "clear", "int", "uint", "float", "rune", "uintptr":
		return true
	}
	return false
}
