// Package coverage reads which code a test ran, from what Go, Python and Node can write with nothing installed.
// It runs nothing. Paths are relative to the repository's top, and lines count from 1.
package coverage

import (
	"path/filepath"
)

// Block is code that runs as a whole or not at all: a line, or in Go a basic block.
type Block struct {
	File        string
	First, Last int
	// Column tells apart the blocks that start in one line.
	Column int
}

// Profile is the code that one test ran.
type Profile struct {
	// Test tells the test from the others.
	Test   string
	Failed bool
	// Together is how many passing tests the profile is of, if they were measured in one run and cannot be told apart.
	Together int
	Blocks   []Block
}

func lineBlock(file string, line int) Block { return Block{File: file, First: line, Last: line} }

// below returns an absolute path relative to top, if it leads there.
func below(top, file string) (string, bool) {
	if resolved, err := filepath.EvalSymlinks(top); err == nil {
		top = resolved // Python and Node report real paths
	}
	relative, err := filepath.Rel(top, file)
	return relative, err == nil && filepath.IsLocal(relative)
}
