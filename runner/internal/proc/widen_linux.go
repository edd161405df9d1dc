package proc

import (
	"os"

	"golang.org/x/sys/unix"
)

// widen lets a fast command write for longer between context switches.
func widen(pipe *os.File) {
	control(pipe, func(fd uintptr) { _, _ = unix.FcntlInt(fd, unix.F_SETPIPE_SZ, pipeBytes) })
}
