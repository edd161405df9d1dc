package main

import (
	"context"
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"sync/atomic"
	"testing"

	sdk "github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/drill-tui/drill-tui/internal/testrepo"
)

// An agentClient drives the real server. The SDK checks each answer against the tool's schema.
type agentClient struct {
	*sdk.ClientSession
	t        *testing.T
	progress atomic.Int32
}

type arguments = map[string]any

func connect(t *testing.T, repo *testrepo.Repo, flags ...string) *agentClient {
	t.Helper()
	c := &agentClient{t: t}
	client := sdk.NewClient(&sdk.Implementation{Name: "tester"}, &sdk.ClientOptions{
		ProgressNotificationHandler: func(context.Context, *sdk.ProgressNotificationClientRequest) { c.progress.Add(1) },
	})
	var err error
	server := exec.Command("drill-tui", append([]string{"-C", repo.Dir, "mcp"}, flags...)...)
	if c.ClientSession, err = client.Connect(t.Context(), &sdk.CommandTransport{Command: server}, nil); err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { c.Close() })
	return c
}

// try returns the answer as JSON, or the refusal after "error: ".
func (c *agentClient) try(tool string, args arguments) string {
	result, err := c.CallTool(c.t.Context(), &sdk.CallToolParams{Name: tool, Arguments: args})
	if err != nil {
		return "protocol error: " + err.Error()
	}
	text := result.Content[0].(*sdk.TextContent).Text
	if result.IsError {
		return "error: " + text
	}
	return text
}

// expect calls a tool, whose answer must contain each text. It returns the answer's job id, if any.
func (c *agentClient) expect(tool string, args arguments, texts ...string) (jobID string) {
	c.t.Helper()
	answer := c.try(tool, args)
	for _, text := range texts {
		if !strings.Contains(answer, text) {
			c.t.Fatalf("%s %v: no %s in %s", tool, args, text, answer)
		}
	}
	var pending struct{ JobID string }
	_ = json.Unmarshal([]byte(answer), &pending) // a refusal has none
	return pending.JobID
}

func cartRepo(t *testing.T) *testrepo.Repo {
	repo := testrepo.New(t, testrepo.Files{
		".gitignore": ".env\n",
		"cart.py":    "def average(prices):\n    return sum(prices) / len(prices)\n\ndef show(prices):\n    return average(prices)\n",
	})
	repo.Git("checkout", "-qb", "fix")
	return repo
}

func fixCart(repo *testrepo.Repo) {
	repo.Write(testrepo.Files{
		"cart.py":       strings.Replace(repo.Read("cart.py"), "len(prices)", "max(len(prices), 1)", 1),
		"tests/cart.sh": "grep max cart.py\n",
	})
}

// withReviewer configures a reviewer that runs the script and then passes the change.
func withReviewer(t *testing.T, script string) {
	file := filepath.Join(t.TempDir(), "review.sh")
	script += "\necho '" + `{"verdict":"PASS","blockers":[],"unverified":[],"summary":"Sound."}'` + "\n"
	if err := os.WriteFile(file, []byte(script), 0o644); err != nil {
		t.Fatal(err)
	}
	t.Setenv("DRILL_REVIEW_COMMAND", "bash "+file)
}

func TestADrillOverMCP(t *testing.T) {
	withReviewer(t, `grep -q "Mind the refunds" || exit 1`)
	repo := cartRepo(t)
	c := connect(t, repo)
	c.expect("drill_gate", nil, "error: ", "drill_start")
	c.expect("drill_start", arguments{"task": "t1", "base": "main", "issue": "7", "goal": "No crash"}, `"open:localize"`, "builtin")
	c.expect("drill_error", arguments{"error": `File "/app/cart.py", line 2, in average`, "repo": repo.Dir}, `"top":"cart.py:2 average"`, `"pass:localize"`)
	c.expect("drill_error", arguments{"error": `File "/app/cart.py", line 90, in average`, "repo": repo.Dir}, "(somewhere in this function; was line 90)")
	c.expect("drill_locate", arguments{"file": "cart.py", "line": 5}, `"results":["cart.py:4 function show"]`)
	c.expect("drill_blast", arguments{"symbol": "average", "file": "cart.py"}, `"callers":["cart.py:5 show"]`, `"pass:blast"`)
	c.expect("drill_search", arguments{"pattern": "len(", "fixed": true, "kind": "edge"}, `"recorded":"edge@edge"`)
	c.expect("drill_record", arguments{"kind": "note", "stage": "patch", "text": "Guard the length"}, `"recorded":"note@patch"`)
	c.expect("drill_todo", arguments{"todos": []arguments{{"content": "fix", "status": "in_progress"}}}, `"in_progress"`)
	c.expect("drill_todo", nil, `"content":"fix"`)
	for kind, tool := range map[string]string{"test": "drill_prove", "hygiene": "drill_run", "review": "drill_review"} {
		c.expect("drill_record", arguments{"kind": kind, "stage": "patch", "exit": 0, "verdict": "PASS"}, "error: ", tool)
	}

	fixCart(repo)
	c.expect("drill_diff", nil, `"changed":["cart.py","tests/cart.sh"]`)
	c.expect("drill_suggest", nil, `"suggestions":[`, `"drift":[]`)
	c.expect("drill_prove", arguments{"cmd": "sh tests/cart.sh"}, `"proven":true`, `"pass:red"`, `"pass:green"`)
	c.expect("drill_run", arguments{"cmd": "true", "stage": "patch"}, "error: a test needs an arm")
	c.expect("drill_run", arguments{"cmd": "echo tidy", "kind": "hygiene"}, `"exit":0`, `"output":"tidy\n"`, `Have it reviewed with drill_review, or ask a person`)
	repo.Commit("Average an empty cart to zero")
	c.expect("drill_review", arguments{"prompt": "Mind the refunds"}, `"verdict":"PASS"`, `"roleSource":"bundled"`)
	c.expect("drill_pr", arguments{"title": "WIP"}, `"lintOk":false`, `"recorded":false`)
	c.expect("drill_pr", arguments{"title": "Average an empty cart to zero", "why": "Checkout crashed on it."}, `"recorded":true`)
	c.expect("drill_gate", nil, `"ready":true`, `"missing":[]`)
	c.expect("drill_status", nil, "review exit=0 PASS")
	c.expect("drill_brief", nil, "No crash", "Guard the length")
	c.expect("drill_report", nil, `"verdict":"READY"`)
	c.expect("drill_index", nil, `"ok":true`, `"files":1`)
	c.expect("drill_cache", arguments{"action": "status"}, `"ttlDays":7`)
	c.expect("drill_setup", arguments{"dshHome": t.TempDir()}, "skills/drill/SKILL.md")
	if !strings.Contains(repo.Read(".drill/t1/ledger.jsonl"), `"by":"agent (tester)"`) {
		t.Error("the records do not name the agent")
	}

	repo.Write(testrepo.Files{"cart.py": "\n"})
	c.expect("drill_gate", nil, `"ready":false`, "green is stale")
}

// held is a command that prints "one", waits until release is called, and prints "two".
func held(t *testing.T) (cmd string, release func()) {
	flag := filepath.Join(t.TempDir(), "released")
	return fmt.Sprintf("echo one; for i in $(seq 3000); do [ -e %s ] && break; sleep 0.02; done; echo two", flag), func() {
		if err := os.WriteFile(flag, nil, 0o644); err != nil {
			t.Error(err)
		}
	}
}

func TestALongCallBecomesAJob(t *testing.T) {
	c := connect(t, cartRepo(t), "--wait", "50ms")
	cmd, release := held(t)
	job := arguments{"job_id": c.expect("drill_run", arguments{"cmd": cmd, "arm": "fix"}, `"kind":"promoted"`), "wait": true}
	c.expect("job_list", nil, `"status":"running"`)
	release()
	var answer string
	testrepo.Eventually(t, "the job's end", func() bool {
		answer += c.try("job_output", job)
		return strings.Contains(answer, `"status":"completed"`)
	})
	if strings.Count(answer, `two\n`) != 1 || !strings.Contains(answer, `"exit":0`) {
		t.Errorf("got %s", answer)
	}
	c.expect("job_output", job, `"text":""`, ".log")

	cmd, _ = held(t)
	job["job_id"] = c.expect("drill_run", arguments{"cmd": cmd, "arm": "fix", "run_in_background": true}, `"kind":"background"`)
	c.expect("job_kill", arguments{"job_id": job["job_id"]}, `"status":"killed"`)
	c.expect("job_output", arguments{"job_id": "nope"}, "error: there is no job")
}

func TestJobOutputIsBounded(t *testing.T) {
	c := connect(t, cartRepo(t))
	id := c.expect("drill_run", arguments{"cmd": "seq 100000", "kind": "hygiene", "run_in_background": true})
	if answer := c.try("job_output", arguments{"job_id": id, "wait": true}); len(answer) > 25_000 ||
		!strings.Contains(answer, `100000\n`) || !strings.Contains(answer, `"truncated":true`) {
		t.Errorf("got %d bytes: %.300s", len(answer), answer)
	}
}

func TestCancellingACallStopsItsRunButLosingTheClientDoesNot(t *testing.T) {
	repo := cartRepo(t)
	c := connect(t, repo)
	cmd, release := held(t)
	params := &sdk.CallToolParams{Name: "drill_run", Arguments: arguments{"cmd": cmd, "arm": "fix"}}
	params.SetProgressToken("p")
	ctx, cancel := context.WithCancel(t.Context())
	go func() { _, _ = c.CallTool(ctx, params) }()
	testrepo.Eventually(t, "progress", func() bool { return c.progress.Load() > 0 })
	cancel()
	jobIs := func(status string) {
		t.Helper()
		testrepo.Eventually(t, "a job that is "+status, func() bool { return strings.Contains(c.try("job_list", nil), `"status":"`+status) })
	}
	jobIs("killed")

	lost := exec.Command("drill-tui", "-C", repo.Dir, "mcp")
	input, err := lost.StdinPipe()
	if err != nil || lost.Start() != nil {
		t.Fatal("the second server did not start")
	}
	fmt.Fprintf(input, "%s\n"+`{"jsonrpc":"2.0","id":2,"method":"tools/call","params":{"name":"drill_run","arguments":{"arm":"fix","cmd":%q}}}`+"\n", handshake, cmd)
	jobIs("running")
	input.Close()
	if err := lost.Wait(); err != nil {
		t.Errorf("the server ended with %v", err)
	}
	release()
	jobIs("completed")
}

const handshake = `{"jsonrpc":"2.0","id":0,"method":"initialize","params":{"protocolVersion":"2025-06-18","capabilities":{},"clientInfo":{"name":"sh","version":"1"}}}
{"jsonrpc":"2.0","method":"notifications/initialized"}`

func TestAReadOnlyServerOnlyLooks(t *testing.T) {
	repo := cartRepo(t)
	connect(t, repo).expect("drill_start", arguments{"task": "t1"}, `"task":"t1"`)
	outside := testrepo.New(t, testrepo.Files{"other.txt": "private\n"})
	repo.Write(testrepo.Files{".env": "private\n", "long.txt": strings.Repeat("line\n", 5000)})
	before := repo.Read(".drill/t1/ledger.jsonl")

	c := connect(t, repo, "--read-only")
	for tool, err := range c.Tools(t.Context(), nil) {
		if err != nil || !tool.Annotations.ReadOnlyHint || slices.Contains([]string{"drill_run", "drill_todo", "job_kill"}, tool.Name) {
			t.Errorf("offered %+v, %v", tool, err)
		}
	}
	c.expect("drill_locate", arguments{"symbol": "average"}, `"found":true`, `"open:localize"`)
	c.expect("drill_search", arguments{"pattern": "average", "kind": "edge"}, `"recorded":""`)
	c.expect("drill_glob", arguments{"pattern": "*.py"}, `"files":["cart.py"]`)
	c.expect("drill_read", arguments{"path": repo.Path("cart.py"), "offset": 4, "limit": 1}, `"text":"4\tdef show(prices):\n"`, `"truncated":true`)
	c.expect("drill_read", arguments{"path": "long.txt"}, `400\tline\n"`, `"totalLines":5000`)
	c.expect("drill_read", arguments{"path": ".env"}, "error: ")
	c.expect("drill_error", arguments{"error": "other.txt:1", "repo": outside.Dir}, "error: only ")
	if repo.Read(".drill/t1/ledger.jsonl") != before {
		t.Error("the ledger changed")
	}
}

func TestAReviewerGetsItsRolesToolsWithinItsBudget(t *testing.T) {
	repo := cartRepo(t)
	fixCart(repo)
	repo.Write(testrepo.Files{".dsh/roles/brief.md": "---\ntools: [read, drill_diff]\nmaxToolCalls: 3\n---\nLook.\n"})
	repo.Commit("Average an empty cart to zero")
	// Each question goes to a server of its own, and the count must survive that.
	const ask = `ask() {
		coproc server { eval "$DRILL_MCP_COMMAND"; }
		printf '%s\n' '` + handshake + `' '{"jsonrpc":"2.0","id":1,"method":"tools/call","params":'"$1}" >&"${server[1]}"
		read -r line <&"${server[0]}"; read -r line <&"${server[0]}"; echo "$line"
		eval "exec ${server[1]}>&-"; wait
	}
	grep -q mcpServers "$DRILL_MCP_CONFIG" || exit 1
	ask '{"name":"drill_read","arguments":{"path":"cart.py"}}' | grep -q 'def average' || exit 2
	ask '{"name":"drill_diff"}' | grep -q tests/cart.sh || exit 3
	ask '{"name":"drill_search","arguments":{"pattern":"a"}}' | grep -q 'unknown tool' || exit 4
	`
	withReviewer(t, ask)
	connect(t, repo).expect("drill_review", arguments{"role": "brief"}, `"verdict":"PASS"`)
	for _, after := range []string{"", "sleep 60"} {
		withReviewer(t, ask+`ask '{"name":"drill_diff"}'; `+after)
		connect(t, repo).expect("drill_review", arguments{"role": "brief"}, `"verdict":"FAIL"`, "budget of 3 tool calls", `"open:review"`)
	}
}
