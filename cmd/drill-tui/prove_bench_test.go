//go:build bench

package main

import (
	"encoding/json"
	"fmt"
	"os/exec"
	"strings"
	"testing"
	"time"

	"github.com/drill-tui/drill-tui/internal/testrepo"
	"github.com/drill-tui/drill-tui/model"
)

// BenchmarkWarmProof measures what the whole `prove` process adds to its two test runs, in a repository of 2,500 files.
func BenchmarkWarmProof(b *testing.B) {
	files := testrepo.Files{"cart.sh": "echo 1\n"}
	for i := range 2499 {
		files[fmt.Sprintf("pkg%d/file%d.go", i%100, i)] = strings.Repeat(fmt.Sprintf("// Line of file %d.\n", i), 300)
	}
	repo := testrepo.New(b, files)
	repo.Git("checkout", "-qb", "fix")
	prove := func(round int) time.Duration {
		repo.Write(testrepo.Files{"cart.sh": fmt.Sprintf("echo 0 # %d\n", round), "tests/cart.sh": `test "$(sh cart.sh)" = 0`})
		started := time.Now()
		out, err := exec.Command("drill-tui", "-C", repo.Dir, "prove", "--json", "--", "sh tests/cart.sh").Output()
		took := time.Since(started)
		var result model.ProveResult
		if err != nil || json.Unmarshal(out, &result) != nil || !result.Proven {
			b.Fatalf("%v: %s", err, out)
		}
		return took - time.Duration(result.Red.DurationMs+result.Green.DurationMs)*time.Millisecond
	}
	cold := prove(0)
	var added, worst time.Duration
	for round := 1; b.Loop(); round++ {
		took := prove(round)
		added, worst = added+took, max(worst, took)
	}
	b.ReportMetric(float64(cold.Milliseconds()), "cold-ms")
	b.ReportMetric(float64(added.Milliseconds())/float64(b.N), "added-ms")
	b.ReportMetric(float64(worst.Milliseconds()), "worst-ms")
	if added/time.Duration(b.N) > time.Second {
		b.Error("prove adds more than 1 s")
	}
}
