package paste

import (
	"regexp"
	"slices"
	"strings"

	"github.com/drill-tui/drill-tui/internal/lazyre"
)

const (
	date    = `\d{4}[-/]\d\d[-/]\d\d`
	clock   = `\d\d:\d\d:\d\d(?:[.,]\d+)?(?:Z|[-+]\d\d:?\d\d)?`
	service = `([\w@./-]+\[(?:[a-z]+\.)?\d+\]):`
	end     = `(?:\s|$)`
	// maxPrefix is how much of a line a prefix may take.
	maxPrefix = 256
)

// A prefix is something put before every line. Its pattern's group, if any, names the stream.
type prefix struct {
	needs   string // text that every match has; testing for it is quicker than the pattern
	pattern func() *regexp.Regexp
}

var prefixes = []prefix{
	// journald and syslog; with an ISO time; Heroku
	{"]:", lazyre.New(`^(?:[A-Z][a-z]{2} +\d+ |` + date + `T)` + clock + ` (?:\S+ )?` + service + end)},
	// Android's logcat, in its long and its brief form
	{":", lazyre.New(`^(?:(?:\d{4}-)?\d\d-\d\d ` + clock + `:? +(?:\d+[ -]+\d+ [VDIWEF] [\w.-]+ *:|(?:\d+-\d+/\S+ )?[VDIWEF]/[\w.-]+ *(?:\( *\d+\))?:)|[VDIWEF]/[\w.-]+ *(?:\( *\d+\))?:)` + end)},
	// GitHub Actions and kubectl times, then what a container runtime or GitLab adds to them
	{":", lazyre.New(`^\[?(?:` + date + `[T ])?` + clock + `\]?(?: std(?:out|err) [FP]| \d\d[OE]\+?)?` + end)},
	// workflow commands
	{"##[", lazyre.New(`^##\[\w+\]`)},
	// docker compose
	{"|", lazyre.New(`^(?:([A-Za-z][\w.-]*[-_.]\d+) +|([A-Za-z][\w.-]*)  +|[A-Za-z][\w.-]* )\|` + end)},
	// kubectl --prefix, concurrently, Maven
	{"]", lazyre.New(`^\[(?:(pod/\S+|\d+)|ERROR|INFO)\]` + end)},
	// docker build
	{"#", lazyre.New(`^(#\d+) \d+\.\d+` + end)},
	// Valgrind and the sanitizers
	{"==", lazyre.New(`^==\d+==`)},
	// gh run view --log: the job, the step and the time
	{"Z", lazyre.New(`^([^{"]+?)(?:\t|  )[^{"]*?\s` + date + `T[\d:]+\.\d{7,}Z` + end)},
}

// peel takes the known wrappers off a line, outermost first.
func peel(l line) line {
	for range maxLayers {
		l.text = strings.TrimSpace(l.text)
		inner := stripMarkup(l.text)
		if len(inner) == len(l.text) {
			var stream string
			inner, stream = stripPrefix(l.text)
			if len(inner) == len(l.text) {
				break
			}
			l.stream += stream
		}
		l.text = inner
	}
	return l
}

func stripPrefix(text string) (rest, stream string) {
	head := text[:min(len(text), maxPrefix)]
	for _, p := range prefixes {
		if !strings.Contains(head, p.needs) {
			continue
		}
		if m := p.pattern().FindStringSubmatch(head); m != nil {
			return text[len(m[0]):], strings.Join(m[1:], "")
		}
	}
	return text, ""
}

var fence = lazyre.New("^(?:(?:```+|~~~+)[\\w+-]*|\\{(?:code|noformat)[^}]*\\})$")

// stripMarkup takes off one layer of quoting, code marks or margin.
func stripMarkup(text string) string {
	if text == "" {
		return ""
	}
	switch text[0] {
	case '>', '|':
		return text[1:]
	case '`', '~', '{':
		if len(text) < maxPrefix && fence().MatchString(text) {
			return ""
		}
	}
	// Compilers quote names in backticks, so only these are markup: a pair around the whole line, a fence, or an unpaired mark.
	switch opens, closes := strings.HasPrefix(text, "`"), strings.HasSuffix(text, "`"); {
	case opens && closes:
		return strings.TrimSuffix(text[1:], "`")
	case strings.HasPrefix(text, "```") || strings.HasSuffix(text, "```"):
		return strings.TrimSuffix(strings.TrimPrefix(text, "```"), "```")
	case (opens || closes) && strings.Count(text, "`")%2 == 1:
		return strings.Trim(text, "`")
	}
	for _, mark := range [][2]string{{"<pre>", "</pre>"}, {"<code>", "</code>"}, {"│", "│"}} {
		text = strings.TrimSuffix(strings.TrimPrefix(text, mark[0]), mark[1])
	}
	return text
}

// landmark is text that a toolchain prints only at the start of a line. Whatever stands before it is a prefix.
var landmark = lazyre.New(`(?:^|\s)(Traceback \(most recent call last\):|File "[^"]+", line \d|goroutine \d+ \[|` +
	`thread '[^']*' (?:\(\d+\) )?panicked at |at [\w$./<>]+\([\w$]+\.\w+:\d+\)|at [\w$.<>]+ \(.+:\d+:\d+\)|` +
	`#\d+ +0x[0-9a-f]+ in |--- FAIL: |--> \S+:\d+:\d+|from \S+\.rb:\d+:in |(?:at|by) 0x[0-9A-F]+: )`)

var landmarkHints = []string{"Traceback", `File "`, "goroutine ", "at ", " in ", "--", ":in ", "by 0x"}

const (
	maxShapes = 8
	// maxSearched bounds the lines searched for a landmark. A real prefix shows in the first of them.
	maxSearched = 4000
)

// stripLearnedPrefixes removes the prefixes that no table could list, such as a program's own log format.
// It learns their shape from the lines that have a landmark, and strips those that several lines share.
func stripLearnedPrefixes(lines []string) []string {
	for _, shape := range learnShapes(lines) {
		shared := 0
		for _, text := range lines {
			if _, ok := cutShape(text, shape); ok {
				shared++
			}
		}
		if shared < 2 {
			continue
		}
		for i, text := range lines {
			if rest, ok := cutShape(text, shape); ok {
				lines[i] = peel(line{text: rest}).text
			}
		}
	}
	return slices.DeleteFunc(lines, func(text string) bool { return text == "" })
}

func learnShapes(lines []string) []string {
	var shapes []string
	searched := 0
	for _, text := range lines {
		if len(shapes) == maxShapes || searched == maxSearched {
			break
		}
		head := text[:min(len(text), 2*maxPrefix)]
		if !slices.ContainsFunc(landmarkHints, func(hint string) bool { return strings.Contains(head, hint) }) {
			continue
		}
		searched++
		at := landmark().FindStringSubmatchIndex(head)
		if at == nil {
			continue
		}
		// One or two characters are a margin, such as pytest's "E", which the parsers read.
		shape := shapeOf(strings.TrimRight(text[:at[2]], " \t|"))
		if len(shape) > 2 && !slices.Contains(shapes, shape) {
			shapes = append(shapes, shape)
		}
	}
	// The longest first: a shorter shape may be the start of it.
	slices.SortStableFunc(shapes, func(a, b string) int { return len(b) - len(a) })
	return shapes
}

// shapeOf reduces each number to "0" and each gap to " ", so that one shape fits every time and counter.
func shapeOf(text string) string {
	var shape []byte
	for text != "" {
		var unit byte
		unit, text = nextUnit(text)
		shape = append(shape, unit)
	}
	return string(shape)
}

func cutShape(text, shape string) (rest string, ok bool) {
	for i := range len(shape) {
		if text == "" {
			return "", false
		}
		var unit byte
		unit, text = nextUnit(text)
		if unit != shape[i] {
			return "", false
		}
	}
	return text, text == "" || text[0] == ' ' || text[0] == '\t'
}

func nextUnit(text string) (unit byte, rest string) {
	switch c := text[0]; {
	case c >= '0' && c <= '9':
		return '0', strings.TrimLeft(text, "0123456789")
	case c == ' ' || c == '\t':
		return ' ', strings.TrimLeft(text, " \t")
	default:
		return c, text[1:]
	}
}
