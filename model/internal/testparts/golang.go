package testparts

import (
	"go/ast"
	"go/parser"
	"go/token"
	"strings"

	"github.com/drill-tui/drill-tui/internal/lazyre"
)

var (
	goTestName = lazyre.New(`^(?:Test|Example|Fuzz|Benchmark)`)
	// goPackageName finds the usual name of a package in its import path, as in go-yaml/v3 or yaml.v3.
	goPackageName = lazyre.New(`(\w+?)(?:[-.]go)?(?:[./]v\d+)?"$`)
)

func divideGo(root *part, source string) {
	files := token.NewFileSet()
	file, err := parser.ParseFile(files, "", source, parser.ParseComments|parser.SkipObjectResolution)
	if err != nil {
		return
	}
	offset := files.File(file.Package).Offset
	// A definition starts at its comment, which may hold a directive such as //go:embed.
	add := func(doc *ast.CommentGroup, n ast.Node, names ...string) *part {
		start := n.Pos()
		if doc != nil {
			start = doc.Pos()
		}
		return root.add(&part{start: offset(start), end: offset(n.End()), names: names})
	}
	for _, declaration := range file.Decls {
		switch d := declaration.(type) {
		case *ast.FuncDecl:
			describeGoFunc(add(d.Doc, d, d.Name.Name), d)
		case *ast.GenDecl:
			if d.Tok == token.CONST && usesIota(d) { // the place of each constant gives its value
				add(d.Doc, d, goNames(d.Specs...)...)
				continue
			}
			for _, spec := range d.Specs {
				doc := d.Doc
				if d.Lparen.IsValid() {
					doc = nil
				}
				switch s := spec.(type) {
				case *ast.ImportSpec:
					addGoImport(root, s)
				case *ast.ValueSpec:
					// var _ = f() is there for what f does; var _ T = x only checks a type.
					add(doc, s, goNames(s)...).isAlwaysUsed = s.Names[0].Name == "_" && s.Type == nil
				case *ast.TypeSpec:
					add(doc, s, s.Name.Name)
				}
			}
		}
	}
}

func describeGoFunc(p *part, function *ast.FuncDecl) {
	name := function.Name.Name
	isTestName := goTestName().MatchString(name) && name != "TestMain"
	switch {
	case function.Recv == nil && isTestName:
		p.title = name
	case function.Recv == nil:
		p.isAlwaysUsed = name == "init"
	case !isTestName && len(function.Recv.List) > 0:
		// A method may be called through an interface, so whatever uses the type uses the method.
		ast.Inspect(function.Recv.List[0].Type, func(n ast.Node) bool {
			if receiver, ok := n.(*ast.Ident); ok && len(p.names) == 1 {
				p.names = append(p.names, receiver.Name)
			}
			return true
		})
	}
}

func goNames(specs ...ast.Spec) []string {
	var names []string
	for _, spec := range specs {
		for _, name := range spec.(*ast.ValueSpec).Names {
			if name.Name != "_" {
				names = append(names, name.Name)
			}
		}
	}
	return names
}

func usesIota(declaration *ast.GenDecl) bool {
	found := false
	ast.Inspect(declaration, func(n ast.Node) bool {
		name, isName := n.(*ast.Ident)
		found = found || isName && name.Name == "iota"
		return !found
	})
	return found
}

func addGoImport(root *part, spec *ast.ImportSpec) {
	origin := strings.ReplaceAll(spec.Path.Value, "`", `"`)
	switch name := goImportName(spec); {
	case origin == `"embed"` && name == "_": // it only allows //go:embed
	case name == "_", name == ".":
		root.addImport("", name+" "+origin)
	default:
		root.addImport(name, name+" "+origin)
	}
}

// goImportName is the name that a file calls an import by. Unless the file states it, it is a guess from the path.
func goImportName(spec *ast.ImportSpec) string {
	if spec.Name != nil {
		return spec.Name.Name
	}
	if match := goPackageName().FindStringSubmatch(strings.ReplaceAll(spec.Path.Value, "`", `"`)); match != nil {
		return match[1]
	}
	return ""
}
