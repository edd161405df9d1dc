package outcome

import (
	"slices"
	"testing"
)

// recorder keeps the lines that it is offered, and listens for one more after "x".
type recorder struct{ lines []string }

func (r *recorder) read(line []byte, _ int64) claim {
	r.lines = append(r.lines, string(line))
	if string(line) == "x" {
		return listening
	}
	return idle
}

func (r *recorder) end() {}

func TestAnyNumberOfParsersGetTheirLines(t *testing.T) {
	recorders := make([]recorder, 100)
	var table []parserRow
	for i := range recorders {
		table = append(table, parserRow{"x", func(*tally) parser { return &recorders[i] }})
	}
	_, _ = newReader(table, Options{}).Write([]byte("before\nx\nnext\nlater\n"))
	for i, r := range recorders {
		if !slices.Equal(r.lines, []string{"x", "next"}) {
			t.Errorf("parser %d got %q", i+1, r.lines)
		}
	}
}
