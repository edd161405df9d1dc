//go:build !linux

package proc

import "os"

// widen does nothing: only Linux lets a pipe's capacity be set.
func widen(*os.File) {}
