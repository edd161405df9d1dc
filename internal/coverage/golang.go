package coverage

import (
	"go/ast"
	"go/parser"
	"go/token"
	"go/types"
	"maps"
	"path"
	"slices"
	"strings"

	"golang.org/x/tools/cover"
)

// Counts says how often each block ran. It has no block that did not run.
type Counts map[Block]int

// Blocks lists the blocks that ran.
func (c Counts) Blocks() []Block { return slices.Collect(maps.Keys(c)) }

// Beyond lists the blocks that ran more often than in an earlier version of the same test, which is what its new rows
// ran. It lists none if a block ran less often: then the test did not only grow, or it stopped early.
func (c Counts) Beyond(earlier Counts) []Block {
	for block, count := range earlier {
		if c[block] < count {
			return nil
		}
	}
	return slices.DeleteFunc(c.Blocks(), func(block Block) bool { return c[block] == earlier[block] })
}

// ReadGo reads a file that -test.coverprofile wrote. dir is the folder of the module.
func ReadGo(file, modulePath, dir string) (Counts, error) {
	profiles, err := cover.ParseProfiles(file)
	counts := Counts{}
	for _, profile := range profiles {
		name, isOwn := strings.CutPrefix(profile.FileName, modulePath+"/")
		name = path.Join(dir, name)
		for _, b := range profile.Blocks {
			if isOwn && b.Count > 0 && b.NumStmt > 0 {
				counts[Block{File: name, First: b.StartLine, Last: b.EndLine, Column: b.StartCol}] = b.Count
			}
		}
	}
	return counts, err
}

// SurvivePanics returns a Go test file in which a panic only fails its test or subtest. A test binary that panics
// writes no profile. Every line keeps its number, and a file that does not parse is returned as it is.
func SurvivePanics(source string) string {
	files := token.NewFileSet()
	file, err := parser.ParseFile(files, "", source, parser.SkipObjectResolution)
	if err != nil {
		return source
	}
	guards := map[int]string{} // by offset
	guard := func(signature *ast.FuncType, body *ast.BlockStmt) {
		if t := testingParameter(signature); t != "" && body != nil {
			guards[files.Position(body.Lbrace).Offset+1] = `defer func() { if p := recover(); p != nil { ` + t + `.Error("panic:", p) } }();`
		}
	}
	ast.Inspect(file, func(node ast.Node) bool {
		switch node := node.(type) {
		case *ast.FuncDecl:
			if strings.HasPrefix(node.Name.Name, "Test") {
				guard(node.Type, node.Body)
			}
		case *ast.CallExpr:
			if subtest := subtestOf(node); subtest != nil {
				guard(subtest.Type, subtest.Body)
			}
		}
		return true
	})
	for _, offset := range slices.Backward(slices.Sorted(maps.Keys(guards))) {
		source = source[:offset] + guards[offset] + source[offset:]
	}
	return source
}

// subtestOf returns the function in t.Run(name, func…), or nil.
func subtestOf(call *ast.CallExpr) *ast.FuncLit {
	method, isMethod := call.Fun.(*ast.SelectorExpr)
	if !isMethod || method.Sel.Name != "Run" || len(call.Args) != 2 {
		return nil
	}
	subtest, _ := call.Args[1].(*ast.FuncLit)
	return subtest
}

// testingParameter is the name of a function's only parameter if that is a *testing.T, and otherwise "".
func testingParameter(signature *ast.FuncType) string {
	parameters := signature.Params.List
	if len(parameters) != 1 || len(parameters[0].Names) != 1 || types.ExprString(parameters[0].Type) != "*testing.T" {
		return ""
	}
	if name := parameters[0].Names[0].Name; name != "_" {
		return name
	}
	return ""
}
