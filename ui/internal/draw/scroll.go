package draw

import "fmt"

// contextLines are kept in view above and below a cursor.
const contextLines = 2

// Scroll is the first line in view. It may lie past the end; Window and Reveal bring it back.
type Scroll struct{ Top int }

// Move scrolls by a number of lines.
func (s *Scroll) Move(by int) { s.Top = max(s.Top+by, 0) }

// Window returns the lines in view. If some are not, it also says where the window is, such as "40%".
func (s *Scroll) Window(lines []string, height int) (shown []string, position string) {
	from, to := s.clamp(len(lines), height)
	if to-from == len(lines) {
		return lines, ""
	}
	return lines[from:to], fmt.Sprintf("%d%%", 100*to/len(lines))
}

// Reveal scrolls as little as it takes to show one of count lines, and returns the range in view.
func (s *Scroll) Reveal(line, count, height int) (from, to int) {
	height = max(height, 0)
	context := min(contextLines, (height-1)/2)
	s.Top = min(s.Top, line-context)
	s.Top = max(s.Top, line+context-height+1)
	return s.clamp(count, height)
}

func (s *Scroll) clamp(count, height int) (from, to int) {
	height = max(height, 0)
	s.Top = max(min(s.Top, count-height), 0)
	return s.Top, min(s.Top+height, count)
}
