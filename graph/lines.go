package graph

import "slices"

// lineSet is line numbers in ascending order.
type lineSet []int

func newLineSet(lines []int) lineSet { return slices.Sorted(slices.Values(lines)) }

// between returns the part of the set from first to last, as indexes for slicing it.
func (s lineSet) between(first, last int) (start, end int) {
	start, _ = slices.BinarySearch(s, first)
	end, _ = slices.BinarySearch(s, last+1)
	return start, max(start, end)
}

func (s lineSet) hasBetween(first, last int) bool {
	start, end := s.between(first, last)
	return start < end
}

// symbolsByLine finds the symbols around a line without a look at every symbol of the file.
type symbolsByLine struct {
	all    []symbol
	blocks map[int][]int // for each block of lines, the indexes of the symbols that overlap it
}

const linesPerBlock = 32

func indexByLine(symbols []symbol) symbolsByLine {
	index := symbolsByLine{all: symbols, blocks: map[int][]int{}}
	for i, s := range symbols {
		for block := s.firstLine / linesPerBlock; block <= s.EndLine/linesPerBlock; block++ {
			index.blocks[block] = append(index.blocks[block], i)
		}
	}
	return index
}

// around lists the symbols that hold the line, in their original order.
func (index symbolsByLine) around(line int) (found []symbol) {
	for _, i := range index.blocks[line/linesPerBlock] {
		if s := &index.all[i]; s.firstLine <= line && line <= s.EndLine {
			found = append(found, *s)
		}
	}
	return found
}
