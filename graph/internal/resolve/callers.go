package resolve

import (
	"go/token"
	"path"
	"slices"

	"github.com/drill-tui/drill-tui/graph/internal/syntax"
	"github.com/drill-tui/drill-tui/graph/internal/workspace"
	"github.com/drill-tui/drill-tui/internal/distinct"
)

// commonName is the number of files beyond which a quick search for a member
// reads only those that also name its type.
const commonName = 80

// Site is a place that calls or uses something.
type Site struct {
	// Symbol is the caller, which may be a file's top level, or the callee.
	Symbol
	Line     int
	Call     bool
	Resolved bool // or else a candidate
}

// Callers finds the calls and uses of symbols that share one name. A quick
// search may miss some uses of a member whose name is common.
func (r *Resolver) Callers(symbols []Symbol, quick bool) []Site {
	s := search{Resolver: r, quick: quick, seen: map[string]bool{}}
	for _, symbol := range symbols {
		s.targets = s.targets.with(r.variants(symbol))
	}
	first := symbols[0]
	if first.kind().IsTestCall() {
		return nil
	}
	s.owner = r.ownerOf(first)
	s.constructor = first.Unit.IsConstructor(first.ID)
	if s.constructor {
		s.follow(first.Unit.OwnerName(first.ID), r.scopeOf(first, first.Unit.OwnerName(first.ID), false))
	}
	s.follow(first.Def().Name, r.scopeOf(first, first.Def().Name, quick))
	return s.sites
}

// scopeOf lists the files that may refer to a symbol by a name.
func (r *Resolver) scopeOf(s Symbol, name string, quick bool) []string {
	if s.parent().kind().IsFunction() && s.kind() != syntax.Method {
		return []string{s.Unit.Path}
	}
	query := workspace.Query{Word: name, Family: s.Unit.family()}
	if query.Family == syntax.Go && !token.IsExported(name) {
		query.Dir = s.Unit.dir()
		query.Shallow = true
	}
	files := r.files.Find(query)
	if quick && len(files) > commonName {
		query.Also = s.Unit.OwnerName(s.ID)
		if query.Also == "" {
			query.Also = moduleWord(s.Unit.Path)
		}
		files = r.files.Find(query)
		if !slices.Contains(files, s.Unit.Path) {
			files = append(files, s.Unit.Path)
		}
	}
	return files
}

// variants are the definitions that stand for one thing: a Go function written
// once for each platform, or a property's getter and setter.
func (r *Resolver) variants(s Symbol) values {
	d := s.Def()
	own := values{s.value()}
	switch {
	case s.Unit.dynamic():
		return own.with(s.Unit.defined(d.Parent, d.Name))
	case s.Unit.family() == syntax.Go:
		return own.with(r.languageOf(s.Unit).(*golang).inPackage(s.Unit, d.Name, func(u *Unit) values {
			return u.withQualifiedName(s.Unit.Qualified(s.ID))
		}))
	}
	return own
}

// ownerOf is the type that a member belongs to.
func (r *Resolver) ownerOf(s Symbol) values {
	switch around := s.parent(); {
	case s.Def().Owner != "":
		return r.lookup(s.Unit, around.ID, s.Unit.OwnerName(s.ID)).each(r.finalType)
	case around.kind() == syntax.Impl:
		return r.receiver(s.Unit, around.Def().Type)
	case around.kind().IsType():
		return values{around.value()}
	}
	return nil
}

// search is the state of one Callers question.
type search struct {
	*Resolver
	targets     values
	owner       values
	constructor bool
	seen        map[string]bool // names already followed
	quick       bool
	sites       []Site
	candidates  int // how many of the sites are not resolved
}

// follow judges the references to a name, and follows the names it is imported as.
func (s *search) follow(name string, files []string) {
	if s.seen[name] {
		return
	}
	s.seen[name] = true
	for _, u := range s.load(files) {
		s.judgeMentions(u, name)
		for _, i := range u.aliasesOf(name) {
			if imp := u.Imports[i]; s.isSought(s.eval(u, imp.Expr)) {
				s.followAlias(u, imp.Name)
			}
		}
	}
}

func (s *search) followAlias(u *Unit, alias string) {
	if alias != syntax.DefaultExport {
		s.follow(alias, s.files.Find(workspace.Query{Word: alias, Family: u.family()}))
		return
	}
	// Whoever imports a default export chooses its name.
	if s.seen[u.Path] {
		return
	}
	s.seen[u.Path] = true
	for _, importer := range s.mayImport(u) {
		for _, imp := range importer.Imports {
			if imp.Name != "" && s.isSought(s.callable(s.eval(importer, imp.Expr))) {
				s.followAlias(importer, imp.Name)
			}
		}
	}
}

func (s *search) isSought(found values) bool {
	return slices.ContainsFunc(found, func(v value) bool {
		return v.isDef() && (s.targets.hasSymbol(v.Symbol) || s.constructor && s.owner.hasSymbol(v.Symbol))
	})
}

func (s *search) judge(u *Unit, ref syntax.Ref) {
	found := s.referents(u, ref)
	if s.constructor && ref.Call {
		found = found.each(func(v value) values {
			if !v.isDef() || !v.kind().IsType() {
				return values{v}
			}
			return fitting(s.member(v, s.targets[0].Def().Name), ref)
		})
	}
	hits := len(found.where(func(v value) bool { return v.isDef() && s.targets.hasSymbol(v.Symbol) }))
	if hits > 0 || slices.ContainsFunc(found, func(v value) bool { return s.mayReach(u, ref, v) }) {
		site := Site{Symbol: holder(u, ref.In), Line: ref.Line, Call: ref.Call, Resolved: hits == len(found)}
		s.sites = append(s.sites, site)
		if !site.Resolved {
			s.candidates++
		}
	}
}

// referents is what a reference may mean.
func (r *Resolver) referents(u *Unit, ref syntax.Ref) values {
	found := r.eval(u, ref.Expr).or(anything)
	if ref.Call {
		return fitting(r.callable(found), ref)
	}
	return found.prefer(func(v value) bool { return u.dynamic() || !v.isDef() || v.kind() != syntax.Method })
}

// fitting drops the overloads that take another number of arguments.
func fitting(overloads values, ref syntax.Ref) values {
	return overloads.prefer(func(v value) bool { return !v.isDef() || v.Def().Arity == 0 || v.Def().Arity == ref.Arity })
}

// mayReach reports whether a reference that means v could still get to the target.
func (s *search) mayReach(u *Unit, ref syntax.Ref, v value) bool {
	target := s.targets[0]
	kind := target.kind()
	bare := u.Exprs[ref.Expr].Op != syntax.OpSelect
	isMember := kind == syntax.Method || kind == syntax.Property || kind == syntax.Field
	if !u.dynamic() && (kind == syntax.Method && !ref.Call || kind == syntax.Field && ref.Call && u.family() != syntax.Go && u.family() != syntax.C) {
		return false
	}
	switch v.form {
	case lost:
		return !bare || !isMember || u.implicitThis()
	case unknown:
		return isMember && (!bare || u.implicitThis()) || !bare && (u.dynamic() || u.implicitThis())
	case foreign:
		// A Rust trait can add its methods to anyone's type.
		around := target.parent()
		return !bare && u.family() == syntax.Rust && (around.kind() == syntax.Trait || around.kind() == syntax.Impl && !s.owner.has(defined))
	}
	return isMember && kind != syntax.Field && !s.constructor && v.isDef() && s.overrides(v.Symbol) && !isSuperCall(u, ref)
}

func isSuperCall(u *Unit, ref syntax.Ref) bool {
	e := u.Exprs[ref.Expr]
	return e.Op == syntax.OpSelect && u.Exprs[e.A].Op == syntax.OpSuper
}

// overrides reports whether a call of method may be dispatched to the target.
func (s *search) overrides(method Symbol) bool {
	declarer := method.parent()
	target := s.targets[0]
	if declarer.kind() == syntax.Interface && target.Unit.family() != syntax.Java && target.parent().kind() != syntax.Impl {
		return slices.ContainsFunc(s.owner, func(owner value) bool { return s.satisfies(owner, declarer) })
	}
	return declarer.kind().IsType() && slices.Contains(s.supertypes(), declarer)
}

// supertypes are the declared types and traits whose methods the target may override.
func (s *search) supertypes() (found []Symbol) {
	add := func(types values) {
		for _, t := range types.where(value.isDef) {
			found = append(found, t.Symbol)
		}
	}
	switch target := s.targets[0]; {
	case target.parent().kind() == syntax.Impl:
		add(s.bases(target.parent().value()))
	case target.Unit.family() == syntax.Go: // embedding does not dispatch
	default:
		level := s.owner
		for depth := 0; len(level) > 0 && depth < maxAlternatives; depth++ {
			level = level.each(s.bases).where(value.isDef)
			add(level)
		}
	}
	return found
}

// satisfies reports whether a type has every method that a structural interface declares.
func (r *Resolver) satisfies(t value, iface Symbol) bool {
	for _, d := range iface.Unit.Defs {
		if d.Parent == iface.ID && d.Kind == syntax.Method && len(r.member(t, d.Name)) == 0 {
			return false
		}
	}
	return true
}

// holder is the definition that a reference in a scope is counted against.
func holder(u *Unit, scope syntax.DefID) Symbol {
	s := Symbol{u, scope}
	for s.ID != syntax.TopLevel && (!s.Def().Listed() || s.kind() == syntax.Field || s.kind() == syntax.Variant) {
		s = s.parent()
	}
	return s
}

// moduleWord is the word by which an import names a file.
func moduleWord(file string) string {
	switch name := stem(file); {
	case syntax.LanguageOf(file) == syntax.Go, name == "index", name == "mod", name == "__init__":
		return path.Base(path.Dir(file))
	default:
		return name
	}
}

func (r *Resolver) mayImport(u *Unit) []*Unit {
	files := r.files.Find(workspace.Query{Word: moduleWord(u.Path), Family: u.family()})
	if stem(u.Path) == "index" { // also as ./index, .. or ../
		for _, word := range []string{"index", "require"} {
			files = append(files, r.files.Find(workspace.Query{Word: word, Family: u.family(), Dir: u.dir()})...)
		}
		files = distinct.Sorted(files)
	}
	return r.load(files)
}

// Importers finds the imports of a whole file, which depend on it whether or not they use a name from it.
func (r *Resolver) Importers(u *Unit) (sites []Site) {
	if u.family() == syntax.Go || u.family() == syntax.Java || u.family() == syntax.Rust {
		return nil // an import there runs no code
	}
	for _, importer := range r.mayImport(u) {
		for _, imp := range importer.Imports {
			e := importer.Exprs[imp.Expr]
			if r.eval(importer, imp.Expr).hasSymbol(u.module().Symbol) || e.Op == syntax.OpSelect && r.eval(importer, e.A).hasSymbol(u.module().Symbol) {
				sites = append(sites, Site{Symbol: importer.module().Symbol, Line: imp.Line, Resolved: true})
				break
			}
		}
	}
	return sites
}
