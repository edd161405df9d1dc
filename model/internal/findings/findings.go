// Package findings tells which of a linter's complaints are new. It knows no linter by name: a finding is a line that
// points at a file or reports an error, and two are the same if only their numbers differ.
package findings

import (
	"bufio"
	"hash/maphash"
	"io"
	"strings"

	"github.com/drill-tui/drill-tui/internal/lazyre"
	"github.com/drill-tui/drill-tui/internal/termtext"
)

const (
	longestLine = 4096
	mostShown   = 50
)

var (
	// finding matches a place ("a.go:3", "a.ts(3,1)", `"a.py", line 3`, "In a.sh line 3"), a line that ends in a
	// file, as formatters print, a line of a diff, or an error.
	finding = lazyre.New(`\w(?::\d+:|\.\w+(?::\d|\(\d+,|"?,? line \d))|\w\.[A-Za-z]\w{0,5}$|^[+-]|^(?i:\W*(?:error|panic|fatal|traceback))`)
	// row is a finding under its file's name, as ESLint prints it.
	row = lazyre.New(`^\d+:\d+\s`)
	// summary is a line such as "error: aborting due to 2 previous errors", which changes when findings go away.
	summary = lazyre.New(`\b\d+ (?:previous |more )?(?:error|warning|issue|problem|file)s?\b|^make(?:\[\d+\])?: `)
	numbers = lazyre.New(`\d+`)
)

// Log is a linter's output, and the checkout that it ran in.
type Log struct {
	Text io.Reader
	Dir  string
}

// Comparison is how a check's findings on the change differ from those on the base.
type Comparison struct {
	Old, New int
	// Lines are the first of the new findings.
	Lines []string
}

// Compare counts the findings of now that base lacks. If now has no line that looks like a finding, all its lines count.
func Compare(base, now Log) (Comparison, error) {
	seed := maphash.MakeSeed()
	known := map[uint64]int{}
	if err := base.each(func(key, _ string, _ bool) { known[maphash.String(seed, key)]++ }); err != nil {
		return Comparison{}, err
	}
	var findings, others Comparison
	err := now.each(func(key, line string, isFinding bool) {
		c := &others
		if isFinding {
			c = &findings
		}
		if sum := maphash.String(seed, key); known[sum] > 0 {
			known[sum]--
			c.Old++
			return
		}
		c.New++
		if len(c.Lines) < mostShown {
			c.Lines = append(c.Lines, line)
		}
	})
	if findings.Old+findings.New == 0 {
		return others, err
	}
	return findings, err
}

// each yields every line that is not blank, with what identifies it across edits.
func (l Log) each(yield func(key, line string, isFinding bool)) error {
	reader := bufio.NewReaderSize(l.Text, longestLine)
	var previous, heading string
	// A line is held until the next one shows whether it only heads some rows.
	var held struct {
		shown     string
		isFinding bool
	}
	release := func() {
		if held.shown != "" {
			yield(identity(held.shown), held.shown, held.isFinding)
		}
	}
	for {
		raw, cut, err := reader.ReadLine()
		line := strings.TrimSpace(strings.ReplaceAll(termtext.Plain(string(raw)), l.Dir+"/", ""))
		for cut && err == nil {
			_, cut, err = reader.ReadLine()
		}
		if err == io.EOF {
			release()
			return nil
		} else if err != nil {
			return err
		}
		if line == "" {
			continue
		}
		shown := line
		isFinding := finding().MatchString(line) && !summary().MatchString(line)
		switch {
		case row().MatchString(line):
			shown = heading + ":" + line
			isFinding = true
			if held.shown == heading {
				held.isFinding = false
			}
		case strings.HasPrefix(line, "-->"): // Rust's and Ruff's place follows its message
			shown = previous + " " + line
		default:
			heading = line
		}
		previous = line
		release()
		held.shown = shown
		held.isFinding = isFinding
	}
}

// identity drops the numbers that stand alone, such as lines and times, and keeps those within a name or a rule's code.
func identity(line string) string {
	var key strings.Builder
	done := 0
	for _, span := range numbers().FindAllStringIndex(line, -1) {
		if span[0] == 0 || !isLetter(line[span[0]-1]) {
			key.WriteString(line[done:span[0]])
			done = span[1]
		}
	}
	return strings.Join(strings.Fields(key.String()+line[done:]), " ")
}

func isLetter(b byte) bool { return b == '_' || b|0x20 >= 'a' && b|0x20 <= 'z' }
