package paste

import (
	"encoding/json"
	"slices"
	"strings"

	"github.com/drill-tui/drill-tui/internal/lazyre"
)

// embedded returns the lines that were packed into this one, and the stream they belong to.
func embedded(text string) (inner, stream string, ok bool) {
	switch {
	case strings.HasPrefix(text, `{"`) || strings.HasPrefix(text, `{ "`) || strings.HasPrefix(text, `[{"`):
		return logRecord(text)
	case strings.Contains(text, "#012"): // syslog writes control characters in octal
		return strings.NewReplacer("#012", "\n", "#011", "\t", "#015", "").Replace(text), "", true
	case hasEscapedStack(text):
		return escapedStack(text), "", true
	}
	inner, ok = flattenedStack(text)
	return inner, "", ok
}

// What the keys of a log record hold, lower-cased.
var (
	messageKeys = []string{"log", "output", "msg", "message", "textpayload", "line", "event", "body", "caller", "source"}
	failureKeys = []string{"panic", "error", "err", "exception", "error.message"}
)

// logRecord reads a JSON log line. What failed is put last before the stack, where a toolchain would print it.
func logRecord(text string) (inner, stream string, ok bool) {
	var heading, messages, failures, stacks []string
	for _, f := range fields(text) {
		switch key := strings.ToLower(f.key); {
		case (f.key == "Package" || f.key == "ImportPath") && len(f.value) < maxPrefix: // go test -json; the go command's own heading for a package
			stream = f.value
			heading = []string{"# " + f.value}
		case strings.ContainsAny(strings.TrimSpace(f.value), "\n\r"):
			stacks = append(stacks, f.value)
		case slices.Contains(failureKeys, key):
			failures = append(failures, f.value)
		case slices.Contains(messageKeys, key):
			messages = append(messages, f.value)
		}
	}
	lines := slices.Concat(messages, failures, stacks)
	if len(lines) == 0 {
		return strings.Join(heading, ""), stream, heading != nil
	}
	return strings.Join(lines, "\n"), stream, true
}

// A field is a quoted string and the key before it.
type field struct {
	key, value string
	start      int
}

// fields scans for strings instead of decoding, because a pasted record is often cut short, or is logfmt.
func fields(text string) []field {
	var found []field
	key := ""
	keyEnd := 0
	for at := 0; at < len(text); at++ {
		if text[at] != '"' {
			continue
		}
		start := at
		for at++; at < len(text) && text[at] != '"'; at++ {
			if text[at] == '\\' {
				at++
			}
		}
		at = min(at, len(text))
		body := text[start+1 : at]
		if strings.HasPrefix(strings.TrimLeft(text[min(at+1, len(text)):], " "), ":") {
			key = body
			keyEnd = at + 1
			continue
		}
		if strings.TrimSpace(text[keyEnd:start]) != ":" {
			key = ""
		}
		found = append(found, field{key, unescape(body), start})
		keyEnd = start
	}
	return found
}

var escapes = map[byte]string{'n': "\n", 'r': "\n", 't': "\t", '"': `"`, '\'': "'", '\\': `\`, '/': "/"}

func unescape(body string) string {
	if !strings.Contains(body, `\`) {
		return body
	}
	var value string
	if json.Unmarshal([]byte(`"`+body+`"`), &value) == nil {
		return value
	}
	var out strings.Builder
	for i := 0; i < len(body); i++ {
		if body[i] == '\\' && i+1 < len(body) && escapes[body[i+1]] != "" {
			i++
			out.WriteString(escapes[body[i]])
		} else {
			out.WriteByte(body[i])
		}
	}
	return out.String()
}

// escapedFrame is an escaped line break next to a frame. A bare \n proves nothing: C:\notes has one.
var escapedFrame = lazyre.New(`\\n(?:\\t|\s)*(?:at \S|File \\*"|from \S+:\d|\d+: \S|#\d+ )|\\n(?:\\t|\s)+\S.*\.go:\d|\.rs:\d+:\d+:\\n`)

func hasEscapedStack(text string) bool {
	// A debugger's frame may quote anything among its arguments.
	return strings.Contains(text, `\n`) && text[0] != '#' && escapedFrame().MatchString(text)
}

// escapedStack opens a stack that sits in a longer line: after a log prefix, in logfmt, or in a printed string.
func escapedStack(text string) string {
	all := fields(text)
	first := slices.IndexFunc(all, func(f field) bool { return strings.Contains(f.value, "\n") })
	if first < 0 || strings.Contains(text[:all[first].start], `\n`) {
		return unescape(text)
	}
	if record := strings.Index(text, `{"`); record >= 0 && record < all[first].start {
		return text[:record] + "\n" + text[record:]
	}
	lines := []string{text[:all[first].start]}
	for _, f := range all[first:] {
		lines = append(lines, f.value)
	}
	return strings.Join(lines, "\n")
}

var inlineFrame = lazyre.New(`(?:^|\s)(at (?:async |new )?[^\s(]+ ?\([^()]*:\d+\)|Caused by: |File "[^"]+", line \d)`)

// flattenedStack splits a stack whose line breaks became spaces.
func flattenedStack(text string) (string, bool) {
	if strings.Count(text, "at ") < 2 && strings.Count(text, `File "`) < 2 {
		return "", false
	}
	frames := inlineFrame().FindAllStringSubmatchIndex(text, -1)
	if len(frames) < 2 {
		return "", false
	}
	var lines []string
	from := 0
	for _, m := range frames {
		lines = append(lines, text[from:m[2]])
		from = m[2]
		if text[m[3]-1] == ')' {
			lines = append(lines, text[from:m[3]])
			from = m[3]
		}
	}
	return strings.Join(append(lines, text[from:]), "\n"), true
}
