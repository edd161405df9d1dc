// Package reviewer holds what a second reader of a fix needs and leaves behind:
// the role, the prompt, the answer and the artifact that keeps it.
package reviewer

import (
	_ "embed"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"github.com/drill-tui/drill-tui/internal/distinct"
	"github.com/drill-tui/drill-tui/internal/lazyre"
	"github.com/drill-tui/drill-tui/internal/textfile"
)

// DefaultRole is the id of the bundled role.
const DefaultRole = "drill-auditor"

// BundledRole is the file of the default role.
//
//go:embed drill-auditor.md
var BundledRole string

// Source says where a role was found.
type Source string

// The places a role may come from, in the order they are tried.
const (
	Project Source = "project"
	User    Source = "user"
	Bundled Source = "bundled"
)

// Role is who a reviewer is asked to be, read from one of dsh-drill's role files.
type Role struct {
	ID           string   `json:"id"`
	Source       Source   `json:"source"`
	Persona      string   `json:"-"`
	Checklist    []string `json:"checklist"`
	Tools        []string `json:"tools"`        // the allow list; "*", or an empty list, is every tool
	DeniedTools  []string `json:"deniedTools"`  // taken away from Tools
	MaxToolCalls int      `json:"maxToolCalls"` // 0 is unlimited
	Model        string   `json:"model,omitempty"`
	Warnings     []string `json:"warnings"` // unknown keys and unusable values, each with its file and line
}

// Library is where role files are kept.
type Library struct {
	Project, User string // folders; either may be empty
	MaxToolCalls  int    // for a role that sets none
}

var roleID = lazyre.New(`^[\pL\pN][\pL\pN._-]*$`)

// Find returns the first role of that id: the project's, the user's, then the bundled one.
func (l Library) Find(id string) (Role, error) {
	if !roleID().MatchString(id) {
		return Role{}, fmt.Errorf("%q is not a role id; give the name of a role file without its folder and .md", id)
	}
	known := []string{DefaultRole}
	for _, place := range []struct {
		source Source
		dir    string
	}{{Project, l.Project}, {User, l.User}} {
		if place.dir == "" {
			continue
		}
		path := filepath.Join(place.dir, id+".md")
		content, err := os.ReadFile(path)
		if err == nil {
			return parseRole(Role{ID: id, Source: place.source, MaxToolCalls: l.MaxToolCalls}, path, textfile.Decode(content))
		}
		if !errors.Is(err, fs.ErrNotExist) {
			return Role{}, fmt.Errorf("read the role: %w", err)
		}
		others, _ := fs.Glob(os.DirFS(place.dir), "*.md") // only to make the error below more helpful
		for _, name := range others {
			known = append(known, strings.TrimSuffix(name, ".md"))
		}
	}
	if id == DefaultRole {
		return parseRole(Role{ID: id, Source: Bundled}, id+".md", BundledRole)
	}
	return Role{}, fmt.Errorf("there is no role %q; choose from %s, or write .dsh/roles/%s.md", id, strings.Join(distinct.Sorted(known), ", "), id)
}

func parseRole(role Role, path, text string) (Role, error) {
	role.Tools = []string{}
	role.DeniedTools = []string{}
	role.Warnings = []string{}
	settings, persona, closed := splitFrontMatter(strings.ReplaceAll(text, "\u00a0", " ")) // as copied from a web page
	if !closed {
		return Role{}, fmt.Errorf("%s: the front matter never ends; close it with a line of ---", path)
	}
	role.Persona = strings.TrimSpace(persona)
	if role.Persona == "" {
		return Role{}, fmt.Errorf("%s has no instructions for the reviewer; write them below the front matter", path)
	}
	lineOfKey := map[string]int{}
	for _, s := range settings {
		if earlier, repeated := lineOfKey[s.key]; repeated && (s.key == "model" || s.key == "maxToolCalls") {
			role.Warnings = append(role.Warnings, fmt.Sprintf("%s:%d: %s is set again on line %d; keep one", path, earlier, s.key, s.line))
		}
		lineOfKey[s.key] = s.line
		if err := s.applyTo(&role); err != nil {
			role.Warnings = append(role.Warnings, fmt.Sprintf("%s:%d: %v", path, s.line, err))
		}
	}
	role.Checklist = checklist(role.Persona)
	return role, nil
}

var (
	checklistHeading = lazyre.New(`(?im)^ *#+ .*check\s?list.*$`)
	listItem         = lazyre.New(`(?m)^ ?(?:[-*+]|\d+[.)]) +(?:\[.\] +)?(.+(?:\n[ \t]{2,}\S.*)*)`)
)

// checklist returns the items under a "Checklist" heading or, where a role has
// none, all of its list items.
func checklist(persona string) []string {
	if heading := checklistHeading().FindStringIndex(persona); heading != nil {
		if section, _, _ := strings.Cut(persona[heading[1]:], "\n#"); listItem().MatchString(section) {
			persona = section
		}
	}
	return listItems(persona)
}

func listItems(markdown string) []string {
	items := []string{}
	for _, item := range listItem().FindAllStringSubmatch(markdown, -1) {
		items = append(items, oneLine(item[1]))
	}
	return items
}

func oneLine(text string) string { return strings.Join(strings.Fields(text), " ") }
