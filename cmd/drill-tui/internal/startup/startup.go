// Package startup puts off garbage collection while the program starts. Go's first collections come every 4 MB, and
// they take a quarter of a short command's time.
//
// The package imports nothing, so Go sets it up before the large ones.
package startup

// ballast is never touched, so it takes no memory. The collector counts it, and waits until as much again is in use.
var ballast = make([]byte, 12<<20)

// End lets the next collection drop the ballast. Call it first in main.
func End() {
	if len(ballast) > 0 {
		ballast = nil
	}
}
