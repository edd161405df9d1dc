package shell

import "mvdan.cc/sh/v3/syntax"

// PlainCommand returns the words of a line that runs one program and shows all of its output: it has no pipe, no
// redirected output and no variables of its own. `cd DIR &&` may come first. For any other line it returns nil.
// A word that the shell would expand is returned as it is written.
func PlainCommand(line string) []string {
	statements := parse(line)
	if len(statements) != 1 || statements[0].Background {
		return nil
	}
	statement := statements[0]
	if both, isBinary := statement.Cmd.(*syntax.BinaryCmd); isBinary {
		first := plainWords(line, both.X)
		if both.Op != syntax.AndStmt || len(first) == 0 || first[0] != "cd" {
			return nil
		}
		statement = both.Y
	}
	return plainWords(line, statement)
}

func plainWords(line string, statement *syntax.Stmt) []string {
	call, isCall := statement.Cmd.(*syntax.CallExpr)
	if !isCall || statement.Negated || len(call.Assigns) > 0 {
		return nil
	}
	for _, redirection := range statement.Redirs {
		if redirection.Op != syntax.RdrIn {
			return nil
		}
	}
	var words []string
	for _, word := range call.Args {
		text, isLiteral := literal(word)
		if !isLiteral {
			text = line[word.Pos().Offset():word.End().Offset()]
		}
		words = append(words, text)
	}
	return words
}
