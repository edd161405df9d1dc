// Command drill-tui is a terminal cockpit for fixing one bug with proof.
package main

import (
	"os"

	"github.com/drill-tui/drill-tui/cmd/drill-tui/internal/cli"
	"github.com/drill-tui/drill-tui/cmd/drill-tui/internal/startup"
)

func main() {
	startup.End()
	os.Exit(cli.Main(os.Args[1:]))
}
