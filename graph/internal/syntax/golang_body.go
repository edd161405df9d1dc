package syntax

import (
	"go/ast"
	"go/token"
)

func (w goWalker) statements(list []ast.Stmt) {
	for _, s := range list {
		w.statement(s)
	}
}

func (w goWalker) statement(s ast.Stmt) {
	switch s := s.(type) {
	case nil, *ast.BranchStmt:
	case *ast.LabeledStmt:
		w.statement(s.Stmt)
	case *ast.DeclStmt:
		if decl, ok := s.Decl.(*ast.GenDecl); ok {
			w.declaration(decl)
		}
	case *ast.AssignStmt:
		w.assign(s.Tok, s.Lhs, w.assigned(len(s.Lhs), s.Rhs))
	case *ast.RangeStmt:
		defer w.leave(w.mark())
		over := w.value(s.X)
		w.assign(s.Tok, []ast.Expr{s.Key, s.Value}, []ExprID{w.derive(OpKey, over), w.derive(OpElem, over)})
		w.statement(s.Body)
	case *ast.TypeSwitchStmt:
		w.typeSwitch(s)
	default:
		defer w.leave(w.mark())
		w.inside(s)
	}
}

// inside visits the statements and expressions directly under n, in order.
func (w goWalker) inside(n ast.Node) {
	ast.Inspect(n, func(child ast.Node) bool {
		if child == n {
			return true
		}
		switch child := child.(type) {
		case ast.Stmt:
			w.statement(child)
		case ast.Expr:
			w.value(child)
		}
		return false
	})
}

func (w goWalker) assign(tok token.Token, targets []ast.Expr, values []ExprID) {
	for i, target := range targets {
		ident, ok := target.(*ast.Ident)
		if !ok || tok != token.DEFINE {
			w.value(target)
		} else {
			w.bind(ident.Name, values[i])
		}
	}
}

// assigned is what each of count variables gets from the right-hand side.
func (w goWalker) assigned(count int, right []ast.Expr) []ExprID {
	values := make([]ExprID, max(count, len(right)))
	for i, e := range right {
		values[i] = w.value(e)
	}
	if len(right) == 1 && count > 1 {
		if _, ok := ast.Unparen(right[0]).(*ast.CallExpr); !ok {
			values[1] = Foreign // v, ok := …
			return values
		}
		results := values[0]
		for i := range values {
			values[i] = w.nth(results, i)
		}
	}
	return values[:count]
}

func (w goWalker) typeSwitch(s *ast.TypeSwitchStmt) {
	defer w.leave(w.mark())
	w.statement(s.Init)
	name := ""
	subject := Unknown
	if assign, ok := s.Assign.(*ast.AssignStmt); ok && len(assign.Lhs) == 1 && len(assign.Rhs) == 1 {
		if ident, ok := assign.Lhs[0].(*ast.Ident); ok {
			name = ident.Name
		}
		subject = w.value(assign.Rhs[0])
	} else {
		w.statement(s.Assign)
	}
	for _, clause := range s.Body.List {
		clause, ok := clause.(*ast.CaseClause)
		if !ok {
			continue
		}
		outer := w.mark()
		narrowed := subject
		for _, t := range clause.List {
			typ := w.typ(t)
			if len(clause.List) == 1 {
				narrowed = typ
			}
		}
		w.bind(name, narrowed)
		w.statements(clause.Body)
		w.leave(outer)
	}
}

// typ reads an expression that is known to be a type.
func (w goWalker) typ(e ast.Expr) ExprID {
	switch t := e.(type) {
	case *ast.StarExpr:
		return w.typ(t.X)
	case *ast.IndexExpr:
		w.typ(t.Index)
		return w.typ(t.X)
	}
	return w.value(e)
}

func (w goWalker) value(e ast.Expr) ExprID {
	switch e := e.(type) {
	case nil:
		return Unknown
	case *ast.BasicLit:
		return Foreign
	case *ast.Ident:
		return w.ident(e)
	case *ast.SelectorExpr:
		return w.useMember(w.value(e.X), e.Sel.Name, w.line(e.Sel.Pos()))
	case *ast.CallExpr:
		return w.callExpr(e)
	case *ast.CompositeLit:
		return w.composite(e, Unknown)
	case *ast.FuncLit:
		defer w.leave(w.mark())
		result := w.signature(e.Type)
		w.statements(e.Body.List)
		return w.funcOf(result)
	case *ast.ParenExpr:
		return w.value(e.X)
	case *ast.StarExpr:
		return w.value(e.X)
	case *ast.UnaryExpr:
		if e.Op == token.ARROW {
			return w.derive(OpElem, w.value(e.X))
		}
		return w.value(e.X)
	case *ast.BinaryExpr:
		return w.binary(e)
	case *ast.IndexExpr:
		w.value(e.Index)
		return w.derive(OpElem, w.value(e.X))
	case *ast.IndexListExpr:
		w.assigned(0, e.Indices)
		return w.value(e.X)
	case *ast.SliceExpr:
		w.assigned(0, []ast.Expr{e.Low, e.High, e.Max})
		return w.value(e.X)
	case *ast.TypeAssertExpr:
		subject := w.value(e.X)
		if e.Type == nil {
			return subject
		}
		return w.typ(e.Type)
	}
	return w.typeLiteral(e)
}

func (w goWalker) ident(e *ast.Ident) ExprID {
	switch e.Name {
	case "_", "nil", "true", "false", "iota", "string", "int", "bool", "byte", "error", "any":
		if _, local := w.locals[e.Name]; !local {
			return Foreign
		}
	}
	return w.use(e.Name, w.line(e.Pos()))
}

func (w goWalker) binary(e *ast.BinaryExpr) ExprID {
	x := w.value(e.X)
	y := w.value(e.Y)
	switch {
	case e.Op.Precedence() <= token.EQL.Precedence():
		return Foreign
	case x == Foreign && e.Op != token.SHL && e.Op != token.SHR:
		return y
	}
	return x
}

func (w goWalker) typeLiteral(e ast.Expr) ExprID {
	defer w.leave(w.mark())
	switch t := e.(type) {
	case *ast.ArrayType:
		w.value(t.Len)
		return w.list(w.typ(t.Elt))
	case *ast.Ellipsis:
		return w.list(w.typ(t.Elt))
	case *ast.MapType:
		return w.mapOf(w.typ(t.Key), w.typ(t.Value))
	case *ast.ChanType:
		elem := w.typ(t.Value)
		return w.mapOf(elem, elem) // range yields a channel's elements where it yields a map's keys
	case *ast.FuncType:
		return w.funcOf(w.signature(t))
	case *ast.StructType:
		id, _ := w.open(Struct, nil, t)
		w.structFields(id, t)
		return w.defExpr(id)
	case *ast.InterfaceType:
		id, _ := w.open(Interface, nil, t)
		w.interfaceMethods(id, t)
		return w.defExpr(id)
	}
	w.inside(e)
	return Unknown
}

func (w goWalker) callExpr(e *ast.CallExpr) ExprID {
	since := len(w.file.Refs)
	callee := w.value(e.Fun)
	// f[T](x) calls f; so, for all that a reader can tell, does table[key](x).
	if _, indexed := e.Fun.(*ast.IndexExpr); indexed && w.file.Exprs[callee].Op == OpElem {
		w.call(w.file.Exprs[callee].A, since)
	}
	result := w.call(callee, since)
	args := w.assigned(len(e.Args), e.Args)
	switch fun := ast.Unparen(e.Fun).(type) {
	case *ast.ArrayType, *ast.MapType, *ast.ChanType, *ast.InterfaceType, *ast.FuncType:
		return callee
	case *ast.Ident:
		if _, local := w.locals[fun.Name]; !local && len(args) > 0 && (fun.Name == "new" || fun.Name == "make" || fun.Name == "append") {
			return args[0]
		}
	}
	return result
}

// composite reads a literal, whose type may be implied by the literal around it.
func (w goWalker) composite(e *ast.CompositeLit, implied ExprID) ExprID {
	typ := implied
	if e.Type != nil {
		typ = w.typ(e.Type)
	}
	op := w.file.Exprs[typ].Op
	for _, element := range e.Elts {
		if pair, ok := element.(*ast.KeyValueExpr); ok {
			if field, ok := pair.Key.(*ast.Ident); ok && op != OpMap && op != OpList {
				w.useMember(typ, field.Name, w.line(field.Pos()))
			} else {
				w.value(pair.Key)
			}
			element = pair.Value
		}
		if inner, ok := element.(*ast.CompositeLit); ok {
			w.composite(inner, w.derive(OpElem, typ))
		} else {
			w.value(element)
		}
	}
	return typ
}
