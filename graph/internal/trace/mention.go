package trace

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"github.com/drill-tui/drill-tui/internal/lazyre"
)

const (
	// Web frameworks have folders and files such as (shop)/[id]/page.tsx and [...slug].vue.
	bracketed   = `\[+[\w.-]+\]+`
	mentionPath = `((?:\w+://|\b[A-Za-z]:)?(?:[\pL\pN_@%+~$./\\-]|(?:\([\w.-]+\)|` + bracketed + `)[/\\])*(?:[\pL\pN_]|` + bracketed + `)\.[A-Za-z]\w*)`
)

var (
	mentionAfter  = lazyre.New(mentionPath + "(?::(?:line |\\[)?(\\d+)|#L(\\d+)|\\((\\d+)(?:,\\d+)?\\)|[\"'`]?,? \\(?(?:(?:on|at) )?line (\\d+))")
	mentionBefore = lazyre.New("[Ll]ine (\\d+) (?:of|in) [\"'`]?" + mentionPath)
)

var sourceExtensions = []string{
	".go", ".rs", ".py", ".pyx", ".pyi", ".java", ".kt", ".kts", ".scala", ".groovy", ".clj", ".rb", ".rake", ".erb",
	".c", ".h", ".cc", ".cpp", ".cxx", ".hh", ".hpp", ".hxx", ".tcc", ".inc", ".m", ".mm", ".s", ".cu",
	".cs", ".swift", ".php", ".ex", ".exs", ".erl", ".hs", ".lua", ".dart", ".zig", ".proto",
}

// IsSource reports whether the file is, by its name, source code.
func IsSource(file string) bool {
	ext := strings.ToLower(path.Ext(file))
	return slices.Contains(sourceExtensions, ext) || slices.Contains(scriptExtensions, ext)
}

// hasNumberedFile is a quick test that a line may hold a file and a line number. It saves running the slow patterns.
func hasNumberedFile(line string) bool {
	if !strings.Contains(line, ".") {
		return false
	}
	for i := 1; i < len(line); i++ {
		if line[i] >= '0' && line[i] <= '9' && strings.IndexByte(":([L", line[i-1]) >= 0 {
			return true
		}
	}
	return strings.Contains(line, "ine ")
}

// parseMentions finds file:line anywhere else: in prose, in links, and in formats that have no parser.
func parseMentions(r *reader) {
	type place struct {
		path string
		line int
	}
	seen := map[place]bool{}
	for _, s := range r.stacks {
		for _, f := range s.Frames {
			// A path with a space is only seen from its last word on.
			seen[place{afterLast(f.Path, " "), f.Line}] = true
			seen[place{afterLast(f.Path, ")"), f.Line}] = true
			// A browser's console repeats the place with the file's name alone.
			seen[place{afterLast(f.Path, "/"), f.Line}] = true
		}
	}
	stack := r.open(0, "")
	stack.Title = "Mentioned in the text"
	stack.rank = mention
	for i, line := range r.untaken() {
		for _, f := range mentionsIn(line) {
			if !seen[place{f.Path, f.Line}] {
				seen[place{f.Path, f.Line}] = true
				r.add(stack, i, f)
			}
		}
	}
}

func mentionsIn(line string) []Frame {
	if !hasNumberedFile(line) {
		return nil
	}
	var frames []Frame
	add := func(file, digits string, isPort bool) {
		if f := (Frame{Path: file, Line: number(digits)}); f.Line > 0 && !isPort {
			f.Doubtful = !IsSource(file) || (!strings.ContainsAny(file, `/\`) && strings.EqualFold(file, "node.js"))
			frames = append(frames, f)
		}
	}
	for _, m := range mentionAfter().FindAllStringSubmatch(line, -1) {
		_, address, isURL := strings.Cut(m[1], "://")
		add(m[1], cmp.Or(m[2:]...), isURL && !strings.Contains(address, "/"))
	}
	if strings.Contains(line, "ine ") {
		for _, m := range mentionBefore().FindAllStringSubmatch(line, -1) {
			add(m[2], m[1], false)
		}
	}
	return frames
}
