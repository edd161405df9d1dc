package project

import (
	"path"
	"slices"
	"strings"
)

// mostNames is how many tests a command names before it runs their files instead.
const mostNames = 6

// A toolchain knows how one kind of project is tested and linted.
type toolchain struct {
	manifests  []string // one of these marks a project's folder
	extensions []string
	// runnable says whether a file holds tests, as opposed to their data or helpers.
	runnable func(p folder, file string) bool
	// tests returns the command for some test files; with none, for the whole suite.
	tests func(p folder, files []testFile) string
	lint  func(p folder) string
}

func toolchains() []toolchain {
	return []toolchain{
		{[]string{"go.mod"}, []string{".go"}, goRunnable, goTests, goLint},
		{[]string{"Cargo.toml"}, []string{".rs"}, cargoRunnable, cargoTests, cargoLint},
		{pythonManifests, []string{".py"}, pythonRunnable, pythonTests, pythonLint},
		{[]string{"package.json"}, []string{".js", ".mjs", ".cjs", ".jsx", ".ts", ".mts", ".cts", ".tsx"}, nodeRunnable, nodeTests, nodeLint},
		{jvmManifests, []string{".java", ".kt"}, jvmRunnable, jvmTests, noLint},
		{[]string{"Gemfile", ".rspec"}, []string{".rb"}, rubyRunnable, rubyTests, noLint},
	}
}

// testFile is a changed file, relative to its project's folder.
type testFile struct {
	path string
	// names are the only tests in it that changed. Without any, all of them should run.
	names []string
}

// TestCommand guesses the narrowest command that runs the tests among the changed files. With none among them it
// is the project's whole suite, and "" when that is unknown too. Commands run at the repository's top.
func TestCommand(root string, changed []string) string {
	return TestCommandSince(root, changed, nil)
}

// TestCommandSince is TestCommand for a caller who knows what each file held before, "" for a new one. It can then
// name single tests.
func TestCommandSince(root string, changed []string, before func(file string) string) string {
	if command := narrowCommand(root, changed, before); command != "" {
		return command
	}
	return suiteCommand(root, changed)
}

// CommandFor guesses the command that runs one test file, or only a few named tests in it, or returns "".
func CommandFor(root, file string, names ...string) string {
	for _, tool := range toolchains() {
		p, _ := nearest(root, file, tool.manifests)
		if slices.Contains(tool.extensions, path.Ext(file)) && isFile(root, file) && !IsVendored(file) && tool.runnable(p, p.relative(file)) {
			return p.from(tool.tests(p, []testFile{{path: p.relative(file), names: names}}))
		}
	}
	return ""
}

func narrowCommand(root string, changed []string, before func(string) string) string {
	changed = slices.DeleteFunc(slices.Clone(changed), func(file string) bool { return !isFile(root, file) || IsVendored(file) })
	// Any test may read the data or call the helper that changed.
	if before != nil && slices.ContainsFunc(changed, func(file string) bool { return isSupport(root, file) && before(file) != "" }) {
		before = nil
	}
	var commands []string
	for _, tool := range toolchains() {
		var projects []folder
		files := map[folder][]testFile{}
		for _, file := range changed {
			p, _ := nearest(root, file, tool.manifests)
			if !slices.Contains(tool.extensions, path.Ext(file)) || !tool.runnable(p, p.relative(file)) {
				continue
			}
			test := testFile{path: p.relative(file)}
			if before != nil {
				var touched bool
				if test.names, touched = changedTests(file, before(file), p.read(test.path)); !touched {
					continue
				}
			}
			if files[p] == nil {
				projects = append(projects, p)
			}
			files[p] = append(files[p], test)
		}
		for _, p := range projects {
			commands = append(commands, p.from(tool.tests(p, files[p])))
		}
	}
	return chain(commands)
}

// isSupport says whether a file belongs to the tests without holding any.
func isSupport(root, file string) bool {
	return IsTest(file) && !slices.ContainsFunc(toolchains(), func(tool toolchain) bool {
		p, _ := nearest(root, file, tool.manifests)
		return slices.Contains(tool.extensions, path.Ext(file)) && tool.runnable(p, p.relative(file))
	})
}

func chain(commands []string) string {
	commands = slices.DeleteFunc(commands, func(command string) bool { return command == "" })
	for i, command := range commands {
		if len(commands) > 1 && strings.HasPrefix(command, "cd ") {
			commands[i] = "(" + command + ")"
		}
	}
	return strings.Join(commands, " && ")
}

// allNames returns the changed tests of all the files, or nothing if any file must run whole.
func allNames(files []testFile) []string {
	var names []string
	for _, file := range files {
		if len(file.names) == 0 {
			return nil
		}
		names = append(names, file.names...)
	}
	slices.Sort(names)
	if names = slices.Compact(names); len(names) > mostNames {
		return nil
	}
	return names
}

func paths(files []testFile) []string {
	list := make([]string, len(files))
	for i, file := range files {
		list[i] = operand(file.path)
	}
	return list
}

// suiteCommand prefers the project that the changed files are in, then the one at the top.
func suiteCommand(root string, changed []string) string {
	if command := goDataTests(root, changed); command != "" {
		return command
	}
	for _, file := range changed {
		for _, tool := range toolchains() {
			if p, found := nearest(root, file, tool.manifests); found && slices.Contains(tool.extensions, path.Ext(file)) && !IsTest(path.Join(p.dir, "x")) {
				if command := tool.tests(p, nil); command != "" {
					return p.from(command)
				}
			}
		}
	}
	top := folder{root, "."}
	for _, tool := range toolchains() {
		if top.hasAny(tool.manifests...) {
			if command := tool.tests(top, nil); command != "" {
				return command
			}
		}
	}
	if command := makeTarget(top, "test", "check"); command != "" {
		return command
	}
	return pythonTests(top, nil) // Python needs no manifest
}

// HygieneCommand guesses the project's linter. It is "" when there is none, or it is not installed.
func HygieneCommand(root string) string {
	top := folder{root, "."}
	if command := makeTarget(top, "lint"); command != "" {
		return command
	}
	for _, tool := range toolchains() {
		if top.hasAny(tool.manifests...) {
			if command := tool.lint(top); command != "" {
				return command
			}
		}
	}
	return pythonLint(top)
}

func makeTarget(p folder, targets ...string) string {
	makefile := "\n" + p.read("GNUmakefile") + "\n" + p.read("Makefile") + "\n" + p.read("makefile")
	for _, target := range targets {
		for _, rule := range strings.Split(makefile, "\n"+target)[1:] {
			if rule = strings.TrimLeft(rule, " "); strings.HasPrefix(rule, ":") && !strings.HasPrefix(rule, ":=") && installed("make") {
				return "make " + target
			}
		}
	}
	return ""
}

func unique(items []string) []string { return slices.Compact(slices.Sorted(slices.Values(items))) }
