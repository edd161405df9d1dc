package reviewer

import (
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/drill-tui/drill-tui/internal/lazyre"
)

// Answer is a reviewer's conclusion.
type Answer struct {
	Pass       bool
	Blockers   []string
	Unverified []string
	Summary    string
	// Resolved has the numbers of earlier blockers that the reviewer says are resolved.
	Resolved []int
}

// maxEnvelopes is how deep an answer may lie in other JSON.
const maxEnvelopes = 12

var (
	objectStart = lazyre.New(`\{\s*"`)
	answerStart = lazyre.New(`^\{\s*"(?:verdict|blockers|unverified)"\s*:`)

	errNoAnswer = errors.New("printed no JSON object with verdict, blockers, unverified and summary")
)

// ExtractAnswer finds the last answer in a reviewer's output: bare, fenced, or
// inside the reviewer's own JSON. If that one is unusable, an earlier one is
// not used instead. An error completes the phrase "The reviewer …".
func ExtractAnswer(output string) (Answer, error) {
	s := search{err: errNoAnswer, rereadBudget: 4*len(output) + 1<<20}
	s.text(output, 0)
	return s.answer, s.err
}

type search struct {
	answer       Answer
	err          error
	rereadBudget int // bytes that may still be read twice; keeps unclosed nesting from taking quadratic time
}

func (s *search) text(text string, depth int) {
	for {
		start := objectStart().FindStringIndex(text)
		if start == nil {
			return
		}
		text = text[start[0]:]
		var object json.RawMessage
		reader := strings.NewReader(text)
		if json.NewDecoder(reader).Decode(&object) == nil {
			s.value(object, depth)
			text = text[len(object):]
			continue
		}
		if answerStart().MatchString(text) {
			s.answer, s.err = Answer{}, errors.New("gave an answer that is not valid JSON")
		}
		read := len(text) - reader.Len()
		s.rereadBudget -= read
		if s.rereadBudget > 0 {
			read = 1
		}
		text = text[read:]
	}
}

// value visits what a valid JSON value holds, in the order it was printed.
func (s *search) value(raw json.RawMessage, depth int) {
	if depth > maxEnvelopes || !strings.Contains(string(raw), "verdict") {
		return
	}
	var text string
	if json.Unmarshal(raw, &text) == nil {
		s.text(text, depth+1)
		return
	}
	var object fields
	if json.Unmarshal(raw, &object) == nil && (s.take(object) || object.isToolOutput()) {
		return
	}
	decoder := json.NewDecoder(strings.NewReader(string(raw)))
	_, err := decoder.Token()
	for err == nil && decoder.More() {
		if object != nil {
			_, _ = decoder.Token() // the key
		}
		var member json.RawMessage
		err = decoder.Decode(&member)
		if err == nil {
			s.value(member, depth+1)
		}
	}
}

// take reports whether the object was meant as an answer. An incomplete answer is
// never a pass, but an incomplete FAIL still cancels an earlier answer.
func (s *search) take(object fields) bool {
	verdict := object.text("verdict")
	missing := slices.DeleteFunc([]string{"verdict", "blockers", "unverified", "summary"}, func(key string) bool { return object[key] != nil })
	switch {
	case len(missing) == 0:
		s.answer, s.err = object.answer()
	case verdict == "FAIL" || verdict == "PASS" && s.err != nil:
		s.answer, s.err = Answer{}, fmt.Errorf("gave an answer without %s", strings.Join(missing, " or "))
	default:
		return false
	}
	return true
}

type fields map[string]json.RawMessage

// text returns a string field, or nothing for any other type.
func (f fields) text(key string) (value string) {
	_ = json.Unmarshal(f[key], &value)
	return value
}

// isToolOutput recognises the events in which an agent relays what it read. A
// verdict in a file that it opened is not its own.
func (f fields) isToolOutput() bool {
	return slices.Contains([]string{"user", "tool_result", "command_execution"}, f.text("type"))
}

func (f fields) answer() (Answer, error) {
	verdict := f.text("verdict")
	if verdict != "PASS" && verdict != "FAIL" {
		return Answer{}, fmt.Errorf("gave the verdict %.40s, which is neither PASS nor FAIL", f["verdict"])
	}
	blockers, blockersOK := f.list("blockers")
	unverified, unverifiedOK := f.list("unverified")
	if !blockersOK || !unverifiedOK {
		return Answer{}, errors.New("gave an answer whose blockers or unverified is not a list")
	}
	answer := Answer{Pass: verdict == "PASS", Blockers: blockers, Unverified: unverified, Summary: strings.TrimSpace(f.text("summary"))}
	_ = json.Unmarshal(f["resolved"], &answer.Resolved) // the key is optional, and anything but a number resolves nothing
	return answer, nil
}

// list keeps an item that is not a string as its JSON, so that a blocker in an unexpected form is not lost.
func (f fields) list(key string) (items []string, ok bool) {
	var members []json.RawMessage
	if json.Unmarshal(f[key], &members) != nil {
		return nil, false
	}
	for _, member := range members {
		text := string(member)
		_ = json.Unmarshal(member, &text)
		text = oneLine(text)
		if text != "" {
			items = append(items, text)
		}
	}
	return items, true
}
