// Package advice says what to do next, as data. The command line words it as a command, an agent gets the name of a
// tool, and the cockpit offers a key.
package advice

import (
	"errors"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/drill-tui/drill-tui/internal/phrase"
)

// Next is one thing to do.
type Next struct {
	// Action is "" for something that drill-tui cannot do for the user, such as editing a file.
	Action Action   `json:"action,omitempty"`
	Args   []string `json:"args,omitempty"`
	// Why is a clause in lower case that "with COMMAND" can follow, such as "run it again".
	Why string `json:"why"`
}

// Do returns the step that carries out an action.
func Do(action Action, why string, args ...string) Next {
	return Next{Action: action, Args: args, Why: why}
}

// ByHand returns a step that only the user can take.
func ByHand(why string) Next { return Next{Why: why} }

// Advice is what is wrong and the ways to go on.
type Advice struct {
	// Problem and Remark are whole sentences, and may quote the user's text. They are never reworded.
	Problem string `json:"problem,omitempty"`
	// Steps are alternatives, the best first.
	Steps  []Next `json:"steps,omitempty"`
	Remark string `json:"remark,omitempty"`
}

// Say returns a problem with its alternative steps.
func Say(problem string, steps ...Next) Advice { return Advice{Problem: problem, Steps: steps} }

// Reader is who advice is worded for.
type Reader int

// The readers of worded advice.
const (
	CommandLine Reader = iota
	Agent
)

// String words the advice for the command line.
func (a Advice) String() string { return Word(a, CommandLine) }

// ForAgent words the advice with the names of tools.
func (a Advice) ForAgent() string { return Word(a, Agent) }

// Word returns the advice as sentences.
func Word(a Advice, reader Reader) string { return sentences(a, reader.wordSteps) }

func sentences(a Advice, wordSteps func([]Next) string) string {
	steps := wordSteps(a.Steps)
	if steps != "" {
		first, size := utf8.DecodeRuneInString(steps)
		steps = string(unicode.ToUpper(first)) + steps[size:] + "."
	}
	return phrase.Join(" ", a.Problem, steps, a.Remark)
}

// Strings words each piece of advice for the command line. The list is never nil.
func Strings(list []Advice) []string {
	texts := make([]string, len(list))
	for i, each := range list {
		texts[i] = each.String()
	}
	return texts
}

func (reader Reader) wordSteps(steps []Next) string { return joinSteps(steps, reader.wordStep) }

func joinSteps(steps []Next, wordStep func(Next) string) string {
	clauses := make([]string, len(steps))
	for i, step := range steps {
		clauses[i] = wordStep(step)
	}
	return strings.Join(clauses, ", or ")
}

// stepError is an error that knows its next step.
type stepError struct {
	cause error
	steps []Next
}

// Error adds the next step to an error, whose own text says only what is wrong.
func Error(cause error, steps ...Next) error { return &stepError{cause, steps} }

func (e *stepError) Error() string { return e.wordWith(CommandLine.wordSteps) }

func (e *stepError) Unwrap() error { return e.cause }

func (e *stepError) wordWith(wordSteps func([]Next) string) string {
	return e.cause.Error() + "; " + wordSteps(e.steps)
}

// WordError returns an error's message, with its next step worded for the reader.
func WordError(err error, reader Reader) string { return rewordError(err, reader.wordSteps) }

func rewordError(err error, wordSteps func([]Next) string) string {
	advised, found := errors.AsType[*stepError](err)
	if !found {
		return err.Error()
	}
	// Other errors may have wrapped it in words of their own.
	return strings.Replace(err.Error(), advised.Error(), advised.wordWith(wordSteps), 1)
}
