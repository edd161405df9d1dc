package resolve

import (
	"github.com/drill-tui/drill-tui/graph/internal/syntax"
	"github.com/drill-tui/drill-tui/graph/internal/workspace"
)

// question is something asked about a value, by which its answer is remembered.
type question struct {
	of   value
	name string
	kind questionKind
}

type questionKind uint8

const (
	scoping    questionKind = iota // what a name means in a scope
	selecting                      // what a member of a value is
	settling                       // what a variable's type is, or what an alias stands for
	unwrapping                     // what a named type is defined as
	globally                       // what a name means that no scope of its file has
	expanding                      // which Rust macro a name means
)

// remember answers each question once. Modules import each other in circles,
// so a question that is already being asked gets no answer, and the empty
// answers given meanwhile are forgotten afterwards.
func (r *Resolver) remember(q question, answer func() values) values {
	q.of.instance = false
	if found, ok := r.found[q]; ok {
		r.cyclic = r.cyclic || found == nil
		return found
	}
	r.found[q] = nil
	r.asking++
	found := answer()
	r.asking--
	r.found[q] = found.or(values{})
	if len(found) == 0 && r.cyclic && r.asking > 0 {
		r.unfound = append(r.unfound, q)
	}
	if r.asking == 0 {
		for _, stale := range r.unfound {
			delete(r.found, stale)
		}
		r.cyclic = false
		r.unfound = r.unfound[:0]
	}
	return found
}

// lookup finds a bare name, from a scope outwards.
func (r *Resolver) lookup(u *Unit, from syntax.DefID, name string) values {
	if u.family() == syntax.Rust && (name == "self" || name == "super" || name == "crate") {
		return r.languageOf(u).exported(enclosingModule(Symbol{u, from}).value(), name).or(missing)
	}
	for scope := (Symbol{u, from}); ; scope = scope.parent() {
		if found := r.visibleIn(scope, name, scope.ID == from); len(found) > 0 {
			return found
		}
		// A Rust module does not see the names of the module around it.
		if scope.ID == syntax.TopLevel || u.family() == syntax.Rust && scope.kind() == syntax.Module {
			break
		}
	}
	return r.remember(question{u.module(), name, globally}, func() values { return r.languageOf(u).global(u, name) })
}

func (r *Resolver) visibleIn(scope Symbol, name string, innermost bool) values {
	u := scope.Unit
	kind := scope.kind()
	switch {
	case scope.ID == syntax.TopLevel:
		if u.family() == syntax.Go {
			return nil // its imports and its package are one scope
		}
	case u.implicitThis() && (kind.IsType() || kind == syntax.Module && u.family() == syntax.Ruby):
		// Inside a class, its name is the class and not its constructor.
		return r.member(scope.value(), name).where(func(v value) bool { return v.isDef() && !v.Unit.IsConstructor(v.ID) || v.isDef() && u.dynamic() })
	case u.implicitThis() && scope.Def().Owner != "" && name != u.OwnerName(scope.ID):
		return r.lookup(u, scope.Def().Parent, u.OwnerName(scope.ID)).each(r.finalType).each(func(owner value) values {
			return r.member(owner, name).where(value.isDef)
		})
	case kind.IsType() && (!innermost || u.family() != syntax.Python), kind.IsValue(), kind == syntax.Impl:
		return nil
	}
	return r.inScope(scope, name).where(func(v value) bool {
		return !v.isDef() || v.Unit != u || v.kind() != syntax.Method || kind.IsType() // an object literal's method is no variable
	})
}

// inScope is what one scope defines or imports under name.
func (r *Resolver) inScope(scope Symbol, name string) values {
	u := scope.Unit
	own := u.defined(scope.ID, name)
	imports := u.imported(scope.ID, name)
	wildcards := u.imported(scope.ID, syntax.Wildcard)
	if len(imports) == 0 && (len(own) > 0 || len(wildcards) == 0) {
		return own
	}
	return r.remember(question{scope.value(), name, scoping}, func() values {
		found := own
		for _, imported := range imports {
			found = found.with(r.eval(u, imported))
		}
		if len(found) > 0 {
			return found
		}
		unsure := false
		for _, wildcard := range wildcards {
			modules := r.eval(u, wildcard)
			unsure = unsure || modules.has(lost)
			found = modules.each(func(module value) values { return r.member(module, name) })
			found = found.where(func(v value) bool { return v.form > lost })
			if len(found) > 0 {
				return found
			}
		}
		if unsure {
			return missing
		}
		return nil
	})
}

// selectFrom is v.name.
func (r *Resolver) selectFrom(v value, name string) values {
	switch v.form {
	case unknown, lost, foreign:
		return values{v}
	case composite:
		return outside
	}
	found := r.member(v, name)
	switch {
	case len(found) > 0:
		return found
	case v.isModule():
		return missing
	}
	return anything
}

// member finds a name in a module, or in a type and its supertypes. It may find nothing.
func (r *Resolver) member(v value, name string) values {
	switch {
	case v.form != defined && v.form != folder:
		return nil
	case v.isModule() && v.Unit.family() != syntax.Ruby:
		return r.languageOf(v.Unit).exported(v, name)
	case !v.isDef():
		return nil
	}
	return r.remember(question{v, name, selecting}, func() values {
		// The nearest supertype that has the name wins.
		seen := values{v}
		inheritsForeign := false
		for level := (values{v}); len(level) > 0; {
			found := level.each(func(t value) values { return r.ownMember(t, name) })
			if len(found) > 0 {
				return found
			}
			level = level.each(r.bases)
			inheritsForeign = inheritsForeign || level.has(foreign)
			level = level.where(func(t value) bool { return t.isDef() && !seen.hasSymbol(t.Symbol) })
			seen = append(seen, level...)
		}
		if inheritsForeign && !v.Unit.dynamic() && v.Unit.family() != syntax.Rust {
			return outside
		}
		return nil
	})
}

func (r *Resolver) ownMember(t value, name string) values {
	if t.kind().IsFunction() {
		return t.Unit.ownedBy(t.Def().Name, name) // a JavaScript constructor function
	}
	own := t.Unit.defined(t.ID, name)
	// A Rust method may share its name with a field.
	if len(own) > 0 && (t.Unit.family() != syntax.Rust || own[0].kind() != syntax.Field) {
		return own
	}
	return own.with(r.languageOf(t.Unit).attached(t.Symbol, name))
}

// bases are the types whose members t has too.
func (r *Resolver) bases(t value) (all values) {
	if !t.isDef() {
		return anything
	}
	for _, base := range t.Def().Bases {
		all = all.with(r.typeOf(t.Unit, base))
	}
	switch {
	case t.kind() == syntax.Type && t.Def().Type != syntax.Unknown:
		all = all.with(r.typeOf(t.Unit, t.Def().Type).where(func(v value) bool { return v.form != composite }))
	case t.kind() == syntax.Variant:
		all = all.with(values{t.parent().value()})
	case t.Unit.family() == syntax.Rust && t.kind().IsType():
		for _, id := range t.Unit.defsNamed(t.Def().Name) {
			if impl := (Symbol{t.Unit, id}); impl.kind() == syntax.Impl {
				all = all.with(r.bases(impl.value()))
			}
		}
	}
	return all
}

// macro finds a Rust macro. Its scope is textual, so its name is all there is to go by.
func (r *Resolver) macro(u *Unit, name string) values {
	in := func(u *Unit) values {
		return u.named(name).where(func(v value) bool { return v.kind() == syntax.Macro })
	}
	if own := in(u); len(own) > 0 {
		return own
	}
	if isStandardMacro(name) {
		return outside
	}
	return r.remember(question{name: name, kind: expanding}, func() (found values) {
		for _, other := range r.load(r.files.Find(workspace.Query{Word: name, Also: "macro_rules", Family: syntax.Rust, Declares: true})) {
			found = found.with(in(other))
		}
		return found.or(outside)
	})
}

func isStandardMacro(name string) bool {
	switch name {
	case "format", "vec", "assert", "assert_eq", "assert_ne", "debug_assert", "matches", "panic", "println", "eprintln", "write", "writeln", "unreachable":
		return true
	}
	return false
}

func enclosingModule(s Symbol) Symbol {
	for s.kind() != syntax.Module {
		s = s.parent()
	}
	return s
}
