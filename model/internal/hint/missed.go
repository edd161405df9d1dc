package hint

import (
	"io"
	"os"
	"path"
	"slices"
	"strings"
	"sync"

	"github.com/drill-tui/drill-tui/internal/lazyre"
)

// searched is how much of each end of a log is searched.
const searched = 1 << 20

var (
	notFound = []string{
		"no such file", "enoent", "notfound", "not found", "cannot open", "cannot find", "can't open", "couldn't read",
		"does not exist", "no matching files", "no module named",
	}
	separator = lazyre.New(`[\s'"` + "`" + `:,;()\[\]/\\]+`)
)

// MissedIn returns a function that says whether the log complains of not finding a file or folder of that name.
func MissedIn(log string) func(file string) bool {
	words := sync.OnceValue(func() []string {
		var words []string
		for line := range strings.Lines(ends(log)) {
			lower := strings.ToLower(line)
			if slices.ContainsFunc(notFound, func(phrase string) bool { return strings.Contains(lower, phrase) }) {
				words = append(words, separator().Split(line, -1)...)
			}
		}
		return words
	})
	return func(file string) bool { return slices.Contains(words(), path.Base(file)) }
}

func ends(log string) string {
	file, err := os.Open(log)
	if err != nil {
		return ""
	}
	defer file.Close()
	head, _ := io.ReadAll(io.LimitReader(file, searched))
	size, _ := file.Seek(0, io.SeekEnd)
	tail, _ := io.ReadAll(io.NewSectionReader(file, max(size-searched, searched), searched))
	return string(head) + string(tail)
}
