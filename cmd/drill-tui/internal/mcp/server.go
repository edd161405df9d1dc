// Package mcp serves the drill to a coding agent over the Model Context Protocol. The tools have the names, parameters
// and result keys of the dsh-drill plugin's. Each calls an operation of the model and presents its result.
package mcp

import (
	"cmp"
	"context"
	"errors"
	"io"
	"sync"
	"time"

	sdk "github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/drill-tui/drill-tui/model"
)

// DefaultWait is how long a call waits for its job. Hosts give up on a call after a minute.
const DefaultWait = 45 * time.Second

// maxMessage fits the largest failure signal, escaped.
const maxMessage = 64 << 20

// Options say what to serve.
type Options struct {
	// Drill opens the workspace. With ReadOnly set, only the tools that can answer without writing are served.
	Drill   model.Options
	Version string
	Wait    time.Duration
	// Pass, if set, narrows the tools to a reviewer's and counts its calls.
	Pass *model.ToolPass
}

const instructions = `A drill fixes one bug with proof. Call drill_start, then follow "next" in each answer until drill_gate says ready. ` +
	`Only drill_prove and drill_run make evidence. If you have lost track, call drill_brief.`

type server struct {
	Options
	// stopping ends when the process is told to stop. Jobs go on without it.
	stopping context.Context

	mutex sync.Mutex
	read  map[string]int64 // how much of each job's output has been handed out
}

// Serve answers requests until the input or ctx ends.
func Serve(ctx context.Context, in io.ReadCloser, out io.WriteCloser, options Options) error {
	s := &server{Options: options, stopping: ctx, read: map[string]int64{}}
	sdkOptions := &sdk.ServerOptions{Instructions: instructions}
	if options.Drill.ReadOnly {
		sdkOptions.Instructions = "These tools look at one repository. They change and record nothing."
	}
	served := sdk.NewServer(&sdk.Implementation{Name: "drill-tui", Version: options.Version}, sdkOptions)
	for _, t := range tools() {
		if s.offers(t) {
			t.add(served, s)
		}
	}
	if options.Pass != nil {
		served.AddReceivingMiddleware(s.counting)
	}
	err := served.Run(ctx, &sdk.IOTransport{Reader: in, Writer: out, MaxLineLength: maxMessage})
	if ctx.Err() != nil || errors.Is(err, io.EOF) {
		return nil
	}
	return err
}

// counting spends the pass on every call, even one that is malformed or to a tool that is not offered.
func (s *server) counting(next sdk.MethodHandler) sdk.MethodHandler {
	return func(ctx context.Context, method string, request sdk.Request) (sdk.Result, error) {
		if method == "tools/call" {
			if err := s.Pass.Spend(); err != nil {
				refusal := &sdk.CallToolResult{}
				refusal.SetError(err)
				return refusal, nil
			}
		}
		return next(ctx, method, request)
	}
}

func (s *server) offers(t tool) bool {
	if s.Pass != nil && !s.Pass.Allows(t.name) {
		return false
	}
	if s.Drill.ReadOnly {
		return t.effect <= recordsLookup
	}
	return t.effect != standsInForHost
}

// An effect is the most that a tool does.
type effect int

const (
	reads           effect = iota
	standsInForHost        // reads files, for an agent whose host gives it no such tool
	recordsLookup          // adds to the ledger, unless the server is read-only
	writes                 // only drill-tui's own files
	replaces               // may remove or overwrite something
	runs                   // runs a command, which may do anything
)

type tool struct {
	name   string
	effect effect
	add    func(*sdk.Server, *server)
}

// call is one request, with the workspace as it is now: settings apply without a restart.
type call struct {
	*server
	drill   *model.Drill
	request *sdk.CallToolRequest
}

// inTask is the parameter that nearly every tool has.
type inTask struct {
	Task string `json:"task,omitempty" jsonschema:"the task's id; by default the active one"`
}

func (in inTask) task() string { return in.Task }

// gatesAndNext ends most answers, so that the agent always knows what is next.
type gatesAndNext struct {
	Gates []string `json:"gates" jsonschema:"pass:ID or open:ID for each gate"`
	Next  string   `json:"next"`
}

func gatesAndNextOf(verdict model.Verdict) gatesAndNext {
	return gatesAndNext{Next: verdict.Advice.ForAgent(), Gates: each(verdict.Gates, func(gate model.Gate) string {
		if gate.OK {
			return "pass:" + string(gate.ID)
		}
		return "open:" + string(gate.ID)
	})}
}

type withGatesAndNext interface{ fill(context.Context, *call) }

// fill leaves alone what a tool has set. The tool's work is done by now, so a failure here is only reported.
func (s *gatesAndNext) fill(ctx context.Context, c *call) {
	if s.Gates != nil {
		return
	}
	verdict, err := c.drill.Gate(ctx)
	*s = gatesAndNextOf(verdict)
	// A read-only server cannot start the task that it would ask for.
	if err != nil && (!c.Drill.ReadOnly || !errors.Is(err, model.ErrNoTask)) {
		s.Next = explain(err).Error()
	}
}

func define[In, Out any](name string, e effect, description string, handle func(*call, context.Context, In) (Out, error)) tool {
	return tool{name, e, func(served *sdk.Server, s *server) {
		readOnly := e < recordsLookup || s.Drill.ReadOnly
		sdk.AddTool(served, &sdk.Tool{
			Name: name, Description: description, InputSchema: schemaOf[In](), OutputSchema: schemaOf[Out](),
			Annotations: &sdk.ToolAnnotations{ReadOnlyHint: readOnly, DestructiveHint: new(e >= replaces), OpenWorldHint: new(e == runs)},
		}, func(ctx context.Context, request *sdk.CallToolRequest, in In) (_ *sdk.CallToolResult, out Out, err error) {
			c := &call{server: s, request: request}
			if c.drill, err = model.Open(ctx, c.drillOptions(in)); err != nil {
				return nil, out, err
			}
			defer c.drill.Close()
			if out, err = handle(c, ctx, in); err != nil {
				return nil, out, explain(err)
			}
			if with, ok := any(&out).(withGatesAndNext); ok {
				with.fill(ctx, c)
			}
			return nil, out, nil
		})
	}}
}

func (c *call) drillOptions(in any) model.Options {
	options := c.Drill
	if named, ok := in.(interface{ task() string }); ok {
		options.Task = cmp.Or(named.task(), options.Task)
	}
	// An agent's records do not carry the name of the person whose checkout it works in.
	options.By = "agent"
	if client := c.request.ClientInfo(); client != nil && client.Name != "" {
		options.By += " (" + client.Name + ")"
	}
	return options
}

// explain words an error's next step as a tool.
func explain(err error) error { return errors.New(model.ErrorForAgent(err)) }
