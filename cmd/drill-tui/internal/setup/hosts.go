package setup

import (
	"cmp"
	_ "embed"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"github.com/drill-tui/drill-tui/internal/lazyre"
)

// Host is a program that runs a coding agent.
type Host string

// The hosts whose configuration setup knows.
const (
	DSH    Host = "dsh"
	Claude Host = "claude"
)

// serverName is our name among a host's MCP servers. Both hosts show the tools as mcp__drill__….
const serverName = "drill"

//go:embed skill.md
var skill string

// A profile is what differs between hosts.
type profile struct {
	host            Host
	variable, below string // the configuration folder: from the environment, else below the home
	roles           string
	// tools are the host's names for the skill's placeholders.
	tools   []string
	role    func(text string) string
	entries func(dir, program string) []target
}

var profiles = []profile{
	{
		host: DSH, variable: "DSH_HOME", below: ".dsh", roles: "roles",
		tools:   []string{"{read}", "read", "{edit}", "edit", "{grep}", "grep", "{shell}", "bash", "{todo}", "`todo_write`"},
		role:    func(text string) string { return text },
		entries: dshEntries,
	},
	{
		host: Claude, variable: "CLAUDE_CONFIG_DIR", below: ".claude", roles: "agents",
		tools:   []string{"{read}", "Read", "{edit}", "Edit", "{grep}", "Grep", "{shell}", "Bash", "{todo}", "`TaskCreate` and `TaskUpdate`, or `TodoWrite`"},
		role:    asClaudeAgent,
		entries: claudeEntries,
	},
}

func (p profile) dir() string {
	home, _ := os.UserHomeDir()
	if home != "" {
		home = filepath.Join(home, p.below)
	}
	return cmp.Or(os.Getenv(p.variable), home)
}

// Found lists the hosts that have a configuration folder here.
func Found() []Host {
	var hosts []Host
	for _, p := range profiles {
		if _, err := os.Stat(p.dir()); err == nil {
			hosts = append(hosts, p.host)
		}
	}
	return hosts
}

func (o Options) targets() ([]target, error) {
	for _, p := range profiles {
		if p.host != o.Host {
			continue
		}
		dir := cmp.Or(o.Dir, p.dir())
		if dir == "" {
			return nil, fmt.Errorf("there is no home folder; set HOME or %s", p.variable)
		}
		dir, err := filepath.Abs(dir)
		targets := []target{
			document(Skill, filepath.Join(dir, "skills", "drill", "SKILL.md"), strings.NewReplacer(p.tools...).Replace(skill)),
			document(Role, filepath.Join(dir, p.roles, "drill-auditor.md"), p.role(o.Role)),
		}
		if o.Program != "" {
			targets = append(targets, p.entries(dir, o.Program)...)
		}
		return targets, err
	}
	return nil, fmt.Errorf("setup does not know the host %q; name %s or %s, or use --print for any other", o.Host, DSH, Claude)
}

func dshEntries(dir, program string) []target {
	hooks := filepath.Join(dir, "drill-tui-hooks.json")
	return []target{hookEntries(hooks, program), patchRows(filepath.Join(dir, "cordis.patch.yml"), program, hooks, dir)}
}

func claudeEntries(dir, program string) []target {
	// The servers' file lies beside the usual folder, and inside any other.
	servers := filepath.Join(dir, ".claude.json")
	if filepath.Base(dir) == ".claude" && os.Getenv("CLAUDE_CONFIG_DIR") == "" {
		servers = dir + ".json"
	}
	return []target{hookEntries(filepath.Join(dir, "settings.json"), program), serverEntry(servers, program)}
}

var roleOnlyKeys = lazyre.New(`(?m)^(?:displayName|whenToUse|maxToolCalls|tools):.*\n`)

// asClaudeAgent keeps the part of a role's front matter that a subagent has, with that host's tool names.
func asClaudeAgent(role string) string {
	return strings.Replace(roleOnlyKeys().ReplaceAllString(role, ""), "\n---\n", "\ntools: Read, Grep, Glob, Bash\n---\n", 1)
}
