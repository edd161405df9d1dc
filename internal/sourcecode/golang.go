package sourcecode

import (
	"go/ast"
	"go/parser"
	"go/scanner"
	"go/token"
	"strings"

	"github.com/drill-tui/drill-tui/internal/distinct"
	"github.com/drill-tui/drill-tui/internal/lazyre"
	"github.com/drill-tui/drill-tui/internal/syntaxtree"
)

var (
	goDirective     = lazyre.New(`^//(?:go:|line |export |extern |\s*\+build )|^/\*line `)
	goExampleOutput = lazyre.New(`(?i)^\s*(?:unordered )?output:`)
)

// goFile is a Go file without syntax errors.
type goFile struct {
	*ast.File
	positions *token.File
	source    string
}

func parseGo(source string) (goFile, bool) {
	if len(source) > syntaxtree.MaxSize {
		return goFile{}, false
	}
	files := token.NewFileSet()
	file, err := parser.ParseFile(files, "", source, parser.ParseComments|parser.SkipObjectResolution)
	if err != nil {
		return goFile{}, false
	}
	return goFile{file, files.File(file.Package), source}, true
}

func (f goFile) comments() []comment {
	preambles := f.cgoPreambles()
	hasExamples := strings.Contains(f.source, "func Example")
	var comments []comment
	for _, group := range f.Comments {
		isOutput := hasExamples && goExampleOutput().MatchString(group.Text())
		for _, line := range group.List {
			c := comment{start: f.positions.Offset(line.Pos())}
			c.end = goCommentEnd(f.source, c.start)
			switch {
			case preambles[group], goDirective().MatchString(line.Text):
				c.kind = Directive
			case isOutput:
				c.kind = Example
			}
			if c.kind != Code {
				c.text = strings.Join(filledLines(line.Text), "\n")
			}
			comments = append(comments, c)
		}
	}
	return comments
}

// goCommentEnd looks at the source, because the parser drops carriage returns from a comment's text.
func goCommentEnd(source string, start int) int {
	if body, isBlock := strings.CutPrefix(source[start:], "/*"); isBlock {
		return start + strings.Index(body, "*/") + len("/**/")
	}
	line, _, _ := strings.Cut(source[start:], "\n")
	return start + len(line)
}

// cgoPreambles finds the comments above import "C", which are C code.
func (f goFile) cgoPreambles() map[*ast.CommentGroup]bool {
	preambles := map[*ast.CommentGroup]bool{}
	for _, declaration := range f.importDeclarations() {
		for _, spec := range declaration.Specs {
			if imported := spec.(*ast.ImportSpec); imported.Path.Value == `"C"` {
				preambles[declaration.Doc] = true
				preambles[imported.Doc] = true
			}
		}
	}
	return preambles
}

func (f goFile) importDeclarations() []*ast.GenDecl {
	var imports []*ast.GenDecl
	for _, declaration := range f.Decls {
		if d, ok := declaration.(*ast.GenDecl); ok && d.Tok == token.IMPORT {
			imports = append(imports, d)
		}
	}
	return imports
}

// goTokens returns the imports in sorted order, with no place in the source, and then the scanner's other tokens.
func goTokens(source string) ([]Token, bool) {
	file, ok := parseGo(source)
	if !ok {
		return nil, false
	}
	out := output{comments: file.comments()}
	for _, imported := range file.sortedImports() {
		out.add(Token{Kind: Code, Text: imported})
	}
	optional := file.optionalPunctuation()
	imports := file.importDeclarations()
	var s scanner.Scanner
	s.Init(file.positions, []byte(source), nil, 0)
	// A comma or semicolon waits for the next token: before a closing bracket it is optional.
	var separator Token
	for {
		pos, kind, text := s.Scan()
		start := file.positions.Offset(pos)
		for len(imports) > 0 && pos >= imports[0].End() {
			imports = imports[1:]
		}
		switch {
		case kind == token.EOF:
			return out.finish(), true
		case optional[pos], len(imports) > 0 && pos >= imports[0].Pos():
			continue
		case kind == token.COMMA, kind == token.SEMICOLON:
			separator = Token{Code, kind.String(), start, start + 1}
			continue
		case kind == token.INT, kind == token.FLOAT, kind == token.IMAG:
			text = strings.ToLower(text)
		case text == "":
			text = kind.String()
		}
		if separator.Text != "" && kind != token.RPAREN && kind != token.RBRACK && kind != token.RBRACE {
			out.add(separator)
		}
		separator = Token{}
		out.code(start, start+len(text), text)
	}
}

func (f goFile) sortedImports() []string {
	var imports []string
	for _, imported := range f.Imports {
		name := ""
		if imported.Name != nil {
			name = imported.Name.Name + " "
		}
		imports = append(imports, "import "+name+imported.Path.Value)
	}
	return distinct.Sorted(imports)
}

// optionalPunctuation finds the parentheses and semicolons that gofmt removes.
func (f goFile) optionalPunctuation() map[token.Pos]bool {
	optional := map[token.Pos]bool{}
	unwrap := func(e ast.Expr) {
		if parens, ok := e.(*ast.ParenExpr); ok {
			optional[parens.Lparen] = true
			optional[parens.Rparen] = true
		}
	}
	ast.Inspect(f.File, func(n ast.Node) bool {
		switch n := n.(type) {
		case *ast.ParenExpr:
			unwrap(n.X)
		case *ast.IfStmt:
			unwrap(n.Cond)
		case *ast.ForStmt:
			unwrap(n.Cond)
		case *ast.RangeStmt:
			unwrap(n.X)
		case *ast.SwitchStmt:
			unwrap(n.Tag)
		case *ast.Field:
			unwrap(n.Type)
		case *ast.EmptyStmt:
			if !n.Implicit {
				optional[n.Semicolon] = true
			}
		case *ast.FuncType:
			results := n.Results
			if results != nil && (len(results.List) == 0 || len(results.List) == 1 && results.List[0].Names == nil) {
				optional[results.Opening] = true
				optional[results.Closing] = true
			}
		}
		return true
	})
	return optional
}
