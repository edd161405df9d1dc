package resolve

import (
	"strings"

	"github.com/drill-tui/drill-tui/graph/internal/syntax"
)

// maxDepth ends chains of aliases and calls that no real program has.
const maxDepth = 200

// eval is what an expression names. Where an expression refers to itself, that part counts as nothing.
func (r *Resolver) eval(u *Unit, id syntax.ExprID) values {
	if u.values == nil {
		u.values = make([]values, len(u.Exprs))
		u.visiting = make([]bool, len(u.Exprs))
	}
	switch {
	case u.values[id] != nil:
		return u.values[id]
	case u.visiting[id]:
		return nil
	case r.depth > maxDepth:
		return anything
	}
	u.visiting[id] = true
	r.depth++
	result := r.compute(u, id)
	r.depth--
	u.visiting[id] = false
	u.values[id] = result.or(values{})
	return result
}

func (r *Resolver) compute(u *Unit, id syntax.ExprID) values {
	switch e := u.Exprs[id]; e.Op {
	case syntax.OpForeign:
		return outside
	case syntax.OpNothing:
		return nil
	case syntax.OpName:
		return r.lookup(u, syntax.DefID(e.A), e.Name)
	case syntax.OpMacro:
		return r.macro(u, e.Name)
	case syntax.OpDef:
		return values{Symbol{u, syntax.DefID(e.A)}.value()}
	case syntax.OpModule:
		return r.languageOf(u).module(u, syntax.DefID(e.A), e.Name)
	case syntax.OpSelect:
		return r.receiver(u, e.A).each(func(v value) values { return r.selectFrom(v, e.Name) })
	case syntax.OpSuper:
		return r.receiver(u, e.A).each(r.bases)
	case syntax.OpCall:
		return r.call(u, e.A)
	case syntax.OpInvoke:
		return r.typeOf(u, e.A).each(r.result)
	case syntax.OpList, syntax.OpMap, syntax.OpTuple, syntax.OpFunc:
		return values{{form: composite, Symbol: Symbol{Unit: u}, expr: id}}
	case syntax.OpElem, syntax.OpKey, syntax.OpNth:
		return r.receiver(u, e.A).each(func(v value) values { return r.part(v, e) })
	case syntax.OpEither:
		return r.eval(u, e.A).with(r.eval(u, e.B))
	case syntax.OpGeneric:
		if base := r.eval(u, e.A); !base.has(foreign) {
			return base
		}
	}
	return anything
}

// receiver is what stands before a dot: a module, a type or an object, never a variable.
func (r *Resolver) receiver(u *Unit, id syntax.ExprID) values {
	return r.eval(u, id).prefer(func(v value) bool { return !v.isDef() || !v.kind().IsFunction() }).each(r.finalType).or(anything)
}

// typeOf is the objects of a declared type.
func (r *Resolver) typeOf(u *Unit, id syntax.ExprID) values { return r.receiver(u, id).instances() }

// finalType replaces a variable by its type and an alias by what it stands for.
func (r *Resolver) finalType(v value) values {
	if !v.isDef() {
		return values{v}
	}
	switch d := v.Def(); {
	case d.Kind == syntax.Alias:
		return r.remember(question{v, "", settling}, func() values { return r.receiver(v.Unit, d.Type) })
	case d.Kind == syntax.Variant && v.Unit.family() == syntax.Rust:
		return values{v} // its fields are its own
	case d.Kind == syntax.Variant:
		return values{v.parent().value()}.instances()
	case d.Kind.IsValue() && d.Type == syntax.Unknown && v.Unit.family() == syntax.JavaScript:
		return values{v} // an object literal, whose methods are its children
	case d.Kind.IsValue() || d.Kind == syntax.Property:
		return r.remember(question{v, "", settling}, func() values { return r.typeOf(v.Unit, d.Type) })
	}
	return values{v}
}

// underlying is what a named type is defined as, such as the list behind type Items []Item.
func (r *Resolver) underlying(v value) values {
	if !v.isDef() || v.Def().Type == syntax.Unknown {
		return anything
	}
	return r.remember(question{v, "", unwrapping}, func() values {
		return r.typeOf(v.Unit, v.Def().Type).each(func(inner value) values {
			if inner.isDef() && inner.kind() == syntax.Type {
				return r.underlying(inner)
			}
			return values{inner}
		})
	})
}

// part is an element, a key or one part of a tuple.
func (r *Resolver) part(v value, e syntax.Expr) values {
	if v.isDef() {
		if e.Op == syntax.OpElem && v.kind().IsFunction() {
			return values{v} // F[T]
		}
		return r.underlying(v).each(func(inner value) values {
			if inner.form != composite {
				return anything
			}
			return r.part(inner, e)
		})
	}
	switch shape := v.shape(); {
	case shape.Op == syntax.OpList && e.Op == syntax.OpElem, shape.Op == syntax.OpMap && e.Op == syntax.OpKey:
		return r.typeOf(v.Unit, shape.A)
	case shape.Op == syntax.OpMap && e.Op == syntax.OpElem && v.Unit.family() != syntax.Python: // Python iterates over keys
		return r.typeOf(v.Unit, shape.B)
	case shape.Op == syntax.OpTuple && e.Op == syntax.OpNth:
		for range e.B {
			shape = v.Unit.Exprs[shape.B]
			if shape.Op != syntax.OpTuple {
				return anything
			}
		}
		return r.typeOf(v.Unit, shape.A)
	}
	return anything
}

func (r *Resolver) call(u *Unit, callee syntax.ExprID) values {
	e := u.Exprs[callee]
	targets := r.callable(r.eval(u, callee))
	if e.Op == syntax.OpSelect && !targets.has(defined) {
		return r.receiver(u, e.A).each(func(v value) values { return r.libraryResult(u, v, e.Name) })
	}
	if targets.has(foreign) && u.family() != syntax.Go && constructs(e.Name) {
		return outside
	}
	return targets.each(r.finalType).each(r.result)
}

// callable picks a method over a field of the same name, and a module's default export over the module.
func (r *Resolver) callable(targets values) values {
	return targets.prefer(func(v value) bool { return v.isDef() && !v.kind().IsValue() || v.form <= foreign }).each(func(v value) values {
		if v.form == defined && v.ID == syntax.TopLevel && v.Unit.family() == syntax.JavaScript {
			return r.inScope(v.Symbol, syntax.DefaultExport).or(anything)
		}
		return values{v}
	})
}

func constructs(name string) bool {
	return name == "new" || name == "with_capacity" || name != "" && name[:1] != strings.ToLower(name[:1])
}

// result is what calling v gives.
func (r *Resolver) result(v value) values {
	switch {
	case v.shape().Op == syntax.OpFunc:
		return r.typeOf(v.Unit, v.shape().A)
	case !v.isDef():
		return anything
	case v.kind() == syntax.Function && v.Unit.family() == syntax.JavaScript && v.Def().Type == syntax.Nothing && constructs(v.Def().Name):
		return values{v} // a constructor function
	case v.kind().IsFunction():
		return r.typeOf(v.Unit, v.Def().Type)
	case v.kind() == syntax.Variant:
		return values{v.parent().value()}.instances()
	case v.kind().IsType() && (!v.instance || v.Unit.dynamic()):
		return values{v}.instances()
	}
	return r.underlying(v).each(func(inner value) values {
		if inner.form != composite {
			return anything
		}
		return r.result(inner)
	})
}

// libraryResult knows what the common methods of the standard libraries return.
func (r *Resolver) libraryResult(u *Unit, of value, method string) values {
	shape := of.shape()
	switch role := methodRole(u.family(), method); {
	case role == same && of.form != lost:
		return values{of}.instances()
	case role == unwraps && shape.Op == syntax.OpList:
		return r.typeOf(of.Unit, shape.A)
	case role == unwraps && shape.Op == syntax.OpMap:
		return r.typeOf(of.Unit, shape.B)
	case role == unwraps && u.family() == syntax.Rust && of.isDef():
		return values{of} // lock() has already stood for the guard
	case role == picks && shape.Op == syntax.OpList:
		return values{of}
	case of.form == foreign && u.family() != syntax.Go && constructs(method):
		return outside
	}
	return anything
}

type role uint8

const (
	other   role = iota
	same         // returns its receiver, or a view of it
	unwraps      // returns a container's element
	picks        // returns a container of the same elements
)

func methodRole(family syntax.Language, method string) role {
	if family == syntax.Rust {
		switch method {
		case "clone", "to_owned", "default", "from", "as_mut", "map_err", "ok", "ok_or", "ok_or_else", "context", "with_context", "cloned", "copied":
			return same
		case "unwrap", "expect", "unwrap_or", "unwrap_or_else", "unwrap_or_default", "lock", "read", "write", "borrow", "borrow_mut":
			return unwraps
		case "as_ref", "as_deref", "iter", "iter_mut", "into_iter", "drain", "filter", "rev", "take", "skip", "get", "get_mut", "first", "last", "pop", "next", "find", "as_slice":
			return picks
		}
		return other
	}
	switch method {
	case "get", "pop", "shift", "at", "find", "next", "orElseThrow", "orElse", "front", "back":
		return unwraps
	case "filter", "slice", "stream", "iterator":
		return picks
	}
	return other
}
