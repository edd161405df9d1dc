package outcome

import (
	"regexp"
	"slices"
	"strings"

	"github.com/drill-tui/drill-tui/internal/lazyre"
)

// neverStarted matches the last words of a shell, a wrapper or a runner that
// did not get as far as a test.
var neverStarted = lazyre.New(`^(?:` +
	`\S*sh: (?:\d+: |line \d+: )?(?:cannot open |Can't open |.*: (?:command )?not found$)` +
	`|g?make(?:\[\d+\])?: \*\*\* (?:No rule to make target|No targets specified|.*Error 12[67]$)` +
	`|npm (?:error|ERR!) (?:Missing script|enoent Could not read package\.json|could not determine executable|npx canceled)` +
	`|Error: no test specified|error Command ".*" not found| ?ERR_PNPM_NO_SCRIPT` +
	`|\S*python[\d.]*: (?:No module named|can't open file)` +
	`|\S*(?:pytest|py\.test|__main__\.py|python[\d.]* -m \w+): error: ` +
	`|ERROR: (?:not found|file or directory not found|Wrong expression passed)` +
	`|ImportError: Start directory is not importable` +
	`|error: (?:no such command|unexpected argument|no (?:test|bin|example) target named|no library targets found|could not find .Cargo\.toml|package ID specification)` +
	`|go: (?:cannot find main module|go\.mod file not found|unknown )|go \S+: unknown command` +
	`|flag provided but not defined: -|testing: invalid regexp|invalid (?:boolean )?value ".*" for (?:flag )?-` +
	`|Could not find '.*'$|\S*node: bad option|● (?:Unrecognized CLI Parameter|Validation Error)|CACError: |Error: No test files found` +
	`)`)

// misused matches a shell or any program refusing its command line. A test may provoke the same, so it counts only
// at the very start of a log.
var misused = lazyre.New(`^(?:bash: (?:-c: )?line \d+: (?:cd: |syntax error|unexpected EOF)` +
	`|\S+: (?i:unrecognized|unknown|invalid|illegal) (?:option|flag|shorthand flag)|\S+: error: unrecognized arguments)`)

// neverBuilt matches a compiler, a package manager or an interpreter's loader giving up.
var neverBuilt = lazyre.New(`^(?:` +
	`(?:ModuleNotFoundError|ImportError|IndentationError): |SyntaxError: (?:invalid syntax|expected|unterminated|unmatched|'.' was never|Unexpected (?:token '.'$|identifier|end of input)|The requested module|Named export)` +
	`|\s*Error(?: \[ERR_MODULE_NOT_FOUND\])?: Cannot find (?:module|package) | Exception during run: ` +
	`|\S+\.(?:c|cc|cpp|cxx|h|hpp|java|swift):\d+(?::\d+)?: (?:fatal )?error: |collect2: error: ld returned` +
	`|\S+(?:\(\d+,\d+\):|:\d+:\d+ -) error TS\d+|\[ERROR\] COMPILATION ERROR` +
	`|error: (?:failed to (?:parse manifest|load manifest|select a version|get .* as a dependency|download)|no matching package)` +
	`|go: (?:errors parsing go\.mod|updates to go\.mod needed|inconsistent vendoring)` +
	`)`)

// diagnose looks at the end of a failed command's log, in which no test
// failed, for a sign that it never got to its tests.
func diagnose(tail []string) (Kind, string) {
	const opening = 8 // room for a usage message
	if i := slices.IndexFunc(tail[:min(len(tail), opening)], misused().MatchString); len(tail) < tailLines && (i == 0 || i > 0 && strings.HasPrefix(tail[0], "usage: ")) {
		return NotRun, excerpt(tail[i])
	}
	// Further up, such a line is more likely something that a test provoked.
	const nearEnd = 25
	tail = tail[max(len(tail)-nearEnd, 0):]
	for _, sign := range []struct {
		kind    Kind
		pattern *regexp.Regexp
	}{{NotRun, neverStarted()}, {BuildError, neverBuilt()}} {
		if i := slices.IndexFunc(tail, sign.pattern.MatchString); i >= 0 {
			return sign.kind, excerpt(tail[i:min(i+3, len(tail))]...)
		}
	}
	return "", ""
}

var thrown = lazyre.New(`^[\w.]*(?:Error|Exception)(?: \[\w+\])?: `)

// endingOf returns the last lines of a log, or the last error thrown if its stack has pushed that out of them.
func endingOf(tail []string) string {
	from := max(len(tail)-excerptLines, 0)
	for i, line := range slices.Backward(tail) {
		if thrown().MatchString(line) {
			from = min(from, i)
			break
		}
	}
	return excerpt(tail[from:]...)
}
