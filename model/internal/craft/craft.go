// Package craft gives advice on the parts of a code review: a pull request's
// description, a review comment and the shape of a diff. Its rule ids, levels,
// scores and JSON keys are those of dsh-drill's PR-craft.
package craft

import (
	"encoding/json"
	"strings"
)

// Level is how much an issue matters.
type Level string

// The levels, from most to least serious.
const (
	Blocker Level = "blocker"
	Warn    Level = "warn"
	Nit     Level = "nit"
	Info    Level = "info"
)

// Issue is one rule that fired.
type Issue struct {
	Level   Level  `json:"level"`
	Rule    string `json:"rule"`
	Message string `json:"msg"`
}

// Issues are findings in the order of their rules.
type Issues []Issue

// At returns the issues of one level.
func (issues Issues) At(level Level) Issues {
	var found Issues
	for _, issue := range issues {
		if issue.Level == level {
			found = append(found, issue)
		}
	}
	return found
}

func (issues *Issues) addIf(fires bool, level Level, rule, message string) {
	if fires {
		*issues = append(*issues, Issue{level, rule, message})
	}
}

type praise []string

func (p *praise) addIf(earned bool, message string) {
	if earned {
		*p = append(*p, message)
	}
}

// Unwrap returns the text to lint: the "text" or "message" of a JSON object,
// which is how the plugin sends it, or else the input itself.
func Unwrap(input string) string {
	var envelope struct{ Text, Message *string }
	switch err := json.Unmarshal([]byte(input), &envelope); {
	case err == nil && envelope.Text != nil:
		return *envelope.Text
	case err == nil && envelope.Message != nil:
		return *envelope.Message
	}
	return input
}

func tidy(text string) string {
	return strings.TrimSpace(strings.ReplaceAll(text, "\r\n", "\n"))
}
