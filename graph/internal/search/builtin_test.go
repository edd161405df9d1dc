package search

import (
	"fmt"
	"os"
	"path/filepath"
	"testing"
)

func TestGlobsSelectAsRipgrepsDo(t *testing.T) {
	for _, tc := range []struct {
		globs []string
		want  bool
	}{
		{nil, true},
		{[]string{"*.go"}, true},
		{[]string{"*.py"}, false},
		{[]string{"/*.go"}, false},
		{[]string{"!*.py"}, true},
		{[]string{"!cart/"}, false},
		{[]string{"*.go", "!total.go"}, false},
		{[]string{"!total.go", "*.go"}, true},
	} {
		if got := selected("shop/cart/total.go", tc.globs); got != tc.want {
			t.Errorf("%q: got %t", tc.globs, got)
		}
	}
}

func TestAFileThatIsNotSearchedIsNamed(t *testing.T) {
	root := t.TempDir()
	for _, name := range []string{"huge", "small"} {
		if err := os.WriteFile(filepath.Join(root, name), []byte("total\n"), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	if err := os.Truncate(filepath.Join(root, "huge"), maxFileSize+1); err != nil {
		t.Fatal(err)
	}
	files := func() ([]string, error) { return []string{"deleted", "huge", "small"}, nil }
	result, err := Searcher{Tools: Tools{Engine: Builtin}, Root: root, Files: files}.Search(t.Context(), Query{Pattern: "total"})
	if got := fmt.Sprint(result.Hits, result.Warnings); err != nil || got != "[{small 1 total}] [huge was not searched: it is over 32 MiB]" {
		t.Errorf("got %s, %v", got, err)
	}
}
