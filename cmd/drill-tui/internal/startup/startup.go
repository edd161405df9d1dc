// Package startup puts off the first garbage collection. Importing it is all there is to do.
//
// The highlighter and the Markdown renderer build their tables before main, and that alone crosses the collector's first
// goal, which costs every subcommand about a fifth of its start-up. This package is initialised ahead of them because
// it imports only the standard library.
package startup

import (
	"os"
	"runtime"
	"runtime/debug"
)

// The first goal is 4 MB for each 100 percent.
const firstPercent = 500

func init() {
	if os.Getenv("GOGC") != "" {
		return
	}
	usual := debug.SetGCPercent(firstPercent)
	runtime.AddCleanup(new(*byte), func(percent int) { debug.SetGCPercent(percent) }, usual)
}
