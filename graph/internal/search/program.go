package search

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"time"
)

// data is text in the JSON stream of both programs; invalid UTF-8 comes as bytes.
type data struct {
	Text  string
	Bytes []byte
}

func (d data) content() []byte { return append(d.Bytes, d.Text...) }

type event struct {
	Type string
	Data struct {
		Path, Lines data
		LineNumber  int `json:"line_number"`
	}
}

// run searches with ripgrep or tgrep.
func (s Searcher) run(ctx context.Context, q Query, result *Result) error {
	ctx, stop := context.WithCancel(ctx)
	defer stop()
	cmd := exec.CommandContext(ctx, result.Program, s.arguments(q, result)...)
	var stderr bytes.Buffer
	cmd.Dir, cmd.Stderr, cmd.WaitDelay = s.Root, &stderr, time.Second
	stdout, err := cmd.StdoutPipe()
	if err == nil {
		err = cmd.Start()
	}
	if err != nil {
		return fmt.Errorf("start %s: %w; check its setting, or set search_engine to builtin", result.Engine, err)
	}
	stream := json.NewDecoder(stdout)
	for len(result.Hits) <= q.MaxHits+surplus {
		var e event
		if err = stream.Decode(&e); err != nil {
			break
		}
		if e.Type == "match" {
			file := strings.TrimPrefix(filepath.Clean(string(e.Data.Path.content())), filepath.Clean(s.Root)+"/")
			result.Hits = append(result.Hits, newHit(file, e.Data.LineNumber, e.Data.Lines.content()))
		}
	}
	if !errors.Is(err, io.EOF) {
		stop()
	}
	_ = cmd.Wait()
	complaint := cmp.Or(strings.TrimSpace(stderr.String()), "its output cannot be read")
	switch exit := cmd.ProcessState.ExitCode(); {
	case err == nil, errors.Is(err, io.EOF) && (exit == 0 || exit == 1), strings.Contains(complaint, "No files were searched"):
	case len(result.Hits) > 0: // one unreadable file does not spoil the rest
		first, _, _ := strings.Cut(complaint, "\n")
		result.Warnings = append(result.Warnings, result.Engine+" could not search everything: "+first)
	default:
		return fmt.Errorf("%s: %s\n%s", result.Engine, complaint, patternAdvice)
	}
	return nil
}

const patternAdvice = "to search for the text as it is, use -F"

func (s Searcher) arguments(q Query, result *Result) []string {
	args, root := []string{"--json", "--no-heading", "--with-filename"}, "."
	if result.Engine == Ripgrep {
		args = append(args, "--no-config")
	} else if root = s.Root; s.index() != nil {
		index := s.index()
		index.touch()
		args = append(args, "--index-path", index.Dir)
		result.Warnings = append(result.Warnings, "tgrep's index misses edits made since it was built; `drill-tui index` refreshes it")
	}
	if q.Fixed {
		args = append(args, "--fixed-strings")
	}
	if q.Word {
		args = append(args, "--word-regexp")
	}
	if q.IgnoreCase {
		args = append(args, "--ignore-case")
	}
	for _, glob := range q.Globs {
		args = append(args, "--glob="+glob)
	}
	return append(args, "--max-count", strconv.Itoa(q.MaxHits+1), "--", q.Pattern, root)
}
