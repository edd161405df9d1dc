package search

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"sync"
	"syscall"

	"github.com/bmatcuk/doublestar/v4"

	"github.com/drill-tui/drill-tui/graph/internal/workspace"
	"github.com/drill-tui/drill-tui/internal/textfile"
)

// maxFileSize bounds the memory of a built-in search.
const maxFileSize = 32 << 20

// scan is the built-in engine.
func (s Searcher) scan(ctx context.Context, q Query, result *Result) error {
	m, err := newMatcher(q)
	if err != nil {
		return err
	}
	files, err := s.Files()
	if err != nil {
		return err
	}
	// Files are taken in order, so those that are skipped here come after enough hits.
	ctx, enough := context.WithCancel(ctx)
	defer enough()
	var mu sync.Mutex
	workspace.Parallel(ctx, len(files), func(i int) {
		file := files[i]
		if strings.HasPrefix(file, ".") || strings.Contains(file, "/.") || !selected(file, q.Globs) {
			return
		}
		content, err := readText(filepath.Join(s.Root, file))
		hits := m.hits(file, content, q.MaxHits+1)
		mu.Lock()
		defer mu.Unlock()
		if err != nil {
			result.Warnings = append(result.Warnings, fmt.Sprintf("%s was not searched: %v", file, err))
		}
		result.Hits = append(result.Hits, hits...)
		if len(result.Hits) > q.MaxHits {
			enough()
		}
	})
	return nil
}

// readText returns nothing for a file that is deleted, binary or not a regular file.
func readText(file string) ([]byte, error) {
	info, err := os.Lstat(file)
	switch {
	case errors.Is(err, fs.ErrNotExist), errors.Is(err, syscall.ENOTDIR):
		return nil, nil
	case err != nil:
		return nil, err
	case !info.Mode().IsRegular():
		return nil, nil
	case info.Size() > maxFileSize:
		return nil, errors.New("it is over 32 MiB")
	}
	content, err := os.ReadFile(file)
	if err != nil {
		return nil, err
	}
	if textfile.IsUTF16(content) {
		content = []byte(textfile.Decode(content))
	}
	if bytes.IndexByte(content, 0) >= 0 {
		return nil, nil
	}
	return bytes.TrimPrefix(content, []byte("\ufeff")), nil
}

// selected applies globs as ripgrep does: the last that matches decides, and
// one without a slash matches a name at any depth.
func selected(file string, globs []string) bool {
	// If any glob includes files, then a file that matches none is left out.
	keep := !slices.ContainsFunc(globs, func(glob string) bool { return !strings.HasPrefix(glob, "!") })
	for _, glob := range globs {
		glob, excludes := strings.CutPrefix(glob, "!")
		glob = strings.TrimSuffix(glob, "/")
		if !strings.Contains(glob, "/") {
			glob = "**/" + glob
		}
		glob = strings.TrimPrefix(glob, "/")
		if doublestar.MatchUnvalidated(glob, file) || excludes && doublestar.MatchUnvalidated(glob+"/**", path.Dir(file)) {
			keep = !excludes
		}
	}
	return keep
}

type matcher struct {
	pattern *regexp.Regexp
	literal []byte // text that every match has; testing for it is far quicker than the pattern
}

func newMatcher(q Query) (matcher, error) {
	for _, glob := range q.Globs {
		if !doublestar.ValidatePattern(glob) {
			return matcher{}, fmt.Errorf("the glob %q is malformed; check its brackets", glob)
		}
	}
	pattern := q.Pattern
	if q.Fixed {
		pattern = regexp.QuoteMeta(pattern)
	}
	if q.IgnoreCase {
		pattern = "(?i)" + pattern
	}
	compiled, err := regexp.Compile(pattern)
	if err != nil {
		return matcher{}, fmt.Errorf("%w; %s", err, patternAdvice)
	}
	literal, _ := compiled.LiteralPrefix()
	if q.Word {
		compiled, err = regexp.Compile(`(?:^|[^\pL\pN_])(?:` + pattern + `)(?:$|[^\pL\pN_])`)
	}
	return matcher{compiled, []byte(literal)}, err
}

func (m matcher) hits(file string, content []byte, limit int) (hits []Hit) {
	if !bytes.Contains(content, m.literal) {
		return nil
	}
	number := 0
	for line := range bytes.Lines(content) {
		number++
		if bytes.Contains(line, m.literal) && m.pattern.Match(bytes.TrimSuffix(line, []byte("\n"))) {
			hits = append(hits, newHit(file, number, line))
			if len(hits) == limit {
				break
			}
		}
	}
	return hits
}
