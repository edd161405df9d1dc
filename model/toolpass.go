package model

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
	"github.com/drill-tui/drill-tui/model/internal/agent"
	"github.com/drill-tui/drill-tui/model/internal/review"
)

// ToolPass is a reviewer's permit to call the read-only tools: which ones, and how often. It is a file, so the count
// holds across every server that the reviewer starts. A program that runs reviews must answer
// `-C DIR mcp --pass FILE` by serving what the pass allows.
type ToolPass struct {
	file  agent.File[toolTerms]
	terms toolTerms // as issued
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
	pass := &ToolPass{file: agent.File[toolTerms]{Path: path}}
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

// issuePass returns a pass for the checkout, and the environment that tells a reviewer how to start its server.
func issuePass(role Role, checkout, base string) (pass *ToolPass, env []string, err error) {
	program, err := os.Executable()
	if err != nil {
		return nil, nil, err
	}
	dir, err := os.MkdirTemp("", "drill-review-")
	if err != nil {
		return nil, nil, err
	}
	pass = &ToolPass{agent.File[toolTerms]{Path: filepath.Join(dir, "pass.json")}, toolTerms{Tools: review.Offered(role), Base: base, Budget: role.MaxToolCalls}}
	type server struct {
		Command string   `json:"command"`
		Args    []string `json:"args"`
	}
	args, config := []string{"-C", checkout, "mcp", "--read-only", "--pass", pass.file.Path}, filepath.Join(dir, "mcp.json")
	entry, _ := json.Marshal(map[string]map[string]server{"mcpServers": {"drill": {program, args}}})
	err = errors.Join(os.WriteFile(config, entry, 0o600), pass.file.Update(func(terms *toolTerms) error {
		*terms = pass.terms
		return nil
	}))
	if err != nil {
		pass.revoke()
		return nil, nil, err
	}
	return pass, []string{"DRILL_MCP_CONFIG=" + config, "DRILL_MCP_COMMAND=" + shell.Join(append([]string{program}, args...)...)}, nil
}

func (p *ToolPass) revoke() { _ = os.RemoveAll(filepath.Dir(p.file.Path)) }

// executeWithin runs a step and stops it when it overdraws its pass. That is no error: account reports it.
func (s *supervisor) executeWithin(ctx context.Context, pass *ToolPass, st step) (execution, error) {
	limited, stop := context.WithCancel(ctx)
	defer stop()
	go func() {
		for tick := time.Tick(5 * jobPoll); limited.Err() == nil; <-tick {
			if terms, _ := pass.file.Read(); terms.overdrawn() != nil {
				stop()
			}
		}
	}()
	run, err := s.execute(limited, st)
	if logs := s.Job().Logs; errors.Is(err, ErrCancelled) && ctx.Err() == nil {
		run.record.Log, err = s.task.jobLog(logs[len(logs)-1]), nil
	}
	return run, err
}

// account writes the tools' use into the artifact, and says why the review cannot count, if it cannot.
func (p *ToolPass) account(artifact *review.Artifact) error {
	now, err := OpenToolPass(p.file.Path)
	if err != nil {
		return errors.New("removed or damaged the count of its tool calls")
	}
	terms, budget := p.terms, "unlimited"
	if terms.Used = now.terms.Used; terms.Budget > 0 {
		budget = strconv.Itoa(terms.Budget)
	}
	artifact.Tools, artifact.ToolCalls = terms.Tools, fmt.Sprintf("%d/%s", terms.Used, budget)
	return terms.overdrawn()
}
