// Package proc runs a shell line in a process group of its own, and makes sure that the whole group ends.
package proc

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"strconv"
	"syscall"
	"time"
)

const (
	// stopGrace is how long a run may take to end after SIGTERM.
	stopGrace = 3 * time.Second
	// leftoverGrace is the same for what a finished run left behind, which nobody is waiting for.
	leftoverGrace = 300 * time.Millisecond
)

// Command is a shell line and its surroundings. Without Stdin it reads from the null device.
type Command struct {
	Line  string
	Dir   string
	Env   []string
	Stdin io.Reader
	// Stdout, if set, also receives what the command writes to its stdout. The two streams may then be read out of order.
	Stdout io.Writer
}

// Process is a running command. Reading it yields its stdout and stderr, in order, until the run is over.
type Process struct {
	*output
	stdout        *stdoutCopy // nil unless the command has a Stdout
	shell         *exec.Cmd
	watchdog      *exec.Cmd
	watchdogInput io.Closer
}

// Start starts the command.
func Start(command Command) (*Process, error) {
	reader, writer, err := os.Pipe()
	if err != nil {
		return nil, err
	}
	process := &Process{output: newOutput(reader)}
	if command.Stdout == nil {
		process.shell, err = startShell(command, writer, writer)
		_ = writer.Close()
	} else {
		process.shell, process.stdout, err = startWithStdoutCopy(command, writer)
	}
	if err != nil {
		_ = reader.Close()
		return nil, err
	}
	process.startWatchdog()
	return process, nil
}

func startShell(command Command, stdout, stderr *os.File) (*exec.Cmd, error) {
	shell := exec.Command("bash", "-o", "pipefail", "-c", "--", command.Line)
	shell.Dir = command.Dir
	shell.Env = command.Env
	shell.Stdin = command.Stdin
	shell.Stdout = stdout
	shell.Stderr = stderr
	// A session of its own has no terminal, so a prompt for a password fails at once where it would hang unseen.
	shell.SysProcAttr = &syscall.SysProcAttr{Setsid: true}
	shell.WaitDelay = leftoverGrace
	err := shell.Start()
	if errors.Is(err, exec.ErrNotFound) {
		return nil, errors.New("bash is not installed or not on PATH; install it, since every run goes through it")
	}
	if err != nil {
		return nil, fmt.Errorf("start the command: %w", err)
	}
	return shell, nil
}

// startWatchdog leaves a shell waiting on a pipe from this process. Should this process be killed, the pipe closes and
// the watchdog ends the group. A run works without one, so failing to start it is no error.
func (p *Process) startWatchdog() {
	watchdog := exec.Command("sh", "-c", `read -r _; kill -s KILL -- "-$0"`, strconv.Itoa(p.shell.Process.Pid))
	watchdog.SysProcAttr = &syscall.SysProcAttr{Setsid: true}
	input, err := watchdog.StdinPipe()
	if err != nil {
		return
	}
	if err := watchdog.Start(); err != nil {
		return
	}
	p.watchdog = watchdog
	p.watchdogInput = input
}

// Exit is how the shell ended.
type Exit struct {
	Code   int // 128 + n after signal n
	Signal syscall.Signal
	// Stopped means that the context ended first, whatever the shell then returned.
	Stopped bool
}

// Wait returns when the shell has ended and the rest of its group has been stopped.
func (p *Process) Wait(ctx context.Context) Exit {
	ended := make(chan struct{})
	go func() {
		_ = p.shell.Wait() // the status is read below
		close(ended)
	}()
	var exit Exit
	grace := leftoverGrace
	select {
	case <-ended:
	case <-ctx.Done():
		exit.Stopped = true
		grace = stopGrace
	}
	p.stopGroup(grace)
	<-ended
	if p.stdout != nil {
		p.stdout.finish()
	}
	p.finish()
	if p.watchdog != nil {
		_ = p.watchdog.Process.Kill()
		_ = p.watchdog.Wait()
	}
	exit.Code = p.shell.ProcessState.ExitCode()
	if status, ok := p.shell.ProcessState.Sys().(syscall.WaitStatus); ok && status.Signaled() {
		exit.Signal = status.Signal()
		exit.Code = 128 + int(exit.Signal)
	}
	return exit
}

func (p *Process) stopGroup(grace time.Duration) {
	group := -p.shell.Process.Pid
	if syscall.Kill(group, syscall.SIGTERM) != nil {
		return
	}
	_ = syscall.Kill(group, syscall.SIGCONT)
	// Nothing reports the end of a process that is not our child.
	for deadline := time.Now().Add(grace); time.Now().Before(deadline); time.Sleep(5 * time.Millisecond) {
		if syscall.Kill(group, 0) != nil {
			return
		}
	}
	_ = syscall.Kill(group, syscall.SIGKILL)
}
