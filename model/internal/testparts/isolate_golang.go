package testparts

import (
	"go/ast"
	"go/parser"
	"go/token"
	"slices"
)

// trimGo removes the declarations that are not used, and then the imports, since an unused one does not compile.
func trimGo(u *use) string {
	files := token.NewFileSet()
	file, err := parser.ParseFile(files, "", u.file.Source, parser.ParseComments)
	if err != nil {
		return u.file.Source
	}
	offset := files.File(file.Package).Offset
	isUsed := func(n ast.Node) bool {
		return slices.ContainsFunc(u.file.root.members, func(p *part) bool {
			return u.included[p] && p.start < offset(n.End()) && offset(n.Pos()) < p.end
		})
	}
	var removals []replacement
	remove := func(doc *ast.CommentGroup, n ast.Node) {
		start := n.Pos()
		if doc != nil { // it may hold a directive
			start = doc.Pos()
		}
		removals = append(removals, replacement{start: offset(start), end: offset(n.End())})
	}
	var kept []ast.Node
	var imports []*ast.GenDecl
	for _, declaration := range file.Decls {
		group, isGroup := declaration.(*ast.GenDecl)
		switch {
		case isGroup && group.Tok == token.IMPORT:
			imports = append(imports, group)
		case !isUsed(declaration):
			remove(goDocOf(declaration), declaration)
		case !isGroup:
			kept = append(kept, declaration)
		default:
			for _, spec := range group.Specs {
				if isUsed(spec) {
					kept = append(kept, spec)
				} else {
					remove(goDocOf(spec), spec)
				}
			}
		}
	}
	before, after := goPackagesIn(file), goPackagesIn(kept...)
	for _, group := range imports {
		for _, spec := range group.Specs {
			switch {
			case needsGoImport(spec.(*ast.ImportSpec), before, after, len(kept) > 0):
			case group.Lparen.IsValid():
				remove(nil, spec)
			default:
				remove(nil, group)
			}
		}
	}
	return replace(u.file.Source, removals)
}

func goDocOf(n ast.Node) *ast.CommentGroup {
	switch n := n.(type) {
	case *ast.FuncDecl:
		return n.Doc
	case *ast.GenDecl:
		return n.Doc
	case *ast.ValueSpec:
		return n.Doc
	}
	return nil
}

// goPackagesIn has the names before a dot that the file does not declare itself.
func goPackagesIn(nodes ...ast.Node) map[string]bool {
	names := map[string]bool{}
	for _, root := range nodes {
		for n := range ast.Preorder(root) {
			if selector, isSelector := n.(*ast.SelectorExpr); isSelector {
				if name, isName := selector.X.(*ast.Ident); isName && name.Obj == nil {
					names[name.Name] = true
				}
			}
		}
	}
	return names
}

// needsGoImport is given the packages that the file names before and after it is cut.
func needsGoImport(spec *ast.ImportSpec, before, after map[string]bool, hasCode bool) bool {
	switch name := goImportName(spec); {
	case name == "_":
		return true
	case before[name]:
		return after[name]
	}
	return hasCode // it is imported with a dot, or its path does not tell its name
}
