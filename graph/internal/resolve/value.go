package resolve

import (
	"slices"

	"github.com/drill-tui/drill-tui/graph/internal/syntax"
)

// form is what sort of thing a value is.
type form uint8

const (
	unknown   form = iota // an object of some type
	lost                  // a name or path that should lead somewhere in the repository
	foreign               // defined outside the repository
	defined               // a definition, or a file as a module
	folder                // a Go, Java or Python package
	composite             // a list, map, tuple or function type
)

// value is what an expression may stand for.
type value struct {
	form form
	Symbol
	instance bool          // an object of the type, not the type
	expr     syntax.ExprID // of a composite, in Unit
	name     string        // of a folder
}

// values are the alternatives for one expression.
type values []value

// maxAlternatives keeps evaluation linear; beyond it a value counts as unknown.
const maxAlternatives = 24

var (
	anything = values{{form: unknown}}
	missing  = values{{form: lost}}
	outside  = values{{form: foreign}}
)

func (s Symbol) value() value { return value{form: defined, Symbol: s} }

func (u *Unit) module() value { return Symbol{u, syntax.TopLevel}.value() }

func (v value) isDef() bool { return v.form == defined && v.ID != syntax.TopLevel }

func (v value) isModule() bool {
	return v.form == folder || v.form == defined && v.kind() == syntax.Module
}

func (v value) shape() syntax.Expr {
	if v.form != composite {
		return syntax.Expr{}
	}
	return v.Unit.Exprs[v.expr]
}

func (vs values) with(more values) values {
	if len(vs) == 0 {
		return more
	}
	vs = slices.Clip(vs) // either may be remembered elsewhere
	for _, v := range more {
		if len(vs) >= maxAlternatives {
			v = anything[0]
		}
		if !slices.Contains(vs, v) {
			vs = append(vs, v)
		}
	}
	return vs
}

func (vs values) or(fallback values) values {
	if len(vs) == 0 {
		return fallback
	}
	return vs
}

func (vs values) each(f func(value) values) (all values) {
	for _, v := range vs {
		all = all.with(f(v))
	}
	return all
}

func (vs values) where(keep func(value) bool) (kept values) {
	for _, v := range vs {
		if keep(v) {
			kept = append(kept, v)
		}
	}
	return kept
}

// prefer narrows to the values that keep takes, if there are any.
func (vs values) prefer(keep func(value) bool) values {
	if len(vs) < 2 {
		return vs
	}
	return vs.where(keep).or(vs)
}

func (vs values) has(f form) bool {
	return slices.ContainsFunc(vs, func(v value) bool { return v.form == f })
}

func (vs values) hasSymbol(s Symbol) bool {
	return slices.ContainsFunc(vs, func(v value) bool { return v.form == defined && v.Symbol == s })
}

func (vs values) instances() values {
	return vs.each(func(v value) values {
		v.instance = v.isDef() && v.kind().IsType()
		return values{v}
	})
}
