package testparts

import (
	"strings"

	"github.com/drill-tui/drill-tui/internal/lazyre"
)

var (
	// pythonHook matches the names that pytest and unittest look for by themselves.
	pythonHook = lazyre.New(`^(?:pytest_\w+|pytestmark|collect_ignore\w*|load_tests|run|__test__|` +
		`(?:asyncS|s)etUp\w*|(?:asyncT|t)earDown\w*|(?:setup|teardown)(?:_(?:module|class|method|function))?)$`)
	pythonAutouse     = lazyre.New(`\bautouse\s*=\s*[^F\s]`)
	pythonFixtureName = lazyre.New(`(?s)fixture\(.*\bname\s*=\s*["'](\w+)`)
	pythonMainGuard   = lazyre.New(`^__name__\s*==\s*["']__main__["']$`)
)

func dividePython(scope *part, body node) {
	for n := range body.Children() {
		switch n.Kind() {
		case "function_definition", "class_definition":
			addPythonDefinition(scope, n, n)
		case "decorated_definition":
			addPythonDefinition(scope, n, n.Field("definition"))
		case "import_statement", "import_from_statement", "future_import_statement":
			addPythonImports(scope, n)
		case "expression_statement":
			if names := assignedNames(n.Child(0)); len(names) > 0 {
				startsPatch := strings.HasSuffix(n.Text(), ".start()")
				scope.add(partOf(n, names...)).isAlwaysUsed = pythonHook().MatchString(names[0]) || startsPatch
			}
		case "if_statement":
			if pythonMainGuard().MatchString(n.Field("condition").Text()) {
				scope.add(partOf(n))
			}
		case "pass_statement":
			scope.add(partOf(n))
		}
	}
}

func addPythonDefinition(scope *part, whole, definition node) {
	name := definition.Field("name").Text()
	decorators := whole.TextBefore(definition)
	p := scope.add(partOf(whole, name))
	if definition.Kind() == "class_definition" {
		p.isScope = true
		p.title = name
		dividePython(p, definition.Field("body"))
		return
	}
	if strings.HasPrefix(name, "test") && !strings.Contains(decorators, "fixture") {
		p.title = name
	}
	if match := pythonFixtureName().FindStringSubmatch(decorators); match != nil {
		p.names = append(p.names, match[1])
	}
	p.isAlwaysUsed = pythonHook().MatchString(name) || pythonAutouse().MatchString(decorators)
}

// assignedNames is empty for an assignment such as calc.avg = fake, which changes something that lies elsewhere.
func assignedNames(assignment node) []string {
	if assignment.Kind() != "assignment" || strings.ContainsAny(assignment.Field("left").Text(), ".[") {
		return nil
	}
	return append(namesIn(assignment.Field("left")), assignedNames(assignment.Field("right"))...)
}

func addPythonImports(scope *part, statement node) {
	whole := scope.add(partOf(statement))
	from := statement.Field("module_name").Text()
	keywords := "import "
	if statement.Kind() == "future_import_statement" {
		keywords = "from __future__ import "
	} else if from != "" {
		keywords = "from " + from + " import "
	}
	for n := range statement.Children() {
		if imported := addPythonImport(scope, from, n); imported != nil {
			imported.statement = keywords + strings.Join(strings.Fields(n.Text()), " ")
			whole.importedNames = append(whole.importedNames, imported)
		}
	}
}

// addPythonImport returns nil for a child of an import statement that is not an imported name.
func addPythonImport(scope *part, from string, n node) *part {
	switch {
	case n.Kind() == "wildcard_import":
		return scope.addImport("", from+" *")
	case n.Kind() == "aliased_import":
		alias := n.Field("alias").Text()
		return scope.addImport(alias, from+" "+n.Field("name").Text()+" as "+alias)
	case n.Role() != "name":
		return nil
	}
	first, _, _ := strings.Cut(n.Text(), ".")
	if from == "" { // import os and import os.path give the same os
		return scope.addImport(first, first)
	}
	return scope.addImport(first, from+" "+first)
}
