// Package document writes what a drill hands to other people, the pull request
// body and the report, as GitHub-flavoured Markdown. It does no I/O. Text from
// outside stays text: it cannot end a table or a fence, add HTML or mention anyone.
package document

import (
	"strings"

	"github.com/drill-tui/drill-tui/internal/lazyre"
	"github.com/drill-tui/drill-tui/internal/phrase"
	"github.com/drill-tui/drill-tui/internal/termtext"
)

var (
	backticks = lazyre.New("`+")
	// Words that GitHub acts on whatever the escaping, except inside a code span.
	mention   = lazyre.New(`(?:^|[^\pL\pN])@[\pL\pN]`)
	link      = lazyre.New(`(?i)#\d|\bGH-\d|://|\bwww\.|\S@\S`)
	bareURL   = lazyre.New(`^\(?https?://[\w./#?=&%~:+,-]+\)?[.,]?$`)
	markup    = lazyre.New("[\\\\`*<~$]|\\][(\\[:]+|&#?\\w+;|[\\pL\\pN]?_+[\\pL\\pN]?")
	blockMark = lazyre.New(`^(?:[-+#>=|:[]|\d+[.)](?: |$))`)
	titleTag  = lazyre.New(`^\[[\w./-]{2,}\] `)
)

// Fence returns text as a code block that nothing in it can close.
func Fence(language, text string) string {
	fence := strings.Repeat("`", max(3, longestBacktickRun(text)+1))
	return fence + language + "\n" + strings.TrimRight(text, "\n") + "\n" + fence
}

func longestBacktickRun(text string) (longest int) {
	for _, run := range backticks().FindAllString(text, -1) {
		longest = max(longest, len(run))
	}
	return longest
}

// codeSpan takes one line.
func codeSpan(line string) string {
	if strings.TrimSpace(line) == "" {
		return ""
	}
	ticks := strings.Repeat("`", longestBacktickRun(line)+1)
	if len(ticks) > 1 {
		line = " " + line + " "
	}
	return ticks + line + ticks
}

// escape makes one line inert, keeping its `code`. Only the author's own words
// keep their links: "fixes #1" from anyone else would close an issue.
func escape(line string, keepLinks bool) string {
	parts := []string{line}
	if longestBacktickRun(line) == 1 && strings.Count(line, "`")%2 == 0 {
		parts = strings.Split(line, "`")
	}
	var out strings.Builder
	for i, part := range parts {
		if i%2 == 1 {
			part = codeSpan(part)
		} else {
			part = escapeWords(part, keepLinks)
		}
		if strings.HasPrefix(part, "`") && strings.HasSuffix(out.String(), "`") {
			out.WriteByte(' ') // touching spans would read as one longer delimiter
		}
		out.WriteString(part)
	}
	if titleTag().MatchString(line) {
		return out.String()
	}
	return blockMark().ReplaceAllStringFunc(out.String(), func(mark string) string {
		digits := len(mark) - len(strings.TrimLeft(mark, "0123456789"))
		return mark[:digits] + `\` + mark[digits:]
	})
}

func escapeWords(text string, keepLinks bool) string {
	words := strings.Split(text, " ")
	for i, word := range words {
		switch {
		case keepLinks && bareURL().MatchString(word):
		case mention().MatchString(word), !keepLinks && link().MatchString(word):
			core := strings.TrimRight(word, ".,;:")
			words[i] = codeSpan(core) + word[len(core):]
		default:
			words[i] = markup().ReplaceAllStringFunc(word, escapeMarkup)
		}
	}
	return strings.Join(words, " ")
}

func escapeMarkup(mark string) string {
	switch {
	case mark == "<":
		return "&lt;"
	case mark[0] == ']': // brackets alone are harmless; what follows them makes a link
		return strings.Join(strings.Split(mark, ""), `\`)
	case mark[0] == '&':
		return "&amp;" + strings.ReplaceAll(mark[1:], "_", `\_`)
	case !strings.Contains(mark, "_"):
		return `\` + mark
	case mark[0] != '_' && !strings.HasSuffix(mark, "_"):
		return mark // inside a word, as in snake_case, it means nothing
	}
	return strings.ReplaceAll(mark, "_", `\_`)
}

// text returns outside text as one inert line of at most limit characters.
func (s Scrubber) text(text string, limit int) string {
	return escape(phrase.Cut(strings.Join(strings.Fields(s.plain(text)), " "), limit), false)
}

// code returns a command, path or name as a code span.
func (s Scrubber) code(text string) string {
	return codeSpan(phrase.Cut(strings.ReplaceAll(strings.TrimSpace(s.plain(text)), "\n", " ⏎ "), 200))
}

func (s Scrubber) plain(text string) string { return s.Scrub(termtext.Plain(text)) }

var (
	proseCode   = lazyre.New("(?ms)^```[\\w+-]*\n(.*?)\n```$")
	proseBullet = lazyre.New(`(?m)^ {0,3}([-*]|\d{1,3}\.) +`)
	blankLines  = lazyre.New(`\n(?:[ \t]*\n)+`)
	indented    = lazyre.New(`^(?:(?: {2}|\t).*(?:\n|$))+$`)
)

// prose returns the author's explanation, often a commit message, with its
// paragraphs, lists, code and links. Wrapped lines are joined, since GitHub
// would keep each break.
func (s Scrubber) prose(text string) string {
	text = s.plain(text)
	var parts []string
	paragraphs := func(text string) {
		for _, paragraph := range blankLines().Split(text, -1) {
			parts = append(parts, proseParagraph(strings.Trim(paragraph, "\n")))
		}
	}
	done := 0
	for _, code := range proseCode().FindAllStringSubmatchIndex(text, -1) {
		paragraphs(text[done:code[0]])
		parts, done = append(parts, Fence("", text[code[2]:code[3]])), code[1]
	}
	paragraphs(text[done:])
	return blocks(parts...)
}

func proseParagraph(paragraph string) string {
	marks := proseBullet().FindAllStringSubmatch(paragraph, -1)
	if len(marks) == 0 && indented().MatchString(paragraph) {
		return Fence("", paragraph)
	}
	var lines []string
	for i, item := range proseBullet().Split(paragraph, -1) {
		line := escape(strings.Join(strings.Fields(item), " "), true)
		if line == "" {
			continue
		}
		if i > 0 {
			line = marks[i-1][1] + " " + line
		}
		lines = append(lines, line)
	}
	return strings.Join(lines, "\n")
}

// blocks joins the parts that are not empty with blank lines.
func blocks(parts ...string) string { return phrase.Join("\n\n", parts...) }

// introduced puts a lead-in before content, if there is any content.
func introduced(lead, content string) string {
	if content == "" {
		return ""
	}
	return blocks(lead, content)
}

// quoted puts lines into one block quote. The merge brings a quote back if the author deletes it.
func quoted(lines ...string) string {
	if len(lines) == 0 {
		return ""
	}
	return "> " + strings.Join(lines, "\n>\n> ")
}

func bullets(items []string) string {
	if len(items) == 0 {
		return ""
	}
	return "- " + strings.Join(items, "\n- ")
}

// details folds content away. The summary is HTML, so it takes only our own words.
func details(summary, content string) string {
	if content == "" {
		return ""
	}
	return blocks("<details><summary>"+summary+"</summary>", content, "</details>")
}

// table takes cells that are already inert.
func table(header []string, rows [][]string) string {
	if len(rows) == 0 {
		return ""
	}
	line := func(cells []string) string {
		var out strings.Builder
		for _, cell := range cells {
			if cell == "" {
				cell = "—"
			}
			out.WriteString("| " + strings.ReplaceAll(cell, "|", `\|`) + " ")
		}
		return out.String() + "|"
	}
	lines := []string{line(header), strings.Repeat("|---", len(header)) + "|"}
	for _, row := range rows {
		lines = append(lines, line(row))
	}
	return strings.Join(lines, "\n")
}

func each[T any](items []T, render func(T) string) []string {
	rendered := make([]string, len(items))
	for i, item := range items {
		rendered[i] = render(item)
	}
	return rendered
}
