package model

import (
	"fmt"
	"os"

	"github.com/drill-tui/drill-tui/model/internal/document"
)

// writeSummary writes in place, as CI hands out a file of its own to fill.
func (d *Drill) writeSummary(file string, result ProveResult) error {
	if file == "" {
		return nil
	}
	proof := document.Proof{
		Proven: result.Proven, Base: result.Base, Cmd: result.Cmd, Rounds: result.Rounds,
		Fixed: result.FailToPass, Hints: result.Hints, Unnoticed: hunkPlaces(Unnoticed(result.Hunks)),
	}
	proof.Home, _ = os.UserHomeDir()
	if d.home != nil {
		proof.Checkouts = []string{d.home.Top}
	}
	for _, changed := range result.Files {
		proof.Files = append(proof.Files, [2]string{string(changed.Side), changed.Path})
	}
	if result.Red != nil {
		proof.Red, proof.Green, proof.Failure = result.Red.Summary, result.Green.Summary, result.Red.Excerpt
		proof.ExitCodeOnly = result.Green.Tests == nil
		if result.Green.Excerpt != "" {
			proof.Failure = result.Green.Excerpt
		}
	}
	if err := os.WriteFile(file, []byte(proof.Markdown()), 0o644); err != nil {
		return fmt.Errorf("write the summary: %w; name another file with --summary", err)
	}
	return nil
}
