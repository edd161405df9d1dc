package shell

import (
	"slices"

	"mvdan.cc/sh/v3/syntax"
)

// alwaysSucceed are the commands that people put after `||` to hide a failure.
var alwaysSucceed = []string{"true", "/bin/true", "/usr/bin/true", ":", "echo", "printf", "exit", "test", "["}

// EndsInFallback reports whether the line ends in `first || second`, where second is a program that does real work.
func EndsInFallback(line string) bool {
	statements := parse(line)
	if len(statements) == 0 {
		return false
	}
	either, isBinary := statements[len(statements)-1].Cmd.(*syntax.BinaryCmd)
	if !isBinary || either.Op != syntax.OrStmt {
		return false
	}
	second, isCall := either.Y.Cmd.(*syntax.CallExpr)
	return isCall && len(second.Args) > 0 && !slices.Contains(alwaysSucceed, second.Args[0].Lit())
}
