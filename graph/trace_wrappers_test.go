package graph

import (
	"encoding/binary"
	"encoding/json"
	"fmt"
	"html"
	"strconv"
	"strings"
	"unicode/utf16"

	"github.com/drill-tui/drill-tui/internal/lazyre"
)

// A wrapper is something that happens to a failure between the program and the paste.
type wrapper struct {
	name string
	wrap func(string) string
	last bool // nothing is done to the text after it
}

func eachLine(change func(i int, line string) string) func(string) string {
	return func(text string) string {
		lines := strings.Split(strings.TrimSuffix(text, "\n"), "\n")
		for i, line := range lines {
			lines[i] = change(i, line)
		}
		return strings.Join(lines, "\n") + "\n"
	}
}

// prefixed puts the line's number in place of a %d.
func prefixed(format string) func(string) string {
	return eachLine(func(i int, line string) string { return strings.ReplaceAll(format, "%d", strconv.Itoa(100+i)) + line })
}

func replaced(old, with string) func(string) string {
	return func(text string) string { return strings.ReplaceAll(text, old, with) }
}

func quoted(text string) string {
	encoded, _ := json.Marshal(text) // a string always encodes
	return string(encoded)
}

func asUTF16(text string) string {
	data := []byte{0xff, 0xfe}
	for _, unit := range utf16.Encode([]rune(text)) {
		data = binary.LittleEndian.AppendUint16(data, unit)
	}
	return string(data)
}

var checkout = lazyre.New(`(file://)?/home/dev/src/\w+(/[\w./%-]+)`)

// movedTo changes where the program was built. JSON is left alone, because a backslash would need escaping there.
func movedTo(dir, separator string) func(string) string {
	return func(text string) string {
		if strings.HasPrefix(text, "{") {
			return text
		}
		return checkout().ReplaceAllStringFunc(text, func(path string) string {
			m := checkout().FindStringSubmatch(path)
			if m[1] != "" {
				return "file:///" + strings.NewReplacer(`\`, "/", " ", "%20").Replace(strings.TrimPrefix(dir, "/")) + m[2]
			}
			return dir + strings.ReplaceAll(m[2], "/", separator)
		})
	}
}

// A move comes before any wrapper.
var moves = []wrapper{
	{name: "container", wrap: movedTo("/usr/src/app", "/")},
	{name: "image root", wrap: movedTo("/src", "/")},
	{name: "GOPATH", wrap: movedTo("/go/src/example.com/shop", "/")},
	{name: "macOS", wrap: movedTo("/Users/dev/My Projects/lib", "/")},
	{name: "Windows", wrap: movedTo(`D:\a\Dev User\new tests`, `\`)},
}

var wrappers = []wrapper{
	{name: "fence", wrap: func(s string) string { return "It fails:\n\n```text\n" + s + "\n```\nAny idea?\n" }},
	{name: "tight fence", wrap: func(s string) string { return "```" + strings.TrimSpace(s) + "```" }},
	{name: "backticks", wrap: eachLine(func(_ int, line string) string { return "`" + strings.TrimSuffix(line, "\r") + "`" })},
	{name: "quote", wrap: prefixed("> ")},
	{name: "indent", wrap: prefixed("    ")},
	{name: "actions", wrap: prefixed("2025-02-11T14:07:31.1204%dZ ")},
	{name: "gh run view", wrap: prefixed("test (ubuntu)\tRun tests\t2025-02-11T14:07:31.1204%dZ ")},
	{name: "gitlab", wrap: prefixed("2025-02-11T14:07:31.120%dZ 01E ")},
	{name: "jenkins", wrap: prefixed("[2025-02-11T14:07:31.%dZ] ")},
	{name: "journald", wrap: prefixed("Mar  4 12:30:45 app01 shop[2214]: ")},
	{name: "kubectl", wrap: prefixed("[pod/shop-6d5f8c7b9-x2k4q/api] ")},
	{name: "container runtime", wrap: prefixed("2025-03-18T06:12:09.418%dZ stderr F ")},
	{name: "docker build", wrap: prefixed("#12 3.%d ")},
	{name: "compose, interleaved", wrap: eachLine(func(i int, line string) string {
		return fmt.Sprintf("db-1   | checkpoint %d complete\nweb-1  | %s", i, line)
	})},
	{name: "colour", wrap: eachLine(func(_ int, line string) string { return "\x1b[31m" + strings.TrimSuffix(line, "\r") + "\x1b[0m" })},
	{name: "crlf", wrap: replaced("\n", "\r\n")},
	{name: "tabs to spaces", wrap: replaced("\t", "    ")},
	{name: "unindented", wrap: eachLine(func(_ int, line string) string { return strings.TrimLeft(line, " \t") })},
	{name: "double spaced", wrap: replaced("\n", "\n\n")},
	{name: "json field", wrap: func(s string) string { return `{"level":"error","stack":` + quoted(s+"\n.") + "}\n" }},
	{name: "docker json", wrap: eachLine(func(_ int, line string) string { return `{"log":` + quoted(line+"\n") + `,"stream":"stderr"}` })},
	{name: "html", wrap: func(s string) string { return strings.ReplaceAll(html.EscapeString(s), "&#34;", "&quot;") }, last: true},
	{name: "tmux", wrap: replaced("\n", "\r"), last: true},
	{name: "bom", wrap: func(s string) string { return "\ufeff" + s }, last: true},
	{name: "utf-16", wrap: asUTF16, last: true},
}
