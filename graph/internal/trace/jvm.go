package trace

import (
	"strings"

	"github.com/drill-tui/drill-tui/internal/lazyre"
)

var (
	jvmFrame     = lazyre.New(`^at (?:[\w.@+-]*/)*((?:[\w$]+\.)+[^(]+)\((?:([\w$ .-]+\.\w+):(\d+)|[\w$ .]*)\)(?: ~?\[.*\])?$`)
	jvmException = lazyre.New(`^(?:Caused by: |Suppressed: |Exception in thread |"[^"]*" (?:#\d|daemon |prio=|Id=))|` +
		`(?:^|\s)(?:[a-z]\w*\.)+[\w$]*(?:Exception|Error|Throwable|Failure)[\w$]*(?::|$)`)
)

// jvmNoise is how many lines may stand between two frames of one stack: locks held, frames omitted, other output.
const jvmNoise = 4

// parseJVM reads exceptions with their causes, and thread dumps.
func parseJVM(r *reader) {
	var stack, chain *Stack // chain is the innermost cause so far
	last := 0
	for i, line := range r.untaken() {
		if !strings.HasPrefix(line, "at ") {
			continue
		}
		m := jvmFrame().FindStringSubmatch(line)
		if m == nil || strings.HasSuffix(m[1], " ") { // Node puts a space before the bracket
			continue
		}
		if h := r.above(i, jvmException().MatchString); h >= 0 {
			stack, chain = jvmHeading(r, h, i, chain)
		} else if stack == nil || i-last > jvmNoise {
			stack = r.open(i, plainWords(r.line(i-1)))
			chain = stack
		}
		r.taken[i] = true
		last = i
		if number(m[3]) > 0 {
			f := readJVMFrame(m[1], m[2], number(m[3]))
			f.Release = jarVersion(line)
			r.add(stack, i, f)
		}
	}
}

// Loggers add the jar to a frame, and a module has its version before the class.
var jvmRelease = lazyre.New(`\[[\w.-]+?-(\d+(?:\.\d+)*(?:[-.]\w+)?)\.jar|^at [\w./]+@(\d[\w.-]*)/`)

func jarVersion(line string) string {
	if !strings.ContainsAny(line, "[@") {
		return ""
	}
	if m := jvmRelease().FindStringSubmatch(line); m != nil && !strings.Contains(line, "SNAPSHOT") {
		return m[1] + m[2]
	}
	return ""
}

// plainWords returns line if it could be a message, and not the remains of a frame or a mark for what was cut.
func plainWords(line string) string {
	if !strings.Contains(line, " ") || hasAnyPrefix(line, "at ", "...", "[...", "…") {
		return ""
	}
	return line
}

func jvmHeading(r *reader, h, firstFrame int, chain *Stack) (stack, innermost *Stack) {
	line := r.sentence(r.lines[h], h, firstFrame)
	if message, ok := strings.CutPrefix(line, "Suppressed: "); ok && chain != nil {
		stack = r.join(chain, 0, message)
		stack.Title = line
		stack.order = 1
		return stack, chain
	}
	if message, ok := strings.CutPrefix(line, "Caused by: "); ok {
		if chain == nil {
			chain = r.open(h, "")
		}
		stack = r.join(chain, -1, message)
		stack.Title = causedBy(message)
		return stack, stack
	}
	if rest, ok := strings.CutPrefix(line, `Exception in thread "`); ok {
		_, line, _ = strings.Cut(rest, `" `)
	}
	stack = r.open(h, line)
	if line != "" && line[0] == '"' {
		name, _, _ := strings.Cut(line[1:], `"`)
		stack.Title = `thread "` + name + `"`
		stack.message = ""
		stack.state = "thread"
	}
	return stack, stack
}

func readJVMFrame(method, file string, line int) Frame {
	f := Frame{Path: file, Line: line, Func: method}
	name := afterLast(method, ".")
	class := method[:len(method)-len(name)-1]
	if dot := strings.LastIndexByte(class, '.'); dot >= 0 {
		f.Package = class[:dot]
	}
	name, _, _ = strings.Cut(strings.TrimPrefix(name, "lambda$"), "$")
	if name != "new" && name != "static" && name != "null" { // lambdas outside any method
		f.Name = identifier(name)
	}
	return f
}
