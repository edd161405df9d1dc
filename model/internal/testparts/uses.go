package testparts

import (
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/drill-tui/drill-tui/internal/distinct"
	"github.com/drill-tui/drill-tui/internal/ecosystem"
	"github.com/drill-tui/drill-tui/internal/lazyre"
	"github.com/drill-tui/drill-tui/internal/sourcecode"
)

var identifier = lazyre.New(`[\pL_$][\pL\pN_$]*`)

// Test names a test. Title is its name in the source, and FullName the runner's, which also has the groups around it.
type Test struct{ Title, FullName string }

// Defines reports whether the file has the test.
func (f *File) Defines(test Test) bool { return f != nil && len(f.tests[test.Title]) > 0 }

// HasTests reports whether the file has any test.
func (f *File) HasTests() bool { return f != nil && len(f.tests) > 0 }

// find returns the tests with the title. Where the full name tells several apart, it returns only those that fit best.
func (f *File) find(test Test) []*part {
	var best []*part
	mostGroups := -1
	for _, candidate := range f.tests[test.Title] {
		groups := 0
		for scope := candidate.parent; scope != nil && groups >= 0; scope = scope.parent {
			if !strings.Contains(test.FullName, scope.title) {
				groups = -1
			} else {
				groups += len(scope.title)
			}
		}
		if groups > mostGroups {
			best = nil
			mostGroups = groups
		}
		if groups == mostGroups {
			best = append(best, candidate)
		}
	}
	return best
}

// Cut returns a file's source with spaces in the place of some tests, and the text of those.
func Cut(path, source string, tests []Test) (rest, cut string) {
	file := Parse(path, source)
	if file == nil {
		return source, ""
	}
	blanked := []byte(source)
	for _, test := range tests {
		for _, found := range file.find(test) {
			cut += source[found.start:found.end]
			copy(blanked[found.start:], strings.Repeat(" ", found.end-found.start))
		}
	}
	return string(blanked), cut
}

// Code is the code that a test is made of, by file. Each text is only good for comparing it and searching it.
type Code map[string]string

// CodeOf returns the code of a test of the home file. The lenders are other files whose definitions it may use; each is
// parsed only if a file that the test uses can reach it.
func CodeOf(test Test, home *File, lenders []Lender) Code {
	own := useOf(test, home)
	uses := []*use{own}
	byPath := map[string]*use{}
	// A file that lent something may need more from the others, so it joins the queue again.
	for queue := []*use{own}; len(queue) > 0; queue = queue[1:] {
		borrower := queue[0]
		wanted := borrower.undefined()
		for _, lender := range lenders {
			if lender.Path == home.Path || !ecosystem.CanUse(borrower.file.Path, borrower.file.Source, lender.Path) {
				continue
			}
			lending := byPath[lender.Path]
			if lending == nil {
				lending = newUse(lender.Parse())
				byPath[lender.Path] = lending
				uses = append(uses, lending)
			}
			if lending.lend(wanted) {
				queue = append(queue, lending)
			}
		}
	}
	code := Code{}
	for _, u := range uses {
		if text := u.text(); text != "" {
			code[u.file.Path] = text
		}
	}
	return code
}

// Lender is a file that may define something for the tests of other files. Parse does not return nil.
type Lender struct {
	Path  string
	Parse func() *File
}

// Opaque stands for a file that cannot be parsed: whatever uses the file uses all of it.
func Opaque(path, source string) *File {
	root := &part{isScope: true}
	for _, line := range sourcecode.Lines(path, []byte(source)) {
		root.tokens = append(root.tokens, sourcecode.Token{Text: line})
	}
	return &File{Path: path, Source: source, root: root}
}

// use is what one test uses of one file.
type use struct {
	file     *File
	included map[*part]bool
	// visible has the members and imports of the scopes that were entered, by name.
	visible map[string][]*part
	// mentioned has the words of the included code.
	mentioned map[string]bool
}

func newUse(file *File) *use {
	return &use{file: file, included: map[*part]bool{}, visible: map[string][]*part{}, mentioned: map[string]bool{}}
}

// useOf returns what a test uses of the file that defines it.
func useOf(test Test, home *File) *use {
	own := newUse(home)
	for _, found := range home.find(test) {
		own.enter(found.parent)
		own.include(found)
	}
	// The full name has the class that inherits the test, or the method that a Go suite ran.
	own.lookUpIn(test.FullName)
	return own
}

// enter includes a scope around the test and those around that, but of their members only what is used.
func (u *use) enter(innermost *part) {
	var entered []*part
	for scope := innermost; scope != nil && !u.included[scope]; scope = scope.parent {
		u.included[scope] = true
		entered = append(entered, scope)
		for _, member := range slices.Concat(scope.members, scope.imports) {
			for _, name := range member.names {
				u.visible[name] = append(u.visible[name], member)
			}
		}
	}
	for _, scope := range entered {
		u.follow(scope)
		for _, member := range slices.Concat(scope.members, scope.imports) {
			if member.isAlwaysUsed || slices.ContainsFunc(member.names, isImplicit) {
				u.include(member)
			}
		}
	}
}

var implicitHelpers = ecosystem.ImplicitHelpers()

func isImplicit(name string) bool { return slices.Contains(implicitHelpers, name) }

// include adds a part with all that it uses. A scope brings its members, except for its tests.
func (u *use) include(p *part) {
	if u.included[p] {
		return
	}
	u.included[p] = true
	u.follow(p)
	for _, member := range slices.Concat(p.members, p.imports) {
		if !member.isTest() {
			u.include(member)
		}
	}
}

// follow includes what the part's own code names.
func (u *use) follow(p *part) {
	for _, word := range identifier().FindAllString(p.imported, -1) {
		u.mentioned[word] = true
	}
	previous := ""
	for _, token := range p.tokens {
		for _, word := range identifier().FindAllString(token.Text, -1) {
			if word == p.title {
				continue
			}
			u.mentioned[word] = true
			// A string may name a fixture, and a.b a method. Neither means an import.
			u.lookUp(word, word == token.Text && previous != ".")
		}
		if token.Text != "" {
			previous = token.Text
		}
	}
}

func (u *use) lookUp(name string, mayBeImport bool) {
	for _, found := range u.visible[name] {
		if mayBeImport || found.imported == "" {
			u.include(found)
		}
	}
}

func (u *use) lookUpIn(fullName string) {
	for _, word := range identifier().FindAllString(fullName, -1) {
		for _, found := range u.visible[word] {
			if found.imported == "" && !found.isTest() {
				u.include(found)
			}
		}
	}
}

// undefined lists the words of the included code that the file does not define itself.
func (u *use) undefined() []string {
	return slices.DeleteFunc(slices.Collect(maps.Keys(u.mentioned)), func(word string) bool {
		return slices.ContainsFunc(u.visible[word], func(p *part) bool { return p.imported == "" })
	})
}

// lend includes what another file wants, and reports whether that brought in code which was not used before.
func (u *use) lend(wanted []string) bool {
	before := len(u.mentioned)
	u.enter(u.file.root)
	for _, name := range wanted {
		for _, found := range u.visible[name] {
			if !found.isTest() && (found.imported == "" || lendsImports(u.file.Path)) {
				u.include(found)
			}
		}
	}
	return len(u.mentioned) > before
}

// lendsImports reports whether other files can use what this one imports, as they can a fixture in conftest.py.
func lendsImports(path string) bool { return !strings.HasSuffix(path, ".go") }

// text lists the included parts in sorted order, since moving a definition changes no test.
func (u *use) text() string {
	var texts []string
	for p := range u.included {
		var text strings.Builder
		text.WriteString(p.imported)
		for _, token := range p.tokens {
			text.WriteString(strconv.Itoa(int(token.Kind)) + " " + token.Text + "\x00")
		}
		if text.Len() > 0 {
			texts = append(texts, text.String())
		}
	}
	return strings.Join(distinct.Sorted(texts), "\n")
}
