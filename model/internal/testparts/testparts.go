// Package testparts says which code a test is made of: its own, and the imports, helpers, fixtures and hooks that it
// uses. Two versions of a test are the same if that code is, whatever a formatter did and whichever tests joined it.
//
// A file is a tree of parts. A statement that is not known to only define a name stays with the scope around it, and so
// counts for every test in that scope.
package testparts

import (
	"cmp"
	"slices"
	"sort"

	"github.com/drill-tui/drill-tui/internal/sourcecode"
	"github.com/drill-tui/drill-tui/internal/syntaxtree"
)

// part is a piece of a file: a test, a definition, an import, or a scope such as a class or a describe block.
type part struct {
	start, end int
	// names are what other code calls it.
	names []string
	// title is what a runner calls it, if it is a test or a group of tests.
	title string
	// imported is the origin of an imported name, in one fixed spelling. Such a part has no tokens.
	imported string
	// statement imports only this name. importedNames are the parts that a Python import statement brings.
	statement     string
	importedNames []*part
	// isAlwaysUsed marks a part that affects the tests of its scope although they do not name it.
	isAlwaysUsed bool
	isScope      bool

	parent *part
	// members are in the order of the source, and do not overlap.
	members []*part
	imports []*part
	// tokens are those that lie in none of the members.
	tokens []sourcecode.Token
}

func (p *part) add(member *part) *part {
	member.parent = p
	p.members = append(p.members, member)
	return member
}

// addImport adds one imported name. An import without a name, such as that of *, is always used.
func (p *part) addImport(name, origin string) *part {
	imported := &part{names: []string{name}, imported: origin, isAlwaysUsed: name == "", parent: p}
	p.imports = append(p.imports, imported)
	return imported
}

func (p *part) isTest() bool { return p.title != "" && !p.isScope }

// take gives a token to the innermost part that holds it.
func (p *part) take(token sourcecode.Token) {
	next := sort.Search(len(p.members), func(i int) bool { return p.members[i].end > token.Start })
	if next < len(p.members) {
		member := p.members[next]
		if member.start <= token.Start && token.End <= member.end {
			member.take(token)
			return
		}
		isBracket := token.Kind == sourcecode.Open || token.Kind == sourcecode.Close
		if isBracket && member.start < token.End {
			return // whether a scope has these depends on how many members it has
		}
	}
	if isSeparator := token.Text == "," || token.Text == ";"; !isSeparator || !p.isScope {
		p.tokens = append(p.tokens, token)
	}
}

// File is one version of a source file.
type File struct {
	Path   string
	Source string
	root   *part
	tests  map[string][]*part // by title
}

// Parse divides a file into its parts. It returns nil if the language has no parser, or the file cannot be parsed.
func Parse(path, source string) *File {
	f := &File{Path: path, Source: source, root: &part{end: len(source), isScope: true}, tests: map[string][]*part{}}
	if source == "" {
		return f
	}
	tokens, ok := sourcecode.Tokens(path, []byte(source))
	if !ok {
		return nil
	}
	lang := syntaxtree.LanguageOf(path)
	if divide := dividers[lang.Family()]; divide != nil {
		tree, err := syntaxtree.Parse(lang, source, syntaxtree.AllNodes)
		if err != nil {
			return nil
		}
		defer tree.Close()
		divide(f.root, tree.Root())
	} else if lang == syntaxtree.Go {
		divideGo(f.root, source)
	} else {
		divideByOutline(f.root, path, source)
	}
	f.index(f.root)
	for _, token := range tokens {
		f.root.take(token)
	}
	if dividers[lang.Family()] == nil {
		f.root.tokens = nil // here no statement stands outside a definition, or the outline does not tell it from an import
	}
	return f
}

type node = syntaxtree.Node

// dividers add the children of a node to a scope, for the languages that are divided by their syntax tree.
var dividers = map[syntaxtree.Language]func(scope *part, body node){
	syntaxtree.Python:     dividePython,
	syntaxtree.JavaScript: divideJavaScript,
	syntaxtree.Rust:       divideRust,
}

func (f *File) index(p *part) {
	if p.isTest() {
		f.tests[p.title] = append(f.tests[p.title], p)
	}
	slices.SortStableFunc(p.members, func(a, b *part) int { return cmp.Compare(a.start, b.start) })
	for _, member := range p.members {
		f.index(member)
	}
}

// partOf is a part that covers a node and defines the names. With no names, nothing ever uses it.
func partOf(n node, names ...string) *part {
	return &part{start: n.Start(), end: n.End(), names: names}
}

// namesIn lists the identifiers in a pattern such as (a, b) or {a, b: c}.
func namesIn(pattern node) []string {
	var names []string
	for n := range pattern.Descendants() {
		if n.Kind() == "identifier" || n.Kind() == "shorthand_property_identifier_pattern" {
			names = append(names, n.Text())
		}
	}
	return names
}
