package termtext

import (
	"bytes"
	"strings"
)

// This file is the program's one scanner of escape sequences. It does not use x/ansi's decoder, which is half as fast,
// ends a link in the middle of a UTF-8 character, and lets a sequence with no end hide all the lines after it.

const escape = 0x1b

// Strip removes the escape sequences from text, and changes nothing else.
func Strip(text string) string {
	if strings.IndexByte(text, escape) < 0 {
		return text
	}
	return string(AppendStripped(make([]byte, 0, len(text)), []byte(text)))
}

// AppendStripped appends text to dst without its escape sequences. It allocates only if dst is too small.
func AppendStripped(dst, text []byte) []byte {
	for {
		start := bytes.IndexByte(text, escape)
		if start < 0 {
			return append(dst, text...)
		}
		dst = append(dst, text[:start]...)
		length := sequenceLength(text[start:])
		if length == 0 {
			return dst
		}
		text = text[start+length:]
	}
}

// sequenceLength measures the escape sequence that text starts with. It is 0 if the text ends first.
// A sequence always ends with its line, so a stray escape byte cannot hide the rest of a log.
func sequenceLength[T string | []byte](text T) int {
	if len(text) < 2 {
		return 0
	}
	switch text[1] {
	case '[':
		return lengthToFinalByte(text, 2, '?')
	case ']', 'P', 'X', '^', '_':
		return lengthToTerminator(text)
	}
	return lengthToFinalByte(text, 1, '/')
}

// lengthToTerminator measures a sequence that carries a string, such as a link or a window title.
func lengthToTerminator[T string | []byte](text T) int {
	for i := 2; i < len(text); i++ {
		switch text[i] {
		case '\a':
			return i + 1
		case '\n', escape: // the terminator ESC \ counts as a sequence of its own
			return i
		}
	}
	return 0
}

// lengthToFinalByte measures a sequence whose parameters are the bytes from a space to lastParameter.
func lengthToFinalByte[T string | []byte](text T, from int, lastParameter byte) int {
	for i := from; i < len(text); i++ {
		switch b := text[i]; {
		case b < ' ' || b > '~':
			return i
		case b > lastParameter:
			return i + 1
		}
	}
	return 0
}
