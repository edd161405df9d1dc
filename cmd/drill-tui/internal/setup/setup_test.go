package setup

import (
	"encoding/json"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
)

const testRole = "---\nname: drill-auditor\ndescription: Reads.\ntools: [read]\nmaxToolCalls: 80\n---\nRead it.\n"

type files = map[string]string

// home is a temporary home with the files, and the only one that setup can see.
func home(t *testing.T, content files) string {
	dir := t.TempDir()
	t.Setenv("HOME", dir)
	t.Setenv("DSH_HOME", "")
	t.Setenv("CLAUDE_CONFIG_DIR", "")
	for name, text := range content {
		path := filepath.Join(dir, name)
		if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
			t.Fatal(err)
		}
		if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	return dir
}

func contents(t *testing.T, dir string, backups bool) files {
	found := files{}
	err := fs.WalkDir(os.DirFS(dir), ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() || (!backups && strings.HasSuffix(name, ".bak")) {
			return err
		}
		text, err := os.ReadFile(filepath.Join(dir, name))
		found[name] = string(text)
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
	return found
}

func run(t *testing.T, options Options) []FileEdit {
	t.Helper()
	options.Role = testRole
	if options.Program == "" {
		options.Program = "/opt/my tools/drill-tui"
	}
	changes, err := Run(options)
	if err != nil {
		t.Fatal(err)
	}
	return changes
}

const claudeSettings = `{
  "zeta": 12345678901234567890,
  "hooks": {
    "Stop": [
      {
        "hooks": [
          {
            "type": "command",
            "command": "make && say done"
          }
        ]
      }
    ]
  },
  "alpha": []
}
`

func TestInstallRepeatAndUninstall(t *testing.T) {
	for name, tc := range map[string]struct {
		host   Host
		before files
	}{
		"a new DSH":    {DSH, files{}},
		"a new Claude": {Claude, files{}},
		"DSH with the plugin's skill and other rows": {DSH, files{
			".dsh/skills/drill/SKILL.md": "theirs\n",
			".dsh/cordis.patch.yml":      "# mine\n- id: a\n  config: {cwd: !!js process.cwd()}\n",
		}},
		"DSH with an empty list": {DSH, files{".dsh/cordis.patch.yml": "# none yet\n[]\n"}},
		"Claude in use": {Claude, files{
			".claude/settings.json": claudeSettings,
			".claude.json":          "{\n  \"mcpServers\": {\n    \"other\": {\n      \"command\": \"x\"\n    }\n  }\n}\n",
		}},
	} {
		t.Run(name, func(t *testing.T) {
			dir := home(t, tc.before)
			same := func(when string, want files, backups bool) {
				t.Helper()
				if diff := cmp.Diff(want, contents(t, dir, backups)); diff != "" {
					t.Fatalf("%s (-want +got):\n%s", when, diff)
				}
			}
			run(t, Options{Host: tc.host, DryRun: true})
			same("after a dry run", tc.before, true)

			run(t, Options{Host: tc.host})
			installed := contents(t, dir, true)
			if got := len(contents(t, dir, false)); got != 4 {
				t.Errorf("installed %d files, want 4", got)
			}
			for name, text := range tc.before {
				if installed[nthBackup(name, 1)] != text {
					t.Errorf("%s has no backup", name)
				}
			}
			run(t, Options{Host: tc.host})
			same("after repeating", installed, true)

			run(t, Options{Host: tc.host, Uninstall: true})
			same("after uninstalling", tc.before, false)
		})
	}
}

func TestAMovedProgramReplacesItsEntries(t *testing.T) {
	dir := home(t, files{".claude/settings.json": claudeSettings})
	run(t, Options{Host: Claude})
	run(t, Options{Host: Claude, Program: "/new/drill-tui"})
	got := contents(t, dir, false)
	var settings struct {
		Hooks map[string][]struct{ Hooks []hook }
	}
	if err := json.Unmarshal([]byte(got[".claude/settings.json"]), &settings); err != nil {
		t.Fatal(err)
	}
	if stop := settings.Hooks["Stop"]; len(settings.Hooks) != len(hookEvents) || len(stop) != 2 || stop[1].Hooks[0].Command != "/new/drill-tui hook" {
		t.Errorf("hooks: %+v", settings.Hooks)
	}
	if !strings.Contains(got[".claude.json"], `"/new/drill-tui"`) {
		t.Errorf("servers: %s", got[".claude.json"])
	}
	if skill, agent := got[".claude/skills/drill/SKILL.md"], got[".claude/agents/drill-auditor.md"]; !strings.Contains(skill, "`TodoWrite`") ||
		strings.Contains(skill, "{") || !strings.Contains(agent, "\ntools: Read, Grep, Glob, Bash\n---\nRead it.") {
		t.Errorf("the skill and the agent do not use this host's names:\n%s\n%s", skill, agent)
	}
}

func TestDSHPassesItsHomeToTheServer(t *testing.T) {
	dir := home(t, files{})
	run(t, Options{Host: DSH})
	want := "DSH_HOME: " + string(encode(filepath.Join(dir, ".dsh")))
	if patch := contents(t, dir, false)[".dsh/cordis.patch.yml"]; !strings.Contains(patch, want) {
		t.Errorf("no %s in\n%s", want, patch)
	}
}

func TestAFileThatCannotBeMergedStopsEverything(t *testing.T) {
	for _, tc := range []struct {
		host       Host
		file, text string
	}{
		{Claude, ".claude.json", "{oops"},
		{Claude, ".claude.json", `{"mcpServers":{"drill":{"command":"apache-drill"}}}`},
		{Claude, ".claude/settings.json", `{"hooks":{"Stop":"x"}}`},
		{DSH, ".dsh/cordis.patch.yml", "a: b\n"},
		{DSH, ".dsh/cordis.patch.yml", "[{id: a}]\n"},
	} {
		before := files{tc.file: tc.text}
		dir := home(t, before)
		if _, err := Run(Options{Host: tc.host, Program: "drill-tui"}); err == nil || !strings.Contains(err.Error(), tc.file) {
			t.Errorf("%s: got %v", tc.text, err)
		}
		if diff := cmp.Diff(before, contents(t, dir, true)); diff != "" {
			t.Errorf("%s: files changed:\n%s", tc.text, diff)
		}
	}
}
