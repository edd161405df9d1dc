package testparts

import (
	"cmp"
	"slices"
	"strings"

	"github.com/drill-tui/drill-tui/internal/lazyre"
)

var (
	// These match the start of a call that makes a group or a test, such as describe.each(…)(…) or it.only(…).
	javaScriptGroup = lazyre.New(`^(?:\w+\.)?[xf]?(?:describe|suite|context)(?:\s*\.\w+)*\s*[(<` + "`]")
	javaScriptTest  = lazyre.New(`^(?:\w+\.)?[xf]?(?:test|it|specify|tape|bench)(?:\s*\.\w+)*\s*[(<` + "`]")
	// javaScriptHook matches test.beforeEach(…) and the like, which are no tests.
	javaScriptHook = lazyre.New(`^[\w.]*\.(?:before\w*|after\w*|use|configure|setTimeout)\s*\(`)
	// javaScriptPatch matches a call that replaces a function of the product, whether or not its result is used.
	javaScriptPatch  = lazyre.New(`^(?:[\w.]*\.)?(?:spyOn\(|stub\(\w|mock\.method\(|useFakeTimers\()`)
	javaScriptExport = lazyre.New(`^(?:module\.)?exports\.([\w$]+)$`)
	unescapeTitle    = strings.NewReplacer(`\'`, `'`, `\"`, `"`, "\\`", "`", `\\`, `\`)
)

func divideJavaScript(scope *part, body node) {
	for n := range body.Children() {
		declaration := n
		if n.Kind() == "export_statement" && n.Field("declaration").Exists() && !n.ChildOfKind("default").Exists() {
			declaration = n.Field("declaration")
		}
		switch declaration.Kind() {
		case "import_statement":
			addJavaScriptImports(scope, n)
		case "lexical_declaration", "variable_declaration":
			addJavaScriptVariables(scope, n, declaration)
		case "function_declaration", "generator_function_declaration", "class_declaration", "abstract_class_declaration",
			"enum_declaration", "interface_declaration", "type_alias_declaration":
			scope.add(partOf(n, declaration.Field("name").Text()))
		case "export_statement":
			addExportList(scope, n, n.ChildOfKind("export_clause"))
		case "expression_statement":
			if !addJavaScriptTest(scope, n) && !addCommonJSExport(scope, n) {
				addIfItMakesTests(scope, n)
			}
		default:
			addIfItMakesTests(scope, n)
		}
	}
}

// addJavaScriptTest adds a statement that makes a test or a group of tests, and reports whether it was one.
func addJavaScriptTest(scope *part, statement node) bool {
	call := statement.Child(0)
	if call.Kind() == "await_expression" {
		call = call.Last()
	}
	if call.Kind() != "call_expression" || javaScriptHook().MatchString(call.Text()) {
		return false
	}
	isGroup := javaScriptGroup().MatchString(call.Text())
	if !isGroup && !javaScriptTest().MatchString(call.Text()) {
		return false
	}
	p := scope.add(partOf(statement))
	p.isScope = isGroup
	for argument := range call.Field("arguments").Children() {
		isText := argument.Kind() == "string" || argument.Kind() == "template_string"
		if isText && p.title == "" {
			p.title = unescapeTitle.Replace(textInQuotes(argument))
		}
		if isGroup && argument.Field("body").Exists() {
			divideJavaScript(p, argument.Field("body"))
		}
	}
	if !isGroup {
		p.title = cmp.Or(p.title, "…") // its title is computed, so no name finds it
	}
	return true
}

// addIfItMakesTests makes a scope of a loop or a condition around tests, so that it counts only for those.
func addIfItMakesTests(scope *part, statement node) {
	inner := &part{start: statement.Start(), end: statement.End(), isScope: true}
	var search func(parent node)
	search = func(parent node) {
		for n := range parent.Children() {
			if n.Kind() != "expression_statement" || !addJavaScriptTest(inner, n) {
				search(n)
			}
		}
	}
	search(statement)
	if len(inner.members) > 0 {
		scope.add(inner)
	}
}

// addCommonJSExport adds exports.a = … or module.exports = {…}, and reports whether the statement was one of them.
func addCommonJSExport(scope *part, statement node) bool {
	target := statement.Child(0).Field("left").Text()
	if match := javaScriptExport().FindStringSubmatch(target); match != nil {
		scope.add(partOf(statement, match[1]))
		return true
	}
	value := statement.Child(0).Field("right")
	if target != "module.exports" || value.Kind() != "object" {
		return false
	}
	addExportList(scope, statement, value)
	return true
}

// addExportList adds each entry of {a, b: c} by itself, so that a further export changes none of the others.
func addExportList(scope *part, statement, list node) {
	if !list.Exists() {
		return
	}
	for entry := range list.Children() {
		if entry.IsNamed() && !entry.IsComment() {
			name := cmp.Or(entry.Field("key").Text(), entry.Field("alias").Text(), entry.Field("name").Text(), entry.Text())
			scope.add(partOf(entry, strings.Trim(name, `"'`))).isAlwaysUsed = entry.Kind() == "spread_element"
		}
	}
	scope.add(&part{start: statement.Start(), end: list.Start() + len("{")})
}

func addJavaScriptVariables(scope *part, statement, declaration node) {
	var declarators []node
	var names []string
	for n := range declaration.Children() {
		if n.Kind() == "variable_declarator" {
			declarators = append(declarators, n)
			names = append(names, namesIn(n.Field("name"))...)
		}
	}
	if slices.ContainsFunc(declarators, func(n node) bool { return requiredModule(n) == "" }) {
		scope.add(partOf(statement, names...)).isAlwaysUsed = javaScriptPatch().MatchString(declarators[0].Field("value").Text())
		return
	}
	scope.add(partOf(statement))
	for _, declarator := range declarators {
		module := requiredModule(declarator)
		pattern := declarator.Field("name")
		if pattern.Kind() == "identifier" {
			scope.addImport(pattern.Text(), module+" as "+pattern.Text())
		}
		for entry := range pattern.Children() {
			for _, name := range namesIn(entry) {
				scope.addImport(name, module+" "+strings.Join(strings.Fields(entry.Text()), ""))
			}
		}
	}
}

// requiredModule is the m of x = require("m"), or "".
func requiredModule(declarator node) string {
	call := declarator.Field("value")
	argument := call.Field("arguments").Child(1)
	if call.Field("function").Text() != "require" || argument.Kind() != "string" {
		return ""
	}
	return moduleName(argument)
}

func addJavaScriptImports(scope *part, statement node) {
	if !statement.Field("source").Exists() {
		return
	}
	scope.add(partOf(statement))
	module := moduleName(statement.Field("source"))
	clause := statement.ChildOfKind("import_clause")
	if !clause.Exists() {
		scope.addImport("", module)
	}
	for n := range clause.Children() {
		switch n.Kind() {
		case "identifier":
			scope.addImport(n.Text(), module+" default as "+n.Text())
		case "namespace_import":
			scope.addImport(n.Last().Text(), module+" * as "+n.Last().Text())
		}
		for specifier := range n.Children() {
			if specifier.Kind() == "import_specifier" {
				name := specifier.Field("name").Text()
				alias := cmp.Or(specifier.Field("alias").Text(), name)
				scope.addImport(alias, module+" "+name+" as "+alias)
			}
		}
	}
}

func moduleName(literal node) string { return strings.TrimPrefix(textInQuotes(literal), "node:") }

func textInQuotes(literal node) string {
	text := literal.Text()
	if len(text) < len(`""`) {
		return ""
	}
	return text[1 : len(text)-1]
}
