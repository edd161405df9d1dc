package coverage

import (
	"cmp"
	"encoding/json"
	"net/url"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"unicode"
	"unicode/utf16"
)

// v8Script is one file of a V8 coverage report. Its first function is its top level.
type v8Script struct {
	URL       string
	Functions []struct{ Ranges []v8Range }
}

// v8Range counts in UTF-16 units. A range inside another overrules it.
type v8Range struct{ StartOffset, EndOffset, Count int }

// ReadNode returns the lines that ran in functions below top, from the folder that NODE_V8_COVERAGE named.
func ReadNode(folder, top string) []Block {
	var blocks []Block
	entries, _ := os.ReadDir(folder) // no folder, no blocks
	for _, entry := range entries {
		content, _ := os.ReadFile(filepath.Join(folder, entry.Name()))
		var report struct{ Result []v8Script }
		if json.Unmarshal(content, &report) != nil {
			continue // the process was stopped while it wrote
		}
		for _, script := range report.Result {
			blocks = append(blocks, script.blocks(top)...)
		}
	}
	return blocks
}

func (s v8Script) blocks(top string) []Block {
	address, err := url.Parse(s.URL)
	if err != nil || address.Scheme != "file" || strings.Contains(address.Path, "/node_modules/") || len(s.Functions) == 0 {
		return nil
	}
	file, isOwn := below(top, address.Path)
	if !isOwn {
		return nil
	}
	content, _ := os.ReadFile(address.Path) // a file that is gone has the wrong length
	source := utf16.Encode([]rune(string(content)))
	if whole := s.Functions[0].Ranges; len(whole) == 0 || whole[0].EndOffset != len(source) {
		return nil // a loader has transformed it, so the offsets are not the file's
	}
	var blocks []Block
	for _, line := range linesThatRan(source, s.states(len(source))) {
		blocks = append(blocks, lineBlock(file, line))
	}
	return blocks
}

// state is what became of one unit of a file.
type state byte

const (
	outsideFunctions state = iota
	ran
	didNotRun
)

func (s v8Script) states(length int) []state {
	var ranges []v8Range
	for _, function := range s.Functions[1:] {
		ranges = append(ranges, function.Ranges...)
	}
	slices.SortStableFunc(ranges, func(a, b v8Range) int {
		return cmp.Or(a.StartOffset-b.StartOffset, b.EndOffset-a.EndOffset)
	})
	states := make([]state, length)
	for _, r := range ranges {
		of := didNotRun
		if r.Count > 0 {
			of = ran
		}
		for i := max(r.StartOffset, 0); i < min(r.EndOffset, length); i++ {
			states[i] = of
		}
	}
	return states
}

// linesThatRan judges each line by its first letter or digit in a function. Comments and bare brackets do not run.
func linesThatRan(source []uint16, states []state) []int {
	var lines []int
	line, isJudged := 1, false
	for i, unit := range source {
		switch {
		case unit == '\n':
			line++
			isJudged = false
		case isJudged || states[i] == outsideFunctions:
		case unit == '/' || unit == '*':
			isJudged = true
		case unicode.IsLetter(rune(unit)) || unicode.IsDigit(rune(unit)):
			isJudged = true
			if states[i] == ran {
				lines = append(lines, line)
			}
		}
	}
	return lines
}
