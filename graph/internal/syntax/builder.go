package syntax

import "unicode"

// builder collects a file's facts and tracks the local variables in scope.
type builder struct {
	file     *File
	src      string
	interned map[Expr]ExprID
	scope    DefID
	locals   map[string]ExprID
	shadowed []shadowed
}

// shadowed is what a name meant before a binding that is still in scope.
type shadowed struct {
	name  string
	expr  ExprID
	bound bool
}

func newBuilder(lang Language, src []byte) *builder {
	return &builder{
		file:     &File{Language: lang, Exprs: []Expr{{Op: OpUnknown}, {Op: OpForeign}, {Op: OpNothing}}},
		src:      string(src),
		interned: make(map[Expr]ExprID, len(src)/64),
		scope:    TopLevel,
		locals:   map[string]ExprID{},
	}
}

func (b *builder) expr(e Expr) ExprID {
	id, ok := b.interned[e]
	if !ok {
		id = ExprID(len(b.file.Exprs))
		b.file.Exprs = append(b.file.Exprs, e)
		b.interned[e] = id
	}
	return id
}

// derive applies op to a value; nothing is known of what comes from an unknown one.
func (b *builder) derive(op Op, of ExprID) ExprID {
	if of <= Nothing {
		return Unknown
	}
	return b.expr(Expr{Op: op, A: of})
}

func (b *builder) list(elem ExprID) ExprID      { return b.expr(Expr{Op: OpList, A: elem}) }
func (b *builder) mapOf(key, val ExprID) ExprID { return b.expr(Expr{Op: OpMap, A: key, B: val}) }
func (b *builder) funcOf(result ExprID) ExprID  { return b.expr(Expr{Op: OpFunc, A: result}) }
func (b *builder) defExpr(id DefID) ExprID      { return b.expr(Expr{Op: OpDef, A: ExprID(id)}) }

func (b *builder) module(spec string) ExprID {
	return b.expr(Expr{Op: OpModule, Name: spec, A: ExprID(b.scope)})
}

func (b *builder) global(name string) ExprID {
	return b.expr(Expr{Op: OpName, Name: name, A: ExprID(b.scope)})
}

func (b *builder) selection(of ExprID, name string) ExprID {
	return b.expr(Expr{Op: OpSelect, Name: name, A: of})
}

func (b *builder) nth(tuple ExprID, index int) ExprID {
	if tuple <= Nothing {
		return Unknown
	}
	return b.expr(Expr{Op: OpNth, A: tuple, B: ExprID(index)})
}

func (b *builder) tuple(parts []ExprID) ExprID {
	rest := Nothing
	for i := len(parts) - 1; i >= 0; i-- {
		rest = b.expr(Expr{Op: OpTuple, A: parts[i], B: rest})
	}
	return rest
}

func (b *builder) either(x, y ExprID) ExprID {
	switch {
	case x == y || y == Nothing:
		return x
	case x == Nothing:
		return y
	}
	return b.expr(Expr{Op: OpEither, A: x, B: y})
}

// generic is the type name[args…]. Well-known containers keep their element
// type and wrappers give way to it; other types drop their arguments.
func (b *builder) generic(base ExprID, args []ExprID) ExprID {
	if len(args) == 0 {
		return base
	}
	switch shapeOf(b.file.Language, b.file.Exprs[base].Name) {
	case wrapper:
		return args[0]
	case container:
		return b.list(args[0])
	case dictionary:
		return b.mapOf(args[0], args[min(1, len(args)-1)])
	}
	if b.file.Language == Rust {
		return b.expr(Expr{Op: OpGeneric, Name: b.file.Exprs[base].Name, A: base})
	}
	return base
}

// use records a mention of a bare name, unless it is a local variable.
func (b *builder) use(name string, line int) ExprID {
	if e, ok := b.locals[name]; ok {
		return e
	}
	return b.refer(b.global(name), line)
}

// useMember records a mention of of.name.
func (b *builder) useMember(of ExprID, name string, line int) ExprID {
	return b.refer(b.selection(of, name), line)
}

func (b *builder) refer(e ExprID, line int) ExprID {
	if b.file.Exprs[e].Name == "" {
		return Unknown
	}
	b.file.Refs = append(b.file.Refs, Ref{Expr: e, In: b.scope, Line: line})
	return e
}

// call is the result of calling callee. If reading callee recorded a
// reference, at index since or later, that reference becomes a call.
func (b *builder) call(callee ExprID, since int) ExprID {
	for i := len(b.file.Refs) - 1; i >= since; i-- {
		if ref := &b.file.Refs[i]; ref.Expr == callee {
			ref.Call = true
			return b.derive(OpCall, callee)
		}
	}
	return b.derive(OpInvoke, callee)
}

func (b *builder) bind(name string, e ExprID) {
	if name == "" || name == "_" {
		return
	}
	old, bound := b.locals[name]
	b.shadowed = append(b.shadowed, shadowed{name, old, bound})
	b.locals[name] = e
}

// reassign widens a local variable of a dynamic language, since either value
// may reach a later use. It reports whether there is such a variable.
func (b *builder) reassign(name string, e ExprID) bool {
	old, ok := b.locals[name]
	if ok {
		b.locals[name] = b.either(old, e)
	}
	return ok
}

// block is a point to which leave returns the scope and the local variables.
type block struct {
	scope    DefID
	bindings int
}

func (b *builder) mark() block { return block{b.scope, len(b.shadowed)} }

func (b *builder) leave(to block) {
	for i := len(b.shadowed) - 1; i >= to.bindings; i-- {
		if s := b.shadowed[i]; s.bound {
			b.locals[s.name] = s.expr
		} else {
			delete(b.locals, s.name)
		}
	}
	b.shadowed = b.shadowed[:to.bindings]
	b.scope = to.scope
}

// enter adds a definition and makes it the scope, until leave is given the block.
func (b *builder) enter(d Def) (DefID, block) {
	outer := b.mark()
	d.Parent = b.scope
	b.file.Defs = append(b.file.Defs, d)
	b.scope = DefID(len(b.file.Defs) - 1)
	return b.scope, outer
}

// def is valid until the next definition is added.
func (b *builder) def(id DefID) *Def { return &b.file.Defs[id] }

func (b *builder) setType(id DefID, e ExprID) { b.def(id).Type = e }

func (b *builder) addBase(id DefID, e ExprID) { b.def(id).Bases = append(b.def(id).Bases, e) }

func (b *builder) scopeKind() Kind {
	if b.scope == TopLevel {
		return Module
	}
	return b.def(b.scope).Kind
}

// functionKind is the kind of a function declared in the current scope.
func (b *builder) functionKind() Kind {
	if kind := b.scopeKind(); kind.IsType() || kind == Impl {
		return Method
	}
	return Function
}

func (b *builder) addImport(name string, e ExprID, line int) {
	b.file.Imports = append(b.file.Imports, Import{Name: name, Expr: e, Scope: b.scope, Line: line})
}

func isCapitalized(name string) bool { return name != "" && unicode.IsUpper(rune(name[0])) }

// valueKind tells a constant from a variable by the spelling of its name.
func valueKind(name string) Kind {
	for _, r := range name {
		if unicode.IsLower(r) {
			return Variable
		}
	}
	return Constant
}
