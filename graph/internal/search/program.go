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
	"regexp"
	"strconv"
	"strings"
	"time"
)

// run searches with ripgrep or tgrep.
func (s Searcher) run(ctx context.Context, q Query, result *Result) error {
	ctx, stop := context.WithCancel(ctx)
	defer stop()
	cmd := exec.CommandContext(ctx, result.Program, s.arguments(q, result)...)
	var stderr bytes.Buffer
	cmd.Dir = s.Root
	cmd.Stderr = &stderr
	cmd.WaitDelay = time.Second
	stdout, err := cmd.StdoutPipe()
	if err == nil {
		err = cmd.Start()
	}
	if err != nil {
		return fmt.Errorf("start %s: %w; check its setting, or set search_engine to builtin", result.Engine, err)
	}
	var unreadable error
	result.Hits, unreadable = readHits(stdout, s.Root, q.MaxHits+surplus+1)
	hasEnough := len(result.Hits) > q.MaxHits+surplus
	if hasEnough || unreadable != nil {
		stop()
	}
	failure := cmd.Wait()
	exit := cmd.ProcessState.ExitCode()
	complaint := strings.TrimSpace(stderr.String())
	switch {
	case unreadable != nil:
		return fmt.Errorf("the output of %s cannot be read: %w; install a newer version, or set search_engine to builtin", result.Program, unreadable)
	case hasEnough, exit == foundHits, exit == foundNothing, strings.Contains(complaint, "No files were searched"):
		return nil
	}
	complaint = cmp.Or(complaint, failure.Error())
	if len(result.Hits) > 0 { // one unreadable file does not spoil the rest
		first, _, _ := strings.Cut(complaint, "\n")
		result.Warnings = append(result.Warnings, result.Engine+" could not search everything: "+first)
		return nil
	}
	if _, err := regexp.Compile(q.Pattern); err != nil && !q.Fixed {
		complaint += "\n" + patternAdvice
	}
	return fmt.Errorf("%s: %s", result.Engine, complaint)
}

// The exit codes of a search that worked.
const (
	foundHits    = 0
	foundNothing = 1
)

// readHits reads the stream to its end, or until it has limit hits.
func readHits(output io.Reader, root string, limit int) ([]Hit, error) {
	hits := []Hit{}
	stream := json.NewDecoder(output)
	for len(hits) < limit {
		var e event
		err := stream.Decode(&e)
		if errors.Is(err, io.EOF) {
			break
		}
		if err != nil {
			return hits, err
		}
		hit, err := e.hit(root)
		if err != nil {
			return hits, err
		}
		if hit != nil {
			hits = append(hits, *hit)
		}
	}
	return hits, nil
}

const patternAdvice = "to search for the text as it is, use -F"

func (s Searcher) arguments(q Query, result *Result) []string {
	args := []string{"--json", "--no-heading", "--with-filename"}
	root := "."
	if result.Engine == Ripgrep {
		args = append(args, "--no-config")
	} else {
		root = s.Root
	}
	if index := s.index(); index != nil && result.Engine == Tgrep {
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
