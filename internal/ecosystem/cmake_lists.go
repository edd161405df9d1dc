package ecosystem

import (
	"path"
	"slices"
	"strings"

	"github.com/drill-tui/drill-tui/internal/distinct"
	"github.com/drill-tui/drill-tui/internal/lazyre"
)

// cmakeCall is one command in a CMakeLists.txt. Its name is in lower case, and its variables are not expanded.
type cmakeCall struct {
	name string
	args []string
}

var (
	cmakeCommentOrString = lazyre.New(`"(?:[^"\\]|\\.)*"|#.*`)
	cmakeCommand         = lazyre.New(`(\w+)\s*\(((?:"(?:[^"\\]|\\.)*"|[^()"])*)\)`)
	cmakeArgument        = lazyre.New(`"(?:[^"\\]|\\.)*"|[^\s"]+`)
)

func cmakeCalls(source string) []cmakeCall {
	source = cmakeCommentOrString().ReplaceAllStringFunc(source, func(text string) string {
		if text[0] == '#' {
			return ""
		}
		return text
	})
	var calls []cmakeCall
	for _, match := range cmakeCommand().FindAllStringSubmatch(source, -1) {
		call := cmakeCall{name: strings.ToLower(match[1])}
		for _, arg := range cmakeArgument().FindAllString(match[2], -1) {
			call.args = append(call.args, strings.Trim(arg, `"`))
		}
		if len(call.args) > 0 {
			calls = append(calls, call)
		}
	}
	return calls
}

// cmakeProgram is a target, and the tests that run it.
type cmakeProgram struct {
	target string
	tests  []string
}

// cmakeProgramOf reads the CMakeLists.txt nearest to a test file. It knows two ways to write one: a program and its tests
// are named outright, or a loop or function names a program and its test after the file.
func cmakeProgramOf(p folder, file string) (program cmakeProgram, found bool) {
	lists, _ := nearest(p.repo, path.Dir(p.fromTop(file)), []string{cmakeLists})
	source := lists.relative(p.fromTop(file))
	stem := strings.TrimSuffix(source, path.Ext(source))
	calls := cmakeCalls(lists.read(cmakeLists))
	isNamedByStem := slices.ContainsFunc(calls, func(call cmakeCall) bool { return slices.Contains(call.args, stem) })
	for _, call := range calls {
		if call.name != "add_executable" {
			continue
		}
		target := call.args[0]
		tests := cmakeTestsOf(calls, target)
		isWrittenOut := len(tests) > 0 && !strings.Contains(target+strings.Join(tests, ""), "$")
		if isWrittenOut && slices.Contains(call.args[1:], source) {
			return cmakeProgram{target: target, tests: tests}, true
		}
		isVariable := strings.HasPrefix(target, "${") && strings.Index(target, "}") == len(target)-1
		if isNamedByStem && isVariable && slices.Equal(tests, []string{target}) {
			program = cmakeProgram{target: stem, tests: []string{stem}}
		}
	}
	return program, program.target != ""
}

// cmakeTestsOf lists the tests whose command has the target's program, by its name or by a path.
func cmakeTestsOf(calls []cmakeCall, target string) []string {
	isProgram := func(arg string) bool { return path.Base(arg) == target || arg == "$<TARGET_FILE:"+target+">" }
	var tests []string
	for _, call := range calls {
		args := call.args
		if args[0] == "NAME" {
			args = args[1:]
		}
		if call.name == "add_test" && len(args) > 1 && slices.ContainsFunc(args[1:], isProgram) {
			tests = append(tests, args[0])
		}
	}
	return distinct.Sorted(tests)
}
