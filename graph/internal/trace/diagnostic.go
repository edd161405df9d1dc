package trace

import (
	"cmp"
	"strings"

	"github.com/drill-tui/drill-tui/internal/lazyre"
)

var (
	// A path, then "12:5:", "12:5 -", "(12,5):" or Maven's "[12,5]". The program's name may come first.
	diagnosticLine = lazyre.New(`^(?:[\w./-]+: )?((?:[A-Za-z]:)?(?:[^:()]|\([\w .-]+\)[/\\])*\.\w+)` +
		`(?::(\d+)(:\d+)?(?::| -)|\((\d+)(,\d+)?\) ?:|:\[(\d+)(,\d+)\])\s+(.+)$`)
	diagnosticError  = lazyre.New(`^(?i:(?:fatal |runtime |syntax )?error|undefined reference|failure)|^\w*(?:Error|Exception)\b|Assertion .* failed`)
	diagnosticRemark = lazyre.New(`^(?i:warning|remark|info)|^\w*Warning\b`)
)

// A diagnostic is one line that gives a place and says something about it.
type diagnostic struct {
	Frame
	message string
	rank    rank
}

func readDiagnostic(line string) (diagnostic, bool) {
	if !hasNumberedFile(line) {
		return diagnostic{}, false
	}
	m := diagnosticLine().FindStringSubmatch(line)
	if m == nil || !plausiblePath(m[1]) || !IsSource(m[1]) {
		return diagnostic{}, false
	}
	d := diagnostic{Frame: Frame{Path: m[1], Line: number(cmp.Or(m[2], m[4], m[6]))}, message: m[8], rank: remark}
	// Compilers that name no severity give a column; log lines do not.
	hasColumn := m[3]+m[5]+m[7] != ""
	if diagnosticError().MatchString(d.message) || (hasColumn && !diagnosticRemark().MatchString(d.message)) {
		d.rank = failure
	}
	return d, true
}

// parseDiagnostics reads what compilers, linkers, linters and failed assertions print.
func parseDiagnostics(r *reader) {
	var stack *Stack
	pkg := ""
	for i, line := range r.untaken() {
		if heading, ok := strings.CutPrefix(line, "# "); ok { // the go command names the package above its errors
			pkg, _, _ = strings.Cut(strings.Trim(heading, "[]"), " ")
		}
		d, ok := readDiagnostic(line)
		if !ok {
			continue
		}
		if strings.HasSuffix(d.Path, ".go") {
			d.Package = pkg
		}
		if explains := hasAnyPrefix(d.message, "note:", "required from", "in expansion of"); !explains || stack == nil {
			stack = r.open(i, d.message)
			stack.rank = d.rank
			if explains {
				stack.rank = remark
			}
		}
		r.taken[i] = true
		if len(stack.Frames) == 0 || !sameCall(stack.Frames[len(stack.Frames)-1], d.Frame) {
			r.add(stack, i, d.Frame)
		}
	}
}
