package syntax

import (
	"go/ast"
	"go/parser"
	"go/token"
	"strings"
)

// goWalker reads Go with the standard parser.
type goWalker struct {
	*builder
	positions *token.File
}

func readGo(b *builder, src []byte) {
	files := token.NewFileSet()
	parsed, _ := parser.ParseFile(files, "", src, parser.SkipObjectResolution|parser.AllErrors)
	if parsed == nil || parsed.Name == nil {
		return
	}
	w := goWalker{b, files.File(parsed.FileStart)}
	b.file.Package = parsed.Name.Name
	for _, decl := range parsed.Decls {
		switch decl := decl.(type) {
		case *ast.FuncDecl:
			w.function(decl)
		case *ast.GenDecl:
			w.declaration(decl)
		}
	}
}

// line ignores //line directives: answers are about the file on disk.
func (w goWalker) line(pos token.Pos) int { return w.positions.PositionFor(pos, false).Line }

func (w goWalker) open(kind Kind, name *ast.Ident, n ast.Node) (DefID, block) {
	end := n.End()
	if end < n.Pos() { // the closing brace is missing
		end = token.Pos(w.positions.Base() + w.positions.Size())
	}
	d := Def{
		Kind: kind, Line: w.line(n.Pos()), FirstLine: w.line(n.Pos()), EndLine: w.line(end),
		Span: Span{w.positions.Offset(n.Pos()), w.positions.Offset(end)},
	}
	if name != nil && name.Name != "_" {
		d.Name = name.Name
		d.Line = w.line(name.Pos())
	}
	return w.enter(d)
}

func (w goWalker) function(decl *ast.FuncDecl) {
	id, outer := w.open(Function, decl.Name, decl)
	defer w.leave(outer)
	if decl.Recv != nil && len(decl.Recv.List) > 0 {
		w.def(id).Kind, w.def(id).Owner = Method, w.receiver(decl.Recv.List[0])
	}
	w.def(id).Test = isGoTestName(decl.Name.Name)
	w.setType(id, w.signature(decl.Type))
	if decl.Body != nil {
		w.statements(decl.Body.List)
	}
}

func isGoTestName(name string) bool {
	for _, prefix := range []string{"Test", "Fuzz", "Example"} {
		if rest, ok := strings.CutPrefix(name, prefix); ok && name != "TestMain" {
			return rest == "" || rest[0] < 'a' || rest[0] > 'z'
		}
	}
	return false
}

// receiver binds a method's receiver and returns the name of its type.
func (w goWalker) receiver(field *ast.Field) string {
	name, params := goTypeName(field.Type)
	if name == nil {
		return ""
	}
	for _, param := range params {
		if ident, ok := param.(*ast.Ident); ok {
			w.bind(ident.Name, Unknown)
		}
	}
	typ := w.global(name.Name)
	for _, ident := range field.Names {
		w.bind(ident.Name, typ)
	}
	return name.Name
}

// goTypeName finds T and its arguments in *pkg.T[A, B].
func goTypeName(e ast.Expr) (name *ast.Ident, args []ast.Expr) {
	for {
		switch t := e.(type) {
		case *ast.Ident:
			return t, args
		case *ast.SelectorExpr:
			return t.Sel, args
		case *ast.StarExpr:
			e = t.X
		case *ast.ParenExpr:
			e = t.X
		case *ast.IndexExpr:
			e = t.X
			args = []ast.Expr{t.Index}
		case *ast.IndexListExpr:
			e = t.X
			args = t.Indices
		default:
			return nil, nil
		}
	}
}

func (w goWalker) typeParameters(list *ast.FieldList) {
	for _, field := range fieldsOf(list) {
		w.value(field.Type)
		for _, name := range field.Names {
			w.bind(name.Name, Unknown)
		}
	}
}

// signature binds the parameters and returns the result.
func (w goWalker) signature(t *ast.FuncType) ExprID {
	w.typeParameters(t.TypeParams)
	// Every type is read before any name is bound: in f(url string, u *url.URL) the package is meant.
	fields := append(fieldsOf(t.Params), fieldsOf(t.Results)...)
	types := make([]ExprID, len(fields))
	for i, field := range fields {
		types[i] = w.typ(field.Type)
	}
	var results []ExprID
	for i, field := range fields {
		for _, name := range field.Names {
			w.bind(name.Name, types[i])
		}
		if i >= len(fieldsOf(t.Params)) {
			for range max(1, len(field.Names)) {
				results = append(results, types[i])
			}
		}
	}
	if len(results) == 1 {
		return results[0]
	}
	return w.tuple(results)
}

func fieldsOf(list *ast.FieldList) []*ast.Field {
	if list == nil {
		return nil
	}
	return list.List[:len(list.List):len(list.List)]
}

func (w goWalker) declaration(decl *ast.GenDecl) {
	repeated := Foreign // a constant with no value repeats the one before
	for _, spec := range decl.Specs {
		var whole ast.Node = spec
		if !decl.Lparen.IsValid() {
			whole = decl
		}
		switch spec := spec.(type) {
		case *ast.ImportSpec:
			w.importSpec(spec)
		case *ast.TypeSpec:
			w.typeSpec(spec, whole)
		case *ast.ValueSpec:
			repeated = w.valueSpec(decl.Tok, spec, whole, repeated)
		}
	}
}

// importSpec leaves the name empty where the imported package decides it.
func (w goWalker) importSpec(spec *ast.ImportSpec) {
	name := ""
	if spec.Name != nil {
		name = strings.Replace(spec.Name.Name, ".", Wildcard, 1)
	}
	w.addImport(name, w.module(unquote(spec.Path.Value)), w.line(spec.Pos()))
}

func (w goWalker) valueSpec(tok token.Token, spec *ast.ValueSpec, whole ast.Node, repeated ExprID) ExprID {
	read := func() []ExprID {
		types := w.assigned(len(spec.Names), spec.Values)
		if spec.Type != nil {
			repeated = w.typ(spec.Type)
		} else if len(spec.Values) > 0 {
			repeated = types[0]
			return types
		}
		for i := range types {
			types[i] = repeated
		}
		return types
	}
	if w.scope != TopLevel {
		for i, typ := range read() {
			w.bind(spec.Names[i].Name, typ)
		}
		return repeated
	}
	kind := Variable
	if tok == token.CONST {
		kind = Constant
	}
	var types []ExprID
	for i, name := range spec.Names {
		id, outer := w.open(kind, name, whole)
		if i == 0 {
			types = read()
		}
		w.setType(id, types[i])
		w.leave(outer)
	}
	return repeated
}

func (w goWalker) typeSpec(spec *ast.TypeSpec, whole ast.Node) {
	kind := Type
	if spec.Assign.IsValid() {
		kind = Alias
	}
	id, outer := w.open(kind, spec.Name, whole)
	defer w.leave(outer)
	w.typeParameters(spec.TypeParams)
	switch t := spec.Type.(type) {
	case *ast.StructType:
		w.def(id).Kind = Struct
		w.structFields(id, t)
	case *ast.InterfaceType:
		w.def(id).Kind = Interface
		w.interfaceMethods(id, t)
	default:
		w.setType(id, w.typ(t))
	}
}

func (w goWalker) structFields(id DefID, t *ast.StructType) {
	for _, field := range fieldsOf(t.Fields) {
		typ := w.typ(field.Type)
		names := field.Names
		embedded, _ := goTypeName(field.Type)
		if len(names) == 0 && embedded != nil {
			w.addBase(id, typ)
			names = []*ast.Ident{embedded}
		}
		for _, name := range names {
			member, outer := w.open(Field, name, field)
			w.setType(member, typ)
			w.leave(outer)
		}
	}
}

func (w goWalker) interfaceMethods(id DefID, t *ast.InterfaceType) {
	for _, field := range fieldsOf(t.Methods) {
		signature, ok := field.Type.(*ast.FuncType)
		if !ok || len(field.Names) == 0 {
			w.addBase(id, w.typ(field.Type))
			continue
		}
		method, outer := w.open(Method, field.Names[0], field)
		w.setType(method, w.signature(signature))
		w.leave(outer)
	}
}
