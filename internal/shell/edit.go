package shell

import (
	"cmp"
	"slices"

	"mvdan.cc/sh/v3/syntax"
)

// InsertArguments calls choose with the words of each simple command in a line, without its assignments. It returns the
// line with the chosen arguments after the chosen word. All else stays as it was written.
func InsertArguments(line string, choose func(words []string) (after int, arguments []string)) string {
	type insertion struct {
		at   uint
		text string
	}
	var insertions []insertion
	walk(line, func(node syntax.Node) {
		call, isCall := node.(*syntax.CallExpr)
		if !isCall || len(call.Args) == 0 {
			return
		}
		var words []string
		for _, arg := range call.Args {
			words = append(words, wordOf(line, arg).Text)
		}
		if after, arguments := choose(words); len(arguments) > 0 {
			insertions = append(insertions, insertion{at: call.Args[after].End().Offset(), text: " " + Join(arguments...)})
		}
	})
	// The last comes first, so that it does not move the places of the others.
	slices.SortFunc(insertions, func(a, b insertion) int { return cmp.Compare(b.at, a.at) })
	for _, each := range insertions {
		line = line[:each.at] + each.text + line[each.at:]
	}
	return line
}

// CutLastCommand splits `a && b && c` into "a && b && " and "c". Of any other line, last is the whole.
func CutLastCommand(line string) (before, last string) {
	statements := parse(line)
	if len(statements) != 1 {
		return "", line
	}
	list, isList := statements[0].Cmd.(*syntax.BinaryCmd)
	if !isList || list.Op != syntax.AndStmt {
		return "", line
	}
	start := list.Y.Pos().Offset()
	return line[:start], line[start:]
}
