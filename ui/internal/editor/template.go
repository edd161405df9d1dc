package editor

import (
	"errors"
	"strings"

	"mvdan.cc/sh/v3/syntax"

	"github.com/drill-tui/drill-tui/internal/shell"
)

// The slots of a template.
const (
	fileSlot = "{file}"
	lineSlot = "{line}"
)

var errMisplacedSlot = errors.New(fileSlot + " must be in an ordinary word, with or without quotes, and not after a backslash")

func parse(line string) (*syntax.File, error) {
	return syntax.NewParser(syntax.Variant(syntax.LangPOSIX)).Parse(strings.NewReader(line), "")
}

// offsetsOf finds a slot in text. ${file} is a variable of the shell, not a slot.
func offsetsOf(slot, text string) []int {
	var offsets []int
	for offset := range len(text) {
		if strings.HasPrefix(text[offset:], slot) && !strings.HasSuffix(text[:offset], "$") {
			offsets = append(offsets, offset)
		}
	}
	return offsets
}

// replaceSlots asks for the value of the first slot, then of the second, and so on.
func replaceSlots(text, slot string, value func(index int) string) string {
	var out strings.Builder
	copied := 0
	for index, offset := range offsetsOf(slot, text) {
		out.WriteString(text[copied:offset])
		out.WriteString(value(index))
		copied = offset + len(slot)
	}
	out.WriteString(text[copied:])
	return out.String()
}

// quotedNames returns, for each file slot of a shell line, the text that a shell reads there as exactly the path.
func quotedNames(line, path string) ([]string, error) {
	script, err := parse(line)
	if err != nil {
		return nil, err
	}
	byOffset := map[int]string{}
	syntax.Walk(script, func(node syntax.Node) bool {
		if word, ok := node.(*syntax.Word); ok && err == nil {
			err = quoteInWord(line, word, path, byOffset)
		}
		return followsUsualQuoting(node)
	})
	if err != nil {
		return nil, err
	}
	var names []string
	for _, offset := range offsetsOf(fileSlot, line) {
		name, found := byOffset[offset]
		if !found || strings.HasSuffix(line[:offset], `\`) {
			return nil, errMisplacedSlot
		}
		names = append(names, name)
	}
	return names, nil
}

// followsUsualQuoting is false for the parts of a line in which quotes do not protect every name.
func followsUsualQuoting(node syntax.Node) bool {
	switch node := node.(type) {
	case *syntax.ParamExp, *syntax.ArithmExp:
		return false
	case *syntax.CmdSubst:
		return !node.Backquotes
	case *syntax.Redirect:
		return node.Hdoc == nil
	}
	return true
}

// quoteInWord adds the text for each file slot of one word to byOffset.
func quoteInWord(line string, word *syntax.Word, path string, byOffset map[int]string) error {
	slots := slotsIn(line, word.Parts, "")
	if len(slots) == 0 {
		return nil
	}
	// A word with spaces in it is a command for a second shell, as in: tmux new-window 'vi {file}'
	var innerNames []string
	if command := unquoted(word.Parts); strings.ContainsAny(command, " \t\n") {
		var err error
		innerNames, err = quotedNames(command, path)
		if err != nil {
			return err
		}
		if len(innerNames) != len(slots) {
			return errMisplacedSlot
		}
	}
	for i, slot := range slots {
		name := path
		if innerNames != nil {
			name = innerNames[i]
		}
		// The template's quotes are closed before the name, and opened again after it.
		byOffset[slot.offset] = slot.quote + shell.Quote(name) + slot.quote
	}
	return nil
}

// quotedSlot is a file slot and the quote character that is open there, or "".
type quotedSlot struct {
	offset int
	quote  string
}

func slotsIn(line string, parts []syntax.WordPart, quote string) []quotedSlot {
	var slots []quotedSlot
	add := func(part syntax.WordPart, quote string) {
		start := int(part.Pos().Offset())
		for _, offset := range offsetsOf(fileSlot, line[start:part.End().Offset()]) {
			slots = append(slots, quotedSlot{start + offset, quote})
		}
	}
	for _, part := range parts {
		switch part := part.(type) {
		case *syntax.Lit:
			add(part, quote)
		case *syntax.SglQuoted:
			add(part, "'")
		case *syntax.DblQuoted:
			slots = append(slots, slotsIn(line, part.Parts, `"`)...)
		}
	}
	return slots
}

var (
	unescapeBare         = strings.NewReplacer(`\\`, `\`, `\`, "")
	unescapeDoubleQuoted = strings.NewReplacer(`\\`, `\`, `\"`, `"`, `\$`, "$", "\\`", "`")
)

// unquoted is a word as the program receives it, with "_" in the place of each variable or command.
func unquoted(parts []syntax.WordPart) string { return unquotedWith(unescapeBare, parts) }

func unquotedWith(unescape *strings.Replacer, parts []syntax.WordPart) string {
	var text strings.Builder
	for _, part := range parts {
		switch part := part.(type) {
		case *syntax.Lit:
			text.WriteString(unescape.Replace(part.Value))
		case *syntax.SglQuoted:
			text.WriteString(part.Value)
		case *syntax.DblQuoted:
			text.WriteString(unquotedWith(unescapeDoubleQuoted, part.Parts))
		default:
			text.WriteString("_")
		}
	}
	return text.String()
}
