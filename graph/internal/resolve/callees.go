package resolve

import (
	"slices"

	"github.com/drill-tui/drill-tui/graph/internal/syntax"
	"github.com/drill-tui/drill-tui/graph/internal/workspace"
)

// maxGuesses is how many files may declare a name before it is pointless to offer them as a call's candidates.
const maxGuesses = 3

// Callees finds the definitions that a symbol calls. Line is that of the call.
func (r *Resolver) Callees(s Symbol) []Site {
	return r.referenced(s.Unit, func(ref syntax.Ref) bool { return ref.Call && s.encloses(ref.In) })
}

// UsedAt finds the definitions that one line calls or uses.
func (r *Resolver) UsedAt(u *Unit, line int) []Site {
	return r.referenced(u, func(ref syntax.Ref) bool { return ref.Line == line })
}

func (r *Resolver) referenced(u *Unit, wanted func(syntax.Ref) bool) (sites []Site) {
	guessed := map[string]bool{}
	for _, ref := range u.Refs {
		if !wanted(ref) {
			continue
		}
		found := r.referents(u, ref)
		sure := !found.has(unknown) && !found.has(lost)
		if e := u.Exprs[ref.Expr]; ref.Call && !sure && !found.has(defined) && !guessed[e.Name] {
			guessed[e.Name] = true
			found = r.guess(u, e.Name, found.has(unknown))
		}
		for _, v := range found.where(value.isDef) {
			sure = sure && Identity(v.Symbol) == Identity(found[0].Symbol)
		}
		for _, v := range found.where(value.isDef) {
			sites = append(sites, Site{Symbol: v.Symbol, Line: ref.Line, Call: ref.Call, Resolved: sure})
		}
	}
	return sites
}

func (s Symbol) encloses(scope syntax.DefID) bool {
	for scope > s.ID {
		scope = s.Unit.Defs[scope].Parent
	}
	return scope == s.ID
}

func (r *Resolver) guess(from *Unit, name string, methodsOnly bool) (found values) {
	if methodRole(from.family(), name) != other {
		return nil // nearly always the standard library's
	}
	files := r.files.Find(workspace.Query{Word: name, Family: from.family(), Declares: true})
	if len(files) > maxGuesses {
		return nil
	}
	for _, u := range r.load(files) {
		found = found.with(u.named(name).where(func(v value) bool {
			return v.kind() == syntax.Method || v.kind() == syntax.Function && !methodsOnly
		}))
	}
	return found
}

// Definitions finds what is defined under a name. Fields and variants count only when nothing else is.
func (r *Resolver) Definitions(name string, accept func(Symbol) bool) []Symbol {
	for _, declares := range []bool{true, false} {
		var found []Symbol
		for _, u := range r.load(r.files.Find(workspace.Query{Word: name, Declares: declares})) {
			for id := range u.Defs {
				if s := (Symbol{u, syntax.DefID(id)}); s.Def().Name == name && s.Def().Listed() && accept(s) {
					found = append(found, s)
				}
			}
		}
		major := slices.DeleteFunc(slices.Clone(found), func(s Symbol) bool {
			return s.kind() == syntax.Field || s.kind() == syntax.Variant || s.kind().IsTestCall()
		})
		if len(major) > 0 {
			return major
		}
		if !declares {
			return found
		}
	}
	return nil
}

// Identity is the same for the overloads and platform variants of one symbol.
func Identity(s Symbol) string {
	switch {
	case s.Unit == nil:
		return ""
	case s.ID == syntax.TopLevel:
		return s.Unit.Path
	case s.Unit.family() == syntax.Go:
		return s.Unit.dir() + " " + s.Unit.Package + " " + s.Unit.Qualified(s.ID)
	}
	return s.Unit.Path + " " + s.Unit.Qualified(s.ID)
}
