package cli

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/spf13/cobra"

	"github.com/drill-tui/drill-tui/internal/shell"
	"github.com/drill-tui/drill-tui/internal/textfile"
)

// commandLine turns what follows `--` into a shell line: one argument is a line already, several are an argument list.
func commandLine(args []string) string {
	if len(args) == 1 {
		return args[0]
	}
	return shell.Join(args...)
}

// argumentsThenCommand accepts exactly n arguments, and then anything after `--`.
func argumentsThenCommand(n int) cobra.PositionalArgs {
	return func(cmd *cobra.Command, args []string) error {
		if dash := cmd.ArgsLenAtDash(); dash >= 0 {
			args = args[:dash]
		}
		if len(args) > n {
			return fmt.Errorf("unexpected %q; a command to run goes after --", args[n])
		}
		return cobra.ExactArgs(n)(cmd, args)
	}
}

// path resolves a path that the user typed, as -C asks.
func (a *app) path(typed string) string {
	if typed == "" || filepath.IsAbs(typed) {
		return typed
	}
	absolute, _ := filepath.Abs(filepath.Join(a.dir, typed))
	return absolute
}

// readInput reads a file, or stdin when the name is "" or "-". It reads one byte more than limit at most, so that the
// operation can refuse what is too long.
func (a *app) readInput(ctx context.Context, name string, limit int64) ([]byte, error) {
	source := a.stdin
	if name != "" && name != "-" {
		file, err := os.Open(a.path(name))
		if err != nil {
			return nil, unreadable(name, err)
		}
		defer file.Close()
		source = file
	} else if isTerminal(source) {
		fmt.Fprintln(a.stderr, "Paste the text, then press ctrl+d.")
	}
	data, err := textfile.ReadUpTo(ctx, source, limit)
	if err != nil && ctx.Err() == nil {
		return nil, unreadable(source.Name(), err)
	}
	return data, err
}

func unreadable(name string, err error) error {
	if detail, ok := errors.AsType[*fs.PathError](err); ok {
		err = detail.Err
	}
	return fmt.Errorf("cannot read %s: %w; check the path, or pipe the text in", name, err)
}
