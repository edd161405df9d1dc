// Package search finds text in a repository with tgrep, ripgrep or, lacking
// both, by itself. Every engine skips hidden, ignored and binary files.
package search

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/drill-tui/drill-tui/internal/phrase"
)

// The engines. Auto is tgrep where it has an index, else ripgrep, else the built-in one.
const (
	Auto    = "auto"
	Tgrep   = "tgrep"
	Ripgrep = "rg"
	Builtin = "builtin"
)

const (
	timeout        = 30 * time.Second
	defaultMaxHits = 200
	maxHitRunes    = 400
	// surplus is how many more hits than asked for are gathered, so that the first ones by path can be kept.
	surplus = 5000
)

// Query is a text search.
type Query struct {
	Pattern    string // a regular expression, unless Fixed
	Fixed      bool
	Word       bool
	IgnoreCase bool
	Globs      []string // as ripgrep's: one with a leading ! excludes
	MaxHits    int      // 200 when zero
}

// Hit is a line that matches.
type Hit struct {
	File string `json:"file"`
	Line int    `json:"line"`
	Text string `json:"text"`
}

// Result is the hits of a search, by file and line.
type Result struct {
	Engine    string   `json:"engine"`
	Program   string   `json:"bin,omitempty"`
	Hits      []Hit    `json:"hits"`
	Truncated bool     `json:"truncated"`
	Warnings  []string `json:"warnings"`
}

// Tools say which engine searches. The zero value is Auto, with no tgrep index outside the repository.
type Tools struct {
	Engine         string
	Ripgrep, Tgrep string // the programs' names or paths
	IndexDir       string // holds a tgrep index for each repository
	AutoIndex      bool   // build a missing index on the first search
}

// Searcher searches one repository.
type Searcher struct {
	Tools
	Root  string
	Files func() ([]string, error)
}

// Search runs a query.
func (s Searcher) Search(ctx context.Context, q Query) (Result, error) {
	if q.Pattern == "" {
		return Result{}, errors.New("the pattern is empty; give the text to search for")
	}
	if q.MaxHits <= 0 {
		q.MaxHits = defaultMaxHits
	}
	result := Result{Hits: []Hit{}, Warnings: []string{}}
	if s.AutoIndex && s.CanIndex() && s.index() == nil {
		if _, err := s.BuildIndex(ctx, false); err != nil {
			result.Warnings = append(result.Warnings, err.Error())
		}
	}
	var err error
	result.Engine, result.Program, err = s.Choose()
	if err != nil {
		return result, err
	}
	ctx, cancel := context.WithTimeoutCause(ctx, timeout, errors.New("the search took over 30 seconds; narrow it with a glob"))
	defer cancel()
	if result.Engine == Builtin {
		err = s.scan(ctx, q, &result)
	} else {
		err = s.run(ctx, q, &result)
	}
	if ctx.Err() != nil {
		err = context.Cause(ctx)
	}
	slices.SortFunc(result.Hits, func(a, b Hit) int { return cmp.Or(strings.Compare(a.File, b.File), a.Line-b.Line) })
	if len(result.Hits) > q.MaxHits {
		result.Hits = result.Hits[:q.MaxHits]
		result.Truncated = true
	}
	return result, err
}

// Choose says what a search would use now. The built-in engine has no program.
func (s Searcher) Choose() (engine, program string, err error) {
	switch s.Engine {
	case Builtin:
		return Builtin, "", nil
	case Tgrep:
		program = findProgram(s.Tgrep, Tgrep)
	case Ripgrep:
		program = findProgram(s.Ripgrep, Ripgrep)
	default:
		engine, program = s.chooseAutomatically()
		return engine, program, nil
	}
	if program == "" {
		err = fmt.Errorf("%s is not installed; install it, or set search_engine to auto", s.Engine)
	}
	return s.Engine, program, err
}

func (s Searcher) chooseAutomatically() (engine, program string) {
	if s.index() != nil && s.CanIndex() {
		return Tgrep, findProgram(s.Tgrep, Tgrep)
	}
	if ripgrep := findProgram(s.Ripgrep, Ripgrep); ripgrep != "" {
		return Ripgrep, ripgrep
	}
	return Builtin, ""
}

// findProgram also looks where cargo and pip install, which a tmux server's PATH often lacks.
func findProgram(name, fallback string) string {
	places := []string{cmp.Or(name, fallback)}
	if home, err := os.UserHomeDir(); err == nil && !strings.Contains(name, "/") {
		for _, dir := range []string{filepath.Join(home, ".local/bin"), filepath.Join(home, ".cargo/bin"), "/usr/local/bin"} {
			places = append(places, filepath.Join(dir, places[0]))
		}
	}
	for _, place := range places {
		if program, err := exec.LookPath(place); err == nil {
			return program
		}
	}
	return ""
}

func newHit(file string, line int, text []byte) Hit {
	shown := strings.TrimRight(strings.ToValidUTF8(string(text[:min(len(text), 4*maxHitRunes+4)]), "\uFFFD"), "\r\n")
	return Hit{File: file, Line: line, Text: phrase.Cut(shown, maxHitRunes)}
}
