package findings

import (
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/drill-tui/drill-tui/internal/ecosystem"
	"github.com/drill-tui/drill-tui/internal/lazyre"
)

var (
	pathLike = lazyre.New(`[\pL\pN_@+/.-]+`)
	// echoedCommand is how package managers show the script that they run.
	echoedCommand = lazyre.New(`^[$>] `)
)

// NamesCode reports whether a linter's output has a finding in a file of the checkout. A linter that fails without one
// has not got as far as the code: it may have stopped at its settings, or at a download. It ran in the folder dir of
// the checkout.
func NamesCode(output io.Reader, checkout, dir string) (bool, error) {
	found := false
	isCode := func(word string) bool {
		word = strings.TrimSuffix(word, ".")
		return isCodeFile(checkout, word) || isCodeFile(checkout, filepath.Join(dir, word))
	}
	err := Log{Text: output, Dir: checkout}.each(func(_, line string, isFinding bool) {
		if !found && isFinding && !echoedCommand().MatchString(line) {
			found = slices.ContainsFunc(pathLike().FindAllString(line, -1), isCode)
		}
	})
	return found, err
}

func isCodeFile(checkout, file string) bool {
	file = filepath.Clean(file)
	isHidden := strings.Contains("/"+file, "/.")
	if !filepath.IsLocal(file) || isHidden || ecosystem.IsVendored(file) || ecosystem.IsSettings(file) {
		return false
	}
	info, err := os.Stat(filepath.Join(checkout, file))
	return err == nil && info.Mode().IsRegular()
}
