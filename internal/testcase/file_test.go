package testcase

import (
	"bytes"
	"errors"
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"
	"pgregory.net/rapid"
)

var (
	fullCase = Case{
		ID: ID{Project: "shop", Path: []string{"ex/cart", "TestTotal"}}, Name: "ex/cart.TestTotal", Status: Failed,
		File: "cart_test.go", Line: 7, Duration: time.Millisecond, Message: "got \"1\"\n  want 2", Output: []Span{{0, 10}, {20, 30}},
	}
	fullLine = `{"id":{"project":"shop","path":["ex/cart","TestTotal"]},"name":"ex/cart.TestTotal","status":"failed","file":"cart_test.go",` +
		`"line":7,"duration":1000000,"message":"got \"1\"\n  want 2","output":[{"start":0,"end":10},{"start":20,"end":30}]}` + "\n"
)

func written(cases ...Case) string {
	var file bytes.Buffer
	w := NewWriter(&file)
	for _, c := range cases {
		_ = w.Write(c)
	}
	_ = w.Flush()
	return file.String()
}

func readAll(file string) ([]Case, error) {
	var cases []Case
	for c, err := range Read(strings.NewReader(file)) {
		if err != nil {
			return cases, err
		}
		cases = append(cases, c)
	}
	return cases, nil
}

func TestTheStoredFormat(t *testing.T) {
	if got := written(fullCase); got != fullLine {
		t.Errorf("got %s", got)
	}
}

// The cases are made from the type, so this fails when Case gets a field that Write leaves out.
func TestEveryCaseComesBack(t *testing.T) {
	for seed := range 100 {
		want := rapid.Make[Case]().Example(seed)
		got, err := readAll(written(want, want))
		if diff := cmp.Diff([]Case{want, want}, got, cmpopts.EquateEmpty()); err != nil || diff != "" {
			t.Fatalf("%v\n%s", err, diff)
		}
	}
}

func TestReadIgnoresNewKeysAndReportsACutFile(t *testing.T) {
	cases, err := readAll(fullLine + `{"name":"later","attempts":2}` + "\n" + fullLine[:30])
	if len(cases) != 2 || !errors.Is(err, io.ErrUnexpectedEOF) || !strings.Contains(err.Error(), "test 3") {
		t.Errorf("got %d cases and %v", len(cases), err)
	}
}

func TestFlushReportsAFailedWrite(t *testing.T) {
	file, err := os.Create(filepath.Join(t.TempDir(), "cases"))
	if err != nil {
		t.Fatal(err)
	}
	_ = file.Close()
	w := NewWriter(file)
	_ = w.Write(fullCase)
	if err := w.Flush(); !errors.Is(err, os.ErrClosed) {
		t.Errorf("got %v", err)
	}
}

func BenchmarkWrite(b *testing.B) {
	passed := fullCase
	passed.Message = ""
	w := NewWriter(io.Discard)
	b.ReportAllocs()
	for b.Loop() {
		_ = w.Write(passed)
	}
}
