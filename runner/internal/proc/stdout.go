package proc

import (
	"io"
	"os"
)

// stdoutCopy gives a command's stdout a pipe of its own, and passes what arrives there on to the common pipe too.
type stdoutCopy struct {
	// input is the end that the command writes to.
	input  *os.File
	output *output
	done   chan struct{}
}

// copyStdout closes common once all of stdout has been passed on.
func copyStdout(to io.Writer, common *os.File) (*stdoutCopy, error) {
	reader, writer, err := os.Pipe()
	if err != nil {
		return nil, err
	}
	c := &stdoutCopy{input: writer, output: newOutput(reader), done: make(chan struct{})}
	go func() {
		defer close(c.done)
		defer common.Close()
		defer c.output.Close()
		_, _ = io.Copy(io.MultiWriter(to, common), c.output) // it fails when the log does, and that is reported
	}()
	return c, nil
}

// finish passes on what is left, without waiting for more.
func (c *stdoutCopy) finish() {
	c.output.finish()
	<-c.done
}
