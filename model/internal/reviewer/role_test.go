package reviewer

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"golang.org/x/text/encoding/unicode"
)

func folderWith(t *testing.T, id, content string) string {
	t.Helper()
	dir := t.TempDir()
	if err := os.WriteFile(filepath.Join(dir, id+".md"), []byte(content), 0o644); err != nil {
		t.Fatal(err)
	}
	return dir
}

func TestRolesAreFoundInOrder(t *testing.T) {
	project := folderWith(t, DefaultRole, "Ours.")
	user := folderWith(t, DefaultRole, "Mine.")
	for want, in := range map[Source]Library{Project: {Project: project, User: user}, User: {Project: t.TempDir(), User: user}, Bundled: {}} {
		if role, err := in.Find(DefaultRole); err != nil || role.Source != want {
			t.Errorf("got %s, %v; want %s", role.Source, err, want)
		}
	}
}

func TestTheBundledRole(t *testing.T) {
	role, err := (Library{}).Find(DefaultRole)
	if err != nil || len(role.Checklist) != 10 || len(role.Warnings) != 0 || role.MaxToolCalls != 80 {
		t.Errorf("got %+v, %v", role, err)
	}
}

func TestUnusableRolesAreErrors(t *testing.T) {
	for _, tc := range []struct{ id, content, want string }{
		{"strct", "x", "choose from drill-auditor, strict"},
		{"../strict", "x", "not a role id"},
		{"strict", "---\ntools: [read]\nRead it.", "never ends"},
		{"strict", "---\ntools: [read]\n---\n", "no instructions"},
	} {
		if _, err := (Library{User: folderWith(t, "strict", tc.content)}).Find(tc.id); err == nil || !strings.Contains(err.Error(), tc.want) {
			t.Errorf("%s: got %v, want %q", tc.id, err, tc.want)
		}
	}
}

func TestARoleReadsTheSameHoweverItWasSaved(t *testing.T) {
	const persona = "Sé strict.\n\n- not this\n\n## Checklist\n\n- [ ] Locks are\n  released.\n* Logs are quiet.\n\n## Tone\n\n- nor this"
	const file = "---\n# ours\ndescription: reads: closely\ntools:\n  - read\n  - \"grep\"\ntoolFilter: {deny: [bash, write]}\nmaxToolCalls: 5 \nmodel: 'small'\ntols: [*]\n---\n" + persona + "\n"
	utf16, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(file)
	for name, content := range map[string]string{"plain": file, "CRLF and BOM": "\ufeff" + strings.ReplaceAll(file, "\n", "\r\n"), "UTF-16": utf16} {
		dir := folderWith(t, "strict", content)
		got, err := (Library{Project: dir}).Find("strict")
		want := Role{
			ID: "strict", Source: Project, Persona: persona, Checklist: []string{"Locks are released.", "Logs are quiet."},
			Tools: []string{"read", "grep"}, DeniedTools: []string{"bash", "write"}, MaxToolCalls: 5, Model: "small",
			Warnings: []string{filepath.Join(dir, "strict.md") + `:10: unknown key "tols" is ignored`},
		}
		if delta := cmp.Diff(want, got); err != nil || delta != "" {
			t.Errorf("%s: %v %s", name, err, delta)
		}
	}
}

func TestLooseValues(t *testing.T) {
	role, err := (Library{MaxToolCalls: 40, User: folderWith(t, "r", "\n--- \ntools: [*]\nmaxToolCalls: many\n---\nRead.")}).Find("r")
	if err != nil || !cmp.Equal(role.Tools, []string{"*"}) || role.MaxToolCalls != 40 || len(role.Warnings) != 1 {
		t.Errorf("got %+v, %v", role, err)
	}
}

func TestASettingWithNoEffectIsWarnedOf(t *testing.T) {
	for settings, want := range map[string]string{
		"toolFilter: {alow: [read]}":                 `:2: unknown key "alow" of toolFilter`,
		"tools: [read]\ntoolFilter: {allow: [grep]}": ":3: toolFilter's allow is ignored",
		"toolFilter: {allow: [grep]}\ntools: [read]": ":3: tools replaces the earlier list of grep",
		"model: a\nmodel: b":                         ":2: model is set again on line 3",
		"provider: other":                            ":2: provider has an effect only in DSH",
	} {
		role, err := (Library{User: folderWith(t, "r", "---\n"+settings+"\n---\nRead.")}).Find("r")
		if err != nil || len(role.Warnings) != 1 || !strings.Contains(role.Warnings[0], want) {
			t.Errorf("%q: got %q, %v; want %q", settings, role.Warnings, err, want)
		}
	}
}
