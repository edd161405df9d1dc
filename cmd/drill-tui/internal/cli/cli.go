// Package cli is the command line. Each command parses its flags, calls one operation of the model, and presents the
// result as text or as JSON.
package cli

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"os/signal"
	"slices"
	"syscall"

	"github.com/charmbracelet/x/term"
	"github.com/spf13/cobra"

	"github.com/drill-tui/drill-tui/internal/termtext"
	"github.com/drill-tui/drill-tui/model"
)

// exitCode ends a command that has already said all there is to say.
type exitCode int

const (
	exitNo        exitCode = 1 // a clean no: not ready, not proven, not found
	exitError     exitCode = 2
	exitCancelled exitCode = 130
)

func (c exitCode) Error() string { return fmt.Sprintf("exit status %d", int(c)) }

// answer is nil for yes and exitNo for no.
func answer(yes bool) error {
	if yes {
		return nil
	}
	return exitNo
}

// exitOf ends a command as the work that it did.
func exitOf(result model.WorkResult) exitCode { return exitCode(result.ExitCode()) }

// app is what every command shares: the streams and the global flags.
type app struct {
	stdin          *os.File
	stdout, stderr *os.File

	dir  string
	task string
	json bool
}

// Main runs the command line and returns its exit code.
func Main(args []string) int {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM, syscall.SIGHUP)
	defer stop()

	a := &app{stdin: os.Stdin, stdout: os.Stdout, stderr: os.Stderr}
	root := a.rootCommand()
	root.SetArgs(args)
	err := root.ExecuteContext(ctx)
	if err == nil {
		return 0
	}
	if code, said := errors.AsType[exitCode](err); said {
		return int(code)
	}
	// A wrong flag stops the parser before it reaches --json.
	if dash := slices.Index(args, "--"); dash >= 0 {
		args = args[:dash]
	}
	a.json = a.json || slices.Contains(args, "--json")
	return int(a.fail(err))
}

func (a *app) fail(err error) exitCode {
	code := exitError
	if errors.Is(err, context.Canceled) {
		err = errors.New("interrupted")
		code = exitCancelled
	} else if errors.Is(err, model.ErrCancelled) {
		code = exitCancelled
	}
	message := termtext.Plain(err.Error())
	fmt.Fprintln(a.stderr, "drill-tui:", message)
	if a.json {
		type detail struct {
			Message string `json:"message"`
		}
		_ = writeJSON(a.stdout, struct {
			Error detail `json:"error"`
		}{detail{message}})
	}
	return code
}

// options are the model's options as the global flags set them. Remarks go to stderr.
func (a *app) options() model.Options {
	return model.Options{Dir: a.dir, Task: a.task, Notify: func(message string) {
		p := newPrinter(a.stderr)
		p.line(p.muted(message))
	}}
}

// action is the body of a command.
type action func(ctx context.Context, d *model.Drill, args []string) error

// with opens the workspace for an action. Each adjustment changes the options once the flags are parsed.
func (a *app) with(run action, adjustments ...func(*model.Options)) func(*cobra.Command, []string) error {
	return func(cmd *cobra.Command, args []string) error {
		options := a.options()
		for _, adjust := range adjustments {
			adjust(&options)
		}
		d, err := model.Open(cmd.Context(), options)
		if err != nil {
			return err
		}
		defer d.Close()
		return run(cmd.Context(), d, args)
	}
}

// echoing shows a run's output as it comes, unless quiet is set by then: on stdout, or with --json on stderr.
func (a *app) echoing(quiet *bool) func(*model.Options) {
	return func(options *model.Options) {
		// A reader that leaves, as head does, must not end a run before it is recorded.
		signal.Notify(make(chan os.Signal, 1), syscall.SIGPIPE)
		switch {
		case *quiet:
		case a.json:
			options.Echo = termtext.NewWriter(a.stderr)
		default:
			options.Echo = termtext.NewWriter(a.stdout)
		}
	}
}

// present shows a result: with --json as one object, otherwise through text.
func present[T any](a *app, result T, text func(p *printer)) error {
	if a.json {
		return writeJSON(a.stdout, result)
	}
	p := newPrinter(a.stdout)
	text(p)
	return p.err
}

func writeJSON[T any](out io.Writer, value T) error {
	encoder := json.NewEncoder(out)
	encoder.SetEscapeHTML(false)
	return encoder.Encode(value)
}

func isTerminal(file *os.File) bool { return term.IsTerminal(file.Fd()) }
