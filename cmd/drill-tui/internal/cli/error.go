package cli

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"github.com/spf13/cobra"

	"github.com/drill-tui/drill-tui/graph"
	"github.com/drill-tui/drill-tui/internal/phrase"
	"github.com/drill-tui/drill-tui/internal/termtext"
	"github.com/drill-tui/drill-tui/model"
)

// shownStacks is how many stacks the text shows without --all.
const shownStacks = 12

func (a *app) errorCommand() *cobra.Command {
	var noRecord, all bool
	cmd := &cobra.Command{
		Use:   "error [FILE]",
		Short: "Turn a panic, a traceback or a failing log into frames in this repository",
		Example: `  go test ./... 2>&1 | drill-tui error
  drill-tui error crash.txt --no-record`,
		Args: cobra.MaximumNArgs(1),
		RunE: a.with(func(ctx context.Context, d *model.Drill, args []string) error {
			signal, err := a.readInput(ctx, cmp.Or(args...), graph.MaxSignalBytes)
			if err != nil {
				return err
			}
			var result struct {
				graph.Trace
				Recorded bool `json:"recorded"`
			}
			result.Trace, err = d.Trace(ctx, signal)
			if err == nil && !noRecord {
				result.Recorded, err = d.Localize(ctx, result.Trace)
			}
			if err == nil {
				err = present(a, result, func(p *printer) {
					p.trace(result.Trace, all)
					p.traceOutcome(result.Trace, result.Recorded)
				})
			}
			return cmp.Or(err, answer(result.Top != nil))
		}),
	}
	cmd.Flags().BoolVar(&noRecord, "no-record", false, "do not record the frames as the localize gate")
	cmd.Flags().BoolVar(&all, "all", false, "show every stack, and the frames in dependencies")
	return cmd
}

func (p *printer) trace(trace graph.Trace, all bool) {
	if trace.Message != "" {
		p.line(p.bad(termtext.Line(trace.Message)))
	}
	for i, stack := range trace.Stacks {
		if i > 0 || trace.Message != "" && stack.Title != trace.Message {
			p.line()
		}
		if i == shownStacks && !all {
			p.line(p.muted(phrase.Count(len(trace.Stacks)-i, "more stack") + "; --all shows them"))
			break
		}
		if i > 0 || stack.Title != trace.Message {
			p.line(p.strong(termtext.Line(stack.Title)), p.muted(times(stack.Count)))
		}
		p.table(p.frameRows(stack.Frames, trace.Top, all))
	}
}

func (p *printer) frameRows(frames []graph.Frame, top *graph.Frame, all bool) [][]string {
	var rows [][]string
	for i := 0; i < len(frames); i++ {
		frame := &frames[i]
		place := termtext.Line(fmt.Sprintf("%s:%d", frame.File, frame.Line))
		name := termtext.Line(frame.Qualified)
		switch {
		case frame.Origin == graph.OriginExternal && !all:
			var names []string
			first := i
			for ; i < len(frames) && frames[i].Origin == graph.OriginExternal; i++ {
				if !slices.Contains(names, frames[i].Dependency) {
					names = append(names, frames[i].Dependency)
				}
			}
			rows = append(rows, []string{p.muted(termtext.Plain(fmt.Sprintf("  ⋯ %s in %s", phrase.Count(i-first, "frame"), phrase.List(names, 3))))})
			i--
		case frame == top:
			rows = append(rows, []string{p.accent("▸ " + place), p.strong(name), p.frameRemark(frame)})
		case frame.Origin == graph.OriginRepo:
			rows = append(rows, []string{"  " + place, name, p.frameRemark(frame)})
		default:
			rows = append(rows, []string{"  " + p.muted(place), p.muted(name), p.frameRemark(frame)})
		}
	}
	return rows
}

func (p *printer) frameRemark(frame *graph.Frame) string {
	switch {
	case frame.TraceName != "":
		return p.warn("the trace says " + termtext.Line(frame.TraceName))
	case !frame.LineFits():
		return p.warn(termtext.Line(frame.DriftText()))
	case frame.Drift != "":
		return p.muted(phrase.Join("  ", times(frame.Repeats+1), termtext.Line(frame.DriftText())))
	case frame.Choices != nil:
		return p.warn(phrase.Count(len(frame.Choices), "file") + " fit")
	case frame.Origin == graph.OriginUnknown:
		return p.muted("not in this repository")
	}
	return p.muted(times(frame.Repeats + 1))
}

func times(n int) string {
	if n < 2 {
		return ""
	}
	return fmt.Sprint("×", n)
}

func (p *printer) traceOutcome(trace graph.Trace, recorded bool) {
	var lines []string
	for _, warning := range trace.Warnings {
		lines = append(lines, p.warn("Warning: "+termtext.Line(warning)+"."))
	}
	switch {
	case len(trace.Frames) == 0:
		lines = append(lines, "The text names no file and line, and no string in the source fits it. Pass the whole failure, stderr too (2>&1), or look a name up with `drill-tui locate`.")
	case trace.Top == nil:
		lines = append(lines, "No frame is known to be in this repository. Get a longer backtrace, or look a name up with `drill-tui locate`.")
	case recorded:
		lines = append(lines, termtext.Line(fmt.Sprintf("Recorded as localize. See what it affects with `drill-tui blast %s:%d`.", trace.Top.File, trace.Top.Line)))
	}
	if lines != nil && (len(trace.Frames) > 0 || trace.Message != "") {
		p.line()
	}
	for _, line := range lines {
		p.line(line)
	}
}
