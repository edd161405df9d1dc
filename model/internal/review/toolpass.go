package review

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"time"

	"github.com/drill-tui/drill-tui/internal/phrase"
	"github.com/drill-tui/drill-tui/internal/shell"
	"github.com/drill-tui/drill-tui/internal/tempdir"
	"github.com/drill-tui/drill-tui/model/internal/jsonfile"
	"github.com/drill-tui/drill-tui/model/internal/reviewer"
)

// ToolPass is a reviewer's permit to call the read-only tools: which ones, and how often. It is a file, so the count
// holds across every server that the reviewer starts. A program that runs reviews must answer
// `-C DIR mcp --pass FILE` by serving what the pass allows.
type ToolPass struct {
	file  jsonfile.File[toolTerms]
	terms toolTerms // as issued
	// dir holds the pass. Only the process that issued it has it.
	dir *tempdir.Dir
}

type toolTerms struct {
	Tools  []string `json:"tools"`
	Base   string   `json:"base"`
	Budget int      `json:"budget"` // 0 is unlimited
	Used   int      `json:"used"`
}

// overdrawn is nil while the calls are within the budget.
func (t toolTerms) overdrawn() error {
	if t.Budget > 0 && t.Used > t.Budget {
		return fmt.Errorf("went past its budget of %s", phrase.Count(t.Budget, "tool call"))
	}
	return nil
}

// OpenToolPass reads the pass of a review in progress.
func OpenToolPass(path string) (*ToolPass, error) {
	pass := &ToolPass{file: jsonfile.File[toolTerms]{Path: path}}
	_, err := os.Stat(path)
	if err == nil {
		pass.terms, err = pass.file.Read()
	}
	if err != nil {
		return nil, fmt.Errorf("the review that this pass was for is over: %w", err)
	}
	return pass, nil
}

// Allows reports whether the reviewer's role has the tool.
func (p *ToolPass) Allows(tool string) bool { return slices.Contains(p.terms.Tools, tool) }

// Base is the commit that the reviewed change starts from.
func (p *ToolPass) Base() string { return p.terms.Base }

// Spend counts one call. The one past the budget is refused, and ends the review with a FAIL.
func (p *ToolPass) Spend() error {
	if _, err := OpenToolPass(p.file.Path); err != nil {
		return err
	}
	var now toolTerms
	err := p.file.Update(func(terms *toolTerms) error {
		terms.Used++
		now = *terms
		return nil
	})
	if spent := now.overdrawn(); spent != nil {
		return fmt.Errorf("the reviewer %w, so the review has failed", spent)
	}
	return err
}

// issuePass returns a pass for the checkout, and the variables that tell a reviewer how to start its server.
func issuePass(role reviewer.Role, checkout, base string) (pass *ToolPass, env []string, err error) {
	program, err := os.Executable()
	if err != nil {
		return nil, nil, err
	}
	dir, err := tempdir.New()
	if err != nil {
		return nil, nil, err
	}
	pass = &ToolPass{
		file:  jsonfile.File[toolTerms]{Path: filepath.Join(dir.Path, "pass.json")},
		terms: toolTerms{Tools: reviewer.Offered(role), Base: base, Budget: role.MaxToolCalls},
		dir:   dir,
	}
	server := mcpServer{Command: program, Args: []string{"-C", checkout, "mcp", "--read-only", "--pass", pass.file.Path}}
	configFile := filepath.Join(dir.Path, "mcp.json")
	config := map[string]map[string]mcpServer{"mcpServers": {"drill": server}}
	if err := errors.Join(writeJSON(configFile, config), writeJSON(pass.file.Path, pass.terms)); err != nil {
		pass.revoke()
		return nil, nil, err
	}
	return pass, []string{"DRILL_MCP_CONFIG=" + configFile, "DRILL_MCP_COMMAND=" + shell.Quote(program) + " " + shell.Join(server.Args...)}, nil
}

type mcpServer struct {
	Command string   `json:"command"`
	Args    []string `json:"args"`
}

func writeJSON[T any](file string, value T) error {
	data, err := json.Marshal(value)
	if err != nil {
		return err
	}
	return os.WriteFile(file, data, 0o600)
}

func (p *ToolPass) revoke() { p.dir.Remove() }

// whileWithinBudget returns a context that ends when the reviewer overdraws the pass.
func (p *ToolPass) whileWithinBudget(ctx context.Context) (context.Context, context.CancelFunc) {
	const poll = 100 * time.Millisecond
	ctx, stop := context.WithCancel(ctx)
	go func() {
		for tick := time.Tick(poll); ctx.Err() == nil; <-tick {
			if terms, _ := p.file.Read(); terms.overdrawn() != nil {
				stop()
			}
		}
	}()
	return ctx, stop
}

// account writes the tools' use into the artifact, and says why the review cannot count, if it cannot.
func (p *ToolPass) account(artifact *reviewer.Artifact) error {
	now, err := OpenToolPass(p.file.Path)
	if err != nil {
		return errors.New("removed or damaged the count of its tool calls")
	}
	terms := p.terms
	terms.Used = now.terms.Used
	budget := "unlimited"
	if terms.Budget > 0 {
		budget = strconv.Itoa(terms.Budget)
	}
	artifact.Tools = terms.Tools
	artifact.ToolCalls = fmt.Sprintf("%d/%s", terms.Used, budget)
	return terms.overdrawn()
}
