package proc

import (
	"errors"
	"io"
	"os"
	"syscall"
	"time"
)

// pipeBytes is the capacity asked of the pipe, and so the most that can be in it when a run ends.
const pipeBytes = 1 << 20

// output reads a run's pipe. A daemon that left the process group may hold the pipe open for ever, so once the run is
// over it reads what is there and does not wait for more.
type output struct {
	pipe     *os.File
	draining bool
	drained  int
}

func newOutput(pipe *os.File) *output {
	widen(pipe)
	return &output{pipe: pipe}
}

func (o *output) finish() { _ = o.pipe.SetReadDeadline(time.Now()) }

func (o *output) Close() error { return o.pipe.Close() }

func (o *output) Read(buffer []byte) (int, error) {
	if !o.draining {
		n, err := o.pipe.Read(buffer)
		if !errors.Is(err, os.ErrDeadlineExceeded) {
			return n, err
		}
		o.draining = true
	}
	n := 0
	control(o.pipe, func(fd uintptr) { n, _ = syscall.Read(int(fd), buffer) })
	if n <= 0 || o.drained >= pipeBytes {
		return 0, io.EOF
	}
	o.drained += n
	return n, nil
}

// control hands out the descriptor without making it blocking, as Fd would.
func control(file *os.File, use func(fd uintptr)) {
	if raw, err := file.SyscallConn(); err == nil {
		_ = raw.Control(use)
	}
}
