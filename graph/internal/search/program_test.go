package search

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func TestAProgramsOutputIsReadOrRefused(t *testing.T) {
	const match = `echo '{"type":"match","data":{"path":{"text":"./a.go"},"lines":{"bytes":"eAo="},"line_number":3}}'`
	for name, tc := range map[string]struct{ script, pattern, want string }{
		"ripgrep's form":        {`echo '{"type":"begin"}'; ` + match, "x", "[{a.go 3 x}] []"},
		"older tgrep's form":    {`echo '{"type":"match","file":"a.go","line":3,"content":"x"}'`, "x", "[{a.go 3 x}] []"},
		"no match":              {"exit 1", "x", "[] []"},
		"one unreadable file":   {match + "; echo denied >&2; exit 2", "x", "[{a.go 3 x}] [rg could not search everything: denied]"},
		"a match in a new form": {`echo '{"type":"match","where":"a.go:3"}'`, "x", "cannot be read: a match has no file or no line number; install a newer version, or set search_engine to builtin"},
		"an unknown event":      {`echo '{"path":"a.go"}'`, "x", `cannot be read: an event has the unknown type ""; install a newer version, or set search_engine to builtin`},
		"text after a match":    {match + "; echo a.go:4:x", "x", "install a newer version, or set search_engine to builtin"},
		"a silent failure":      {"exit 3", "x", "rg: exit status 3"},
		"an unknown flag":       {"echo no such flag >&2; exit 2", "x", "rg: no such flag"},
		"a bad pattern":         {"echo unclosed group >&2; exit 2", "x(", "rg: unclosed group\n" + patternAdvice},
	} {
		program := filepath.Join(t.TempDir(), "rg")
		if err := os.WriteFile(program, []byte("#!/bin/sh\n"+tc.script), 0o700); err != nil {
			t.Fatal(err)
		}
		result, err := Searcher{Tools: Tools{Engine: Ripgrep, Ripgrep: program}, Root: t.TempDir()}.Search(t.Context(), Query{Pattern: tc.pattern})
		got := fmt.Sprint(result.Hits, result.Warnings)
		if err != nil {
			got = err.Error()
		}
		if !strings.HasSuffix(got, tc.want) {
			t.Errorf("%s: got %q, want %q", name, got, tc.want)
		}
	}
}
