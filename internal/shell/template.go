package shell

import (
	"fmt"
	"path/filepath"
	"strings"

	"mvdan.cc/sh/v3/syntax"
)

// Fill replaces the slots of a template, such as {file}, with their values. Each value reaches its program as it is,
// whatever quotes the template has around the slot. The template's own ~ and $VAR still expand.
func Fill(template string, values map[string]string) (string, error) {
	script, err := parsePOSIX(template)
	if err != nil {
		return "", err
	}
	// The printer writes `command` as $(command), which is the only form in which quotes protect every value.
	var printed strings.Builder
	if err := syntax.NewPrinter().Print(&printed, script); err != nil {
		return "", err
	}
	template = strings.TrimSuffix(printed.String(), "\n")
	f := filler(values)
	texts, err := f.quotedValues(template)
	if err != nil {
		return "", err
	}
	var line strings.Builder
	copied := 0
	for i, slot := range f.slotsOf(template) {
		line.WriteString(template[copied:slot.offset] + texts[i])
		copied = slot.offset + len(slot.name)
	}
	return line.String() + template[copied:], nil
}

// HasSlot reports whether a template has the slot.
func HasSlot(template, name string) bool { return len(filler{name: ""}.slotsOf(template)) > 0 }

// FirstProgram is the name of the first program that a line calls, without its folder.
func FirstProgram(line string) string {
	script, err := parsePOSIX(line)
	if err != nil {
		return ""
	}
	for node := range syntax.Preorder(script) {
		if call, ok := node.(*syntax.CallExpr); ok && len(call.Args) > 0 {
			return filepath.Base(shapeOf(call.Args[0]))
		}
	}
	return ""
}

func parsePOSIX(line string) (*syntax.File, error) {
	return syntax.NewParser(syntax.Variant(syntax.LangPOSIX)).Parse(strings.NewReader(line), "")
}

// filler has the value of each slot, by the slot's name with its braces.
type filler map[string]string

// A slot is one place for a value. quote is the quote character that is open there, or "".
type slot struct {
	name   string
	offset int
	quote  string
}

func (s slot) misplaced() error {
	return fmt.Errorf("%s must be in an ordinary word, with or without quotes, and not after a backslash", s.name)
}

// slotsOf finds the slots in text. ${file} is a variable of the shell, not a slot.
func (f filler) slotsOf(text string) (slots []slot) {
	for offset := range len(text) {
		for name := range f {
			if strings.HasPrefix(text[offset:], name) && !strings.HasSuffix(text[:offset], "$") {
				slots = append(slots, slot{name: name, offset: offset})
			}
		}
	}
	return slots
}

// quotedValues returns, for each slot of a shell line, the text that a shell reads there as exactly its value.
func (f filler) quotedValues(line string) ([]string, error) {
	script, err := parsePOSIX(line)
	if err != nil {
		return nil, err
	}
	byOffset := map[int]string{}
	syntax.Walk(script, func(node syntax.Node) bool {
		if word, ok := node.(*syntax.Word); ok && err == nil {
			err = f.quoteInWord(line, word, byOffset)
		}
		return followsUsualQuoting(node)
	})
	if err != nil {
		return nil, err
	}
	var texts []string
	for _, slot := range f.slotsOf(line) {
		text, found := byOffset[slot.offset]
		if !found || strings.HasSuffix(line[:slot.offset], `\`) {
			return nil, slot.misplaced()
		}
		texts = append(texts, text)
	}
	return texts, nil
}

// followsUsualQuoting is false for the parts of a line in which quotes do not protect every value.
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

// quoteInWord adds the text for each slot of one word to byOffset.
func (f filler) quoteInWord(line string, word *syntax.Word, byOffset map[int]string) error {
	slots := f.slotsIn(line, word.Parts, "")
	if len(slots) == 0 {
		return nil
	}
	// A word with spaces in it is a command for a second shell, as in: tmux new-window 'vi {file}'
	var innerTexts []string
	if command := shapeOf(word); strings.ContainsAny(command, " \t\n") {
		var err error
		innerTexts, err = f.quotedValues(command)
		if err != nil {
			return err
		}
		if len(innerTexts) != len(slots) {
			return slots[0].misplaced()
		}
	}
	for i, slot := range slots {
		text := f[slot.name]
		if innerTexts != nil {
			text = innerTexts[i]
		}
		// The template's quotes are closed before the value, and opened again after it.
		byOffset[slot.offset] = slot.quote + Quote(text) + slot.quote
	}
	return nil
}

func (f filler) slotsIn(line string, parts []syntax.WordPart, quote string) []slot {
	var slots []slot
	add := func(part syntax.WordPart, quote string) {
		start := int(part.Pos().Offset())
		for _, found := range f.slotsOf(line[start:part.End().Offset()]) {
			slots = append(slots, slot{found.name, start + found.offset, quote})
		}
	}
	for _, part := range parts {
		switch part := part.(type) {
		case *syntax.Lit:
			add(part, quote)
		case *syntax.SglQuoted:
			add(part, "'")
		case *syntax.DblQuoted:
			slots = append(slots, f.slotsIn(line, part.Parts, `"`)...)
		}
	}
	return slots
}

// shapeOf is a word as the program receives it, with "_" in the place of each variable or command.
func shapeOf(word *syntax.Word) string {
	return unquoted(word.Parts, unescapeBare, func(syntax.WordPart) string { return "_" })
}
