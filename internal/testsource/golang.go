package testsource

import (
	"go/ast"
	"go/parser"
	"go/token"
	"strings"

	"github.com/drill-tui/drill-tui/internal/lazyre"
)

var goTestName = lazyre.New(`^(?:Test|Example|Fuzz)`)

func outlineGo(source string) *outline {
	files := token.NewFileSet()
	file := parseGo(files, source)
	added := 0
	if !file.Package.IsValid() { // the parser reads nothing without a package clause
		const clause = "package p;"
		file = parseGo(files, clause+source)
		added = len(clause)
	}
	found := &outline{}
	if !file.Package.IsValid() {
		return found
	}
	offset := func(pos token.Pos) int { return max(files.File(file.Package).Offset(pos)-added, 0) }
	spanOf := func(n ast.Node) span { return span{offset(n.Pos()), offset(n.End())} }

	found.inert = append(found.inert, span{offset(file.Package), offset(file.Name.End())})
	for _, group := range file.Comments {
		for _, comment := range group.List {
			if !strings.HasPrefix(comment.Text, "//go:") {
				found.inert = append(found.inert, spanOf(comment))
			}
		}
	}
	for _, declaration := range file.Decls {
		switch d := declaration.(type) {
		case *ast.GenDecl:
			if d.Tok == token.IMPORT && len(d.Specs) > 0 {
				found.inert = append(found.inert, spanOf(d))
			}
		case *ast.FuncDecl:
			if isGoTest(d) {
				found.tests = append(found.tests, test{d.Name.Name, spanOf(d)})
			}
		}
	}
	return found
}

func isGoTest(function *ast.FuncDecl) bool {
	name := function.Name.Name
	isComplete := function.Body != nil && function.Body.Rbrace.IsValid()
	isPlain := function.Recv == nil && function.Type.TypeParams == nil
	return isComplete && isPlain && goTestName().MatchString(name) && name != "TestMain"
}

// parseGo returns as much of the file as did parse.
func parseGo(files *token.FileSet, source string) *ast.File {
	file, _ := parser.ParseFile(files, "", source, parser.ParseComments|parser.SkipObjectResolution)
	return file
}
