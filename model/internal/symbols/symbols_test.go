package symbols

import (
	"fmt"
	"strings"
	"testing"

	"github.com/drill-tui/drill-tui/graph"
	"github.com/drill-tui/drill-tui/internal/project"
)

func function(file, qualified string) graph.Definition {
	symbol := qualified[strings.LastIndex(qualified, ".")+1:]
	return graph.Definition{File: file, Line: 1, Symbol: symbol, Qualified: qualified, Kind: graph.KindFunction}
}

func TestTheBestFitComesFirst(t *testing.T) {
	index := NewIndex([]graph.Definition{
		function("decode_test.go", "decode"), function("yaml/decode.go", "Decoder.decodeValue"), function("yaml/decode.go", "Decoder.Decode"),
		function("token.go", "advance"), function("token.go", "decode"),
	}, []string{"decode_test.go", "token.go", "yaml/decode.go"}, project.IsTest)
	for query, want := range map[string]string{
		"decode":           "token.go:decode decode_test.go:decode yaml/decode.go:Decoder.Decode",
		"dv":               "yaml/decode.go:Decoder.decodeValue token.go:advance",
		"decoder.decode":   "yaml/decode.go:Decoder.Decode yaml/decode.go:Decoder.decodeValue",
		"decode test":      "decode_test.go:decode",
		"decode.go:469:12": "yaml/decode.go:469 decode_test.go:469",
		"tok:7":            "token.go:7",
		"zebra":            "",
	} {
		var targets []string
		for _, symbol := range index.Find(query, 3) {
			targets = append(targets, symbol.Target)
		}
		if got := strings.Join(targets, " "); got != want {
			t.Errorf("%q finds %q", query, got)
		}
	}
}

// BenchmarkOneKey is the work for one typed letter, among about as many definitions as Go's own source has.
func BenchmarkOneKey(b *testing.B) {
	var definitions []graph.Definition
	for i := range 200_000 {
		definitions = append(definitions, function("a.go", fmt.Sprintf("Decoder%d.readNextValue%d", i%997, i)))
	}
	index := NewIndex(definitions, []string{"a.go"}, project.IsTest)
	for b.Loop() {
		index.Find("rnv12", 100)
	}
}
