package outcome

import (
	"io"
	"strings"
	"testing"

	"github.com/drill-tui/drill-tui/internal/testcase"
)

func benchmarkLogs() map[string][]byte {
	const event = `{"Time":"2026-01-02T10:00:00Z","Package":"ex","Test":"TestTotal%[1]d",`
	return map[string][]byte{
		"go": append(verboseGo(10_000), "PASS\nok  \tex\t1s\n"...),
		"json": []byte(numbered(5_000, event+`"Action":"run"}`+"\n"+
			event+`"Action":"output","Output":"    cart_test.go:1: adding an item\n"}`+"\n"+
			event+`"Action":"pass","Elapsed":0}`+"\n") + `{"Action":"pass","Package":"ex"}` + "\n"),
		"tap":      []byte("TAP version 13\n" + numbered(10_000, "# Subtest: total %[1]d\nok %[1]d - total %[1]d\n  ---\n  duration_ms: 0.25\n  ...\n") + "1..10000\n"),
		"pytest":   []byte("=== test session starts ===\n" + numbered(10_000, "tests/test_cart.py::test_total[%[1]d] PASSED         [ 50%%]\n") + "10000 passed in 1s\n"),
		"unknown":  []byte(strings.Repeat("2026-01-02 INFO served /cart/items in 12 ms with status 200 to 10.0.0.1\n", 20_000)),
		"text":     []byte(strings.Repeat("the quick brown fox jumps over the lazy dog and then runs into the forest\n", 20_000)),
		"indented": []byte(strings.Repeat("    the quick brown fox jumps over the lazy dog and then runs into the forest\n", 20_000)),
	}
}

func benchmarkReader(b *testing.B, onCase func(testcase.Case)) {
	for name, log := range benchmarkLogs() {
		b.Run(name, func(b *testing.B) {
			r := NewCaseReader(Options{Watch: []string{"ex.TestWatched"}, OnCase: onCase})
			b.SetBytes(int64(len(log)))
			b.ReportAllocs()
			for b.Loop() {
				_, _ = r.Write(log)
			}
		})
	}
}

func BenchmarkReader(b *testing.B) { benchmarkReader(b, nil) }

func BenchmarkReaderWritingCases(b *testing.B) {
	artifact := testcase.NewWriter(io.Discard)
	benchmarkReader(b, func(c testcase.Case) { _ = artifact.Write(c) })
}
