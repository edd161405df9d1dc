package run

import (
	"slices"
	"testing"

	"github.com/drill-tui/drill-tui/model"
	"github.com/drill-tui/drill-tui/ui/internal/action"
)

func TestSuspectsStartFromTheSelectedTestAndShowInFrames(t *testing.T) {
	d, _ := openCart(t)
	try(d, "go test . -run TestFree")
	d.Press("u")
	d.Shows("select a failing test first")

	try(d, "go test .")
	d.Press("j", "u")
	if len(d.EndedJobs) != 1 || d.Host.Tab != action.Frames {
		t.Fatalf("%d jobs ran, and the tab is %s:\n%s", len(d.EndedJobs), d.Host.Tab, d.Screen())
	}
	found := d.EndedJobs[0].Result.Suspects
	if !slices.Equal(found.Tests, []string{"cart.TestTotal/#02"}) || found.Suspects[0].Symbol != "Total" {
		t.Errorf("got %+v", found)
	}
}

func TestAfterOnlyASearchForSuspectsItsFailingTestIsShown(t *testing.T) {
	d, _ := openCart(t)
	if _, err := d.Host.Drill.Suspects(t.Context(), model.SuspectsRequest{Cmd: "go test . -run TestTotal"}); err != nil {
		t.Fatal(err)
	}
	d.Refresh()
	d.Shows("TestTotal")
}
