package outcome

import (
	"bytes"
	"strconv"
	"strings"
	"unicode/utf8"
)

const (
	longestText  = 400
	excerptLines = 8
)

// These helpers run on every line, so none of them allocates.

func starts(line []byte, prefix string) bool {
	return len(line) >= len(prefix) && string(line[:len(prefix)]) == prefix
}

func ends(line []byte, suffix string) bool {
	return len(line) >= len(suffix) && string(line[len(line)-len(suffix):]) == suffix
}

func has(line []byte, part string) bool { return bytes.Contains(line, []byte(part)) }

func after(line []byte, prefix string) ([]byte, bool) {
	if starts(line, prefix) {
		return line[len(prefix):], true
	}
	return line, false
}

// until returns the line up to the first sep, or all of it.
func until(line []byte, sep string) []byte {
	head, _, _ := bytes.Cut(line, []byte(sep))
	return head
}

// unindent returns the line without its leading spaces, and their number.
func unindent(line []byte) ([]byte, int) {
	n := 0
	for n < len(line) && line[n] == ' ' {
		n++
	}
	return line[n:], n
}

func isDigit(b byte) bool { return b >= '0' && b <= '9' }

// number cuts the digits off the start of a line.
func number(line []byte) (n int, rest []byte, ok bool) {
	i := 0
	for i < len(line) && i < 9 && isDigit(line[i]) {
		n = n*10 + int(line[i]-'0')
		i++
	}
	return n, line[i:], i > 0
}

// countOf sums the numbers before the given words in a summary such as "3 failed, 2 passed".
func countOf(summary []byte, words ...string) int {
	fields := strings.FieldsFunc(string(summary), func(r rune) bool { return strings.ContainsRune(" ,;|", r) })
	sum := 0
	for i := 1; i < len(fields); i++ {
		for _, word := range words {
			if n, err := strconv.Atoi(fields[i-1]); err == nil && fields[i] == word {
				sum += n
			}
		}
	}
	return sum
}

// clip copies a line, shortened to what is worth showing.
func clip(line []byte) string {
	if len(line) > longestText {
		return strings.ToValidUTF8(string(line[:longestText]), "") + "…"
	}
	if utf8.Valid(line) { // much faster, and nearly always so
		return string(line)
	}
	return strings.ToValidUTF8(string(line), "\uFFFD")
}

// excerpt joins the first few lines that are not blank.
func excerpt(lines ...string) string {
	var kept []string
	for _, line := range lines {
		if strings.TrimSpace(line) != "" && len(kept) < excerptLines {
			kept = append(kept, strings.TrimRight(line, " \t"))
		}
	}
	return strings.Join(kept, "\n")
}
