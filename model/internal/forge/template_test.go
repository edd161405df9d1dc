package forge

import (
	"os"
	"testing"

	"github.com/drill-tui/drill-tui/internal/testrepo"
)

func TestTemplateIsNeverALink(t *testing.T) {
	r := testrepo.New(t, testrepo.Files{"docs/PULL_REQUEST_TEMPLATE.md": "\ufeff## Why\r\n", "private": "x"})
	if err := os.Symlink("private", r.Path("pull_request_template.md")); err != nil {
		t.Fatal(err)
	}
	if got := Template(r.Dir); got != "## Why\n" {
		t.Errorf("got %q", got)
	}
}
