package resolve

import (
	"cmp"
	"path"
	"strings"

	"github.com/pelletier/go-toml/v2"

	"github.com/drill-tui/drill-tui/graph/internal/syntax"
	"github.com/drill-tui/drill-tui/graph/internal/workspace"
)

type rust struct {
	*Resolver
	libraries map[string]string // a crate's name to its root file
}

// module finds the file of `mod spec;`, or of its #[path].
func (r *rust) module(u *Unit, scope syntax.DefID, spec string) values {
	if strings.HasSuffix(spec, ".rs") {
		return r.firstModule(path.Join(u.dir(), spec)).or(missing)
	}
	if scope != syntax.TopLevel {
		spec = strings.ReplaceAll(u.Qualified(scope), ".", "/") + "/" + spec
	}
	// A crate's root and a mod.rs keep their children beside them; other files, in a folder of their name.
	below := path.Join(u.dir(), stem(u.Path), spec)
	beside := path.Join(u.dir(), spec)
	return r.firstModule(below+".rs", below+"/mod.rs", beside+".rs", beside+"/mod.rs").or(missing)
}

func (r *rust) exported(module value, name string) values {
	switch name {
	case "self":
		return values{module}
	case "super":
		if module.ID != syntax.TopLevel {
			return values{enclosingModule(module.parent()).value()}
		}
		return r.parentFile(module.Unit)
	case "crate":
		return r.crateRoot(module.Unit)
	}
	return r.inScope(module.Symbol, name)
}

// parentFile finds the module that declares u with `mod`.
func (r *rust) parentFile(u *Unit) values {
	return r.remember(question{u.module(), "super", scoping}, func() values {
		dir := u.dir()
		name := stem(u.Path)
		switch name {
		case "lib", "main":
			return nil
		case "mod":
			dir, name = path.Dir(dir), path.Base(dir)
		}
		declares := func(file string) bool {
			if file == u.Path || !r.files.Has(file) || r.Unit(file) == nil {
				return false
			}
			parent := r.Unit(file)
			for _, imp := range parent.Imports {
				e := parent.Exprs[imp.Expr]
				mayBe := e.Op == syntax.OpModule && (e.Name == name || path.Base(e.Name) == path.Base(u.Path))
				if mayBe && r.eval(parent, imp.Expr).hasSymbol(u.module().Symbol) {
					return true
				}
			}
			return false
		}
		for _, file := range []string{path.Join(dir, "mod.rs"), dir + ".rs", path.Join(dir, "lib.rs"), path.Join(dir, "main.rs")} {
			if declares(file) {
				return values{r.Unit(file).module()}
			}
		}
		// An integration test's root has any name, and #[path] allows any place.
		for _, file := range r.files.Find(workspace.Query{Word: name, Also: "mod", Family: syntax.Rust, Dir: path.Dir(dir)}) {
			if declares(file) {
				return values{r.Unit(file).module()}
			}
		}
		return nil
	})
}

func (r *rust) crateRoot(u *Unit) values {
	// Most files lie in the one crate of their src folder, which spares parsing every module above them.
	src := path.Join(r.crateDir(u.Path), "src")
	library := path.Join(src, "lib.rs")
	binary := path.Join(src, "main.rs")
	if within(u.Path, src) && !within(u.Path, src+"/bin") && r.files.Has(library) != r.files.Has(binary) {
		return r.firstModule(library, binary)
	}
	for range maxDepth {
		parent := r.parentFile(u)
		if len(parent) == 0 {
			break
		}
		u = parent[0].Unit
	}
	return values{u.module()}
}

func (r *rust) crateDir(file string) string {
	dir := path.Dir(file)
	for dir != "." && !r.files.Has(dir+"/Cargo.toml") {
		dir = path.Dir(dir)
	}
	return dir
}

func (r *rust) global(_ *Unit, name string) values {
	if r.libraries == nil {
		r.libraries = map[string]string{}
		for _, file := range r.manifests("Cargo.toml") {
			var manifest struct{ Package, Lib struct{ Name, Path string } }
			if toml.Unmarshal(r.files.Read(file), &manifest) == nil && manifest.Package.Name != "" {
				crate := strings.ReplaceAll(cmp.Or(manifest.Lib.Name, manifest.Package.Name), "-", "_")
				r.libraries[crate] = path.Join(path.Dir(file), cmp.Or(manifest.Lib.Path, "src/lib.rs"))
			}
		}
	}
	return r.firstModule(r.libraries[name]).or(outside)
}

// attached searches the impl blocks in the type's own file, then in its crate.
func (r *rust) attached(owner Symbol, name string) values {
	in := func(u *Unit) values {
		return u.ownedBy(owner.Def().Name, name).where(func(v value) bool {
			return r.receiver(u, v.parent().Def().Type).hasSymbol(owner)
		})
	}
	found := in(owner.Unit)
	if len(found) == 0 {
		query := workspace.Query{Word: name, Also: owner.Def().Name, Family: syntax.Rust, Dir: r.crateDir(owner.Unit.Path), Declares: true}
		for _, u := range r.load(r.files.Find(query)) {
			found = found.with(in(u))
		}
	}
	// An inherent method hides a trait's.
	return found.prefer(func(v value) bool { return len(v.parent().Def().Bases) == 0 })
}
