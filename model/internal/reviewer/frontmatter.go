package reviewer

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"go.yaml.in/yaml/v3"
)

// setting is one top-level key of a role's front matter. Each is decoded apart,
// because the plugin accepts lines that YAML does not, like "description: a: b".
type setting struct {
	line       int
	key, value string
}

func splitFrontMatter(text string) (settings []setting, rest string, closed bool) {
	lines := strings.Split(text, "\n")
	start := 0
	for start < len(lines)-1 && strings.TrimSpace(lines[start]) == "" {
		start++
	}
	if strings.TrimSpace(lines[start]) != "---" {
		return nil, text, true
	}
	for i := start + 1; i < len(lines); i++ {
		line := strings.TrimSpace(lines[i])
		nested := strings.HasPrefix(lines[i], "  ") || strings.HasPrefix(lines[i], "\t") || strings.HasPrefix(line, "- ")
		switch {
		case strings.HasPrefix(line, "---"):
			return settings, strings.Join(lines[i+1:], "\n"), true
		case line == "" || line[0] == '#':
		case nested && len(settings) > 0:
			settings[len(settings)-1].value += "\n" + strings.ReplaceAll(lines[i], "\t", "  ")
		default:
			key, value, _ := strings.Cut(line, ":")
			settings = append(settings, setting{line: i + 1, key: strings.TrimSpace(key), value: value})
		}
	}
	return nil, "", false
}

// applyTo changes the role. An error says which part of the setting has no effect.
func (s setting) applyTo(role *Role) error {
	switch s.key {
	case "tools":
		replaced := role.Tools
		role.Tools = s.names()
		if len(replaced) > 0 {
			return fmt.Errorf("tools replaces the earlier list of %s; keep one list", strings.Join(replaced, ", "))
		}
	case "toolFilter":
		return s.applyFilterTo(role)
	case "maxToolCalls":
		calls, err := strconv.Atoi(s.scalar())
		if err != nil || calls < 0 {
			return fmt.Errorf("maxToolCalls is not a whole number from 0 up; using %d", role.MaxToolCalls)
		}
		role.MaxToolCalls = calls
	case "model":
		role.Model = s.scalar()
	case "name", "displayName", "description", "whenToUse": // these only describe the role
	case "reasoningEffort", "maxToolCallsScope", "onToolCallBudget", "graceToolCalls": // dsh-drill accepts and ignores these too
	case "provider":
		return errors.New("provider has an effect only in DSH; set review.command instead")
	default:
		return fmt.Errorf("unknown key %q is ignored", s.key)
	}
	return nil
}

func (s setting) applyFilterTo(role *Role) error {
	var filter map[string][]string
	if yaml.Unmarshal([]byte(s.value), &filter) != nil {
		return errors.New("toolFilter is ignored; write it as {allow: [a, b], deny: [c]}")
	}
	var ignored []string
	for _, key := range slices.Sorted(maps.Keys(filter)) {
		switch {
		case key == "deny":
			role.DeniedTools = append(role.DeniedTools, filter[key]...)
		case key != "allow":
			ignored = append(ignored, fmt.Sprintf("unknown key %q of toolFilter is ignored", key))
		case len(role.Tools) > 0:
			ignored = append(ignored, "toolFilter's allow is ignored because the role already lists its tools")
		default:
			role.Tools = append(role.Tools, filter[key]...)
		}
	}
	if len(ignored) > 0 {
		return errors.New(strings.Join(ignored, ", and "))
	}
	return nil
}

func (s setting) scalar() string {
	var value string
	if yaml.Unmarshal([]byte(s.value), &value) != nil {
		value = s.value
	}
	return strings.TrimSpace(value)
}

// names reads a list, which people also write as "a, b" and "[*]".
func (s setting) names() []string {
	names := []string{}
	if yaml.Unmarshal([]byte(s.value), &names) != nil {
		for _, name := range strings.FieldsFunc(s.value, func(r rune) bool { return strings.ContainsRune("[], \t\n\"'", r) }) {
			if name != "-" {
				names = append(names, name)
			}
		}
	}
	return append([]string{}, names...)
}
