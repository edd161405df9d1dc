// Package startup puts off garbage collection while the program starts. Go's first collections come every 4 MB, and
// they take a quarter of a short command's time.
//
// The package imports only the runtime, so Go sets it up before the large ones.
package startup

import "runtime"

const ballastBytes = 10 << 20

// ballast is never touched, so it takes no memory. The collector counts it, and waits until as much again is in use.
var ballast = make([]byte, ballastBytes)

// End lets the next collection drop the ballast. Call it first in main.
func End() {
	runtime.KeepAlive(ballast)
	ballast = nil
}
