package shell

import (
	"path"
	"path/filepath"
	"strings"

	"mvdan.cc/sh/v3/syntax"
)

// parse returns the statements of a bash line, or nil if it has a syntax error.
func parse(line string) []*syntax.Stmt {
	file, err := syntax.NewParser().Parse(strings.NewReader(line), "")
	if err != nil {
		return nil
	}
	return file.Stmts
}

// IsAndList reports whether the line is one command, or several joined by &&. Only such a line is skipped whole when
// `false && ` is put in front of it.
func IsAndList(line string) bool {
	statements := parse(line)
	return len(statements) == 1 && firstOfAndList(statements[0]) != nil
}

// firstOfAndList returns the first command of `a && b && c`, or nil for a statement that has || or & at its top.
func firstOfAndList(statement *syntax.Stmt) *syntax.Stmt {
	if statement.Background {
		return nil
	}
	binary, isBinary := statement.Cmd.(*syntax.BinaryCmd)
	switch {
	case isBinary && binary.Op == syntax.AndStmt:
		return firstOfAndList(binary.X)
	case isBinary && binary.Op == syntax.OrStmt:
		return nil
	}
	return statement
}

// CutLeadingCd splits `cd DIR && REST` and `cd DIR || exit 127; REST`, where DIR is written out and lies below the
// folder that the line starts in. The folder is returned clean.
func CutLeadingCd(line string) (dir, rest string, found bool) {
	statements := parse(line)
	if len(statements) == 0 {
		return "", "", false
	}
	cd := firstOfAndList(statements[0])
	separator := "&&"
	if len(statements) > 1 {
		either, isBinary := statements[0].Cmd.(*syntax.BinaryCmd)
		if !isBinary {
			return "", "", false
		}
		cd = either.X
		separator = "|| exit 127;"
	}
	dir = cdTarget(cd)
	if dir == "" {
		return "", "", false
	}
	rest, found = strings.CutPrefix(strings.TrimSpace(line[cd.End().Offset():]), separator)
	if !found {
		return "", "", false
	}
	return dir, strings.TrimSpace(rest), true
}

// cdTarget returns the folder of a plain `cd DIR` that leads downward, and otherwise "".
func cdTarget(statement *syntax.Stmt) string {
	if statement == nil || statement.Negated || len(statement.Redirs) > 0 {
		return ""
	}
	call, isCall := statement.Cmd.(*syntax.CallExpr)
	if !isCall || len(call.Assigns) > 0 || len(call.Args) != 2 || call.Args[0].Lit() != "cd" {
		return ""
	}
	dir, isLiteral := literal(call.Args[1])
	if !isLiteral || strings.HasPrefix(dir, "-") || !filepath.IsLocal(dir) || path.Clean(dir) == "." {
		return ""
	}
	return path.Clean(dir)
}

// literal returns the text of a word in which the shell would expand nothing.
func literal(word *syntax.Word) (text string, isLiteral bool) {
	return literalParts(word.Parts, `\*?[{~`)
}

func literalParts(parts []syntax.WordPart, special string) (text string, isLiteral bool) {
	for _, part := range parts {
		var piece string
		switch part := part.(type) {
		case *syntax.Lit:
			piece, isLiteral = part.Value, !strings.ContainsAny(part.Value, special)
		case *syntax.SglQuoted:
			piece, isLiteral = part.Value, !part.Dollar
		case *syntax.DblQuoted:
			piece, isLiteral = literalParts(part.Parts, `\`)
		default:
			isLiteral = false
		}
		if !isLiteral {
			return "", false
		}
		text += piece
	}
	return text, true
}
