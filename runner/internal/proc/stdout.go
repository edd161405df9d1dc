package proc

import (
	"errors"
	"io"
	"os"
	"os/exec"
)

// stdoutCopy reads the pipe of a command's stdout, and passes what arrives there on to the common pipe too.
type stdoutCopy struct {
	output *output
	done   chan struct{}
}

// startWithStdoutCopy starts a shell whose stdout has a pipe of its own. It closes common once all of stdout has been passed on.
func startWithStdoutCopy(command Command, common *os.File) (*exec.Cmd, *stdoutCopy, error) {
	reader, writer, err := os.Pipe()
	if err != nil {
		return nil, nil, errors.Join(err, common.Close())
	}
	defer writer.Close()
	c := &stdoutCopy{output: newOutput(reader), done: make(chan struct{})}
	shell, err := startShell(command, writer, common)
	if err != nil {
		return nil, nil, errors.Join(err, reader.Close(), common.Close())
	}
	// The copy closes common, so it must not begin while the shell is being started with it.
	go c.passOn(command.Stdout, common)
	return shell, c, nil
}

func (c *stdoutCopy) passOn(to io.Writer, common *os.File) {
	defer close(c.done)
	defer common.Close()
	defer c.output.Close()
	_, _ = io.Copy(io.MultiWriter(to, common), c.output) // it fails when the log does, and that is reported
}

// finish passes on what is left, without waiting for more.
func (c *stdoutCopy) finish() {
	c.output.finish()
	<-c.done
}
