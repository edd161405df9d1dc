package document

import (
	"cmp"
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/drill-tui/drill-tui/internal/distinct"
	"github.com/drill-tui/drill-tui/internal/lazyre"
)

// Scrubber takes out of a text what should not leave the machine.
type Scrubber struct {
	Checkouts []string // paths under these become relative
	Cache     string   // holds scratch checkouts, whose paths become relative too
	Home      string   // becomes "~", as does any other home directory
}

const (
	redacted = "REDACTED"
	// A value stops short of what may close a code span, a table cell or a shell word.
	secretValue = "(?:\"[^\"$`\n][^\"`\n]*\"|'[^'`\n]+'|[^\\s\"'`|\\\\;&$=][^\\s\"'`|\\\\;&]*)"
	secretName  = `(?:token|secret|passw(?:or)?d|passphrase|(?:api|access|private|secret)[_-]?key)`
)

// secrets are replaced whole, but for their first group.
var secrets = []func() *regexp.Regexp{
	lazyre.New(`()-----BEGIN [A-Z ]*PRIVATE KEY-----(?:[A-Za-z0-9+/=\s]|\\n)*[A-Za-z0-9+/=](?:(?:\s|\\n)*-----END [A-Z ]*PRIVATE KEY-----)?`),
	lazyre.New(`()(?:gh[pousr]_[A-Za-z0-9]{20,}|github_pat_\w{20,}|glpat-[\w-]{20,}|xox[abeprs]-[\w-]{10,}|AIza[\w-]{35}|pypi-[\w-]{50,})`),
	lazyre.New(`()\b(?:(?:AKIA|ASIA)[A-Z0-9]{16}|sk-[\w-]{20,}|[sr]k_(?:live|test)_\w{16,}|(?:npm|hf)_[A-Za-z0-9]{30,}|eyJ[\w-]{8,}\.[\w-]{8,}\.[\w-]*)`),
	lazyre.New(`(://[^\s/:@]*:)[^\s/@]+(@)`),
	lazyre.New(`(?i)(authorization["']?: *["']?(?:bearer|basic|token) +)[\w.~+/=-]+`),
	lazyre.New(`(Bearer +)[\w.~+/=-]{20,}`),
	lazyre.New(`(\b[A-Z0-9_]*` + strings.ToUpper(secretName) + `(?:_[A-Z0-9_]+)?=)` + secretValue),
	lazyre.New(`(?i)(--[\w-]*` + secretName + `=)` + secretValue),
	lazyre.New(`(?i)(--(?:[\w-]+-)?` + secretName + ` +)[\w.~+/=-]*\d[\w.~+/=-]*`),
	lazyre.New(`(?i)(` + secretName + `["']? *[:=] *["']?)(?:[\w+/=-]{8,}\d[\w+/=-]*|[\w+/=-]*\d[\w+/=-]{8,})`),
}

var scratchSlot = lazyre.New(`/scratch/[0-9a-f]+-\d+/tree/`)

var anyHome = lazyre.New(`(^|[^\w.~-])(?:/(?:home|Users)/|[A-Za-z]:\\+Users\\+)[\pL\pN._-]+`)

// Scrub removes the paths of checkouts and home directories, and whatever is
// shaped like a token or password. Scrubbing twice changes nothing more.
func (s Scrubber) Scrub(text string) string {
	for _, secret := range secrets {
		text = secret().ReplaceAllString(text, "${1}"+redacted+"${2}")
	}
	checkouts := slices.Clone(s.Checkouts)
	for _, slot := range distinct.Sorted(scratchSlot().FindAllString(text, -1)) {
		for _, checkout := range s.Checkouts {
			checkouts = append(checkouts, s.Cache+slot+path.Base(checkout))
		}
	}
	innermostFirst := slices.SortedFunc(slices.Values(checkouts), func(a, b string) int { return cmp.Compare(len(b), len(a)) })
	for _, checkout := range innermostFirst {
		text = replaceFolder(text, "file://"+checkout, ".", "")
		text = replaceFolder(text, checkout, ".", "")
	}
	return anyHome().ReplaceAllString(replaceFolder(text, s.Home, "~", "~/"), "${1}~")
}

// replaceFolder swaps a folder's path where it is a whole path, or the start of
// one: for /app, neither src/app nor /apple.
func replaceFolder(text, folder, alone, asPrefix string) string {
	if !strings.HasPrefix(strings.TrimPrefix(folder, "file://"), "/") || strings.HasSuffix(folder, "/") {
		return text
	}
	var out strings.Builder
	for {
		before, after, found := strings.Cut(text, folder)
		out.WriteString(before)
		if !found {
			return out.String()
		}
		text = after
		rest := strings.TrimPrefix(after, ".") // a full stop may end the sentence, or go on to an extension
		switch {
		case endsInsidePath(out.String()), rest != "" && isNameByte(rest[0]):
			out.WriteString(folder)
		case len(after) > 1 && after[0] == '/' && (isNameByte(after[1]) || after[1] == '.'):
			out.WriteString(asPrefix)
			text = after[1:]
		default:
			out.WriteString(alone)
		}
	}
}

var compilerFlag = lazyre.New(`(?:^|\s)-[A-Za-z]$`)

func endsInsidePath(text string) bool {
	tail := text[max(0, len(text)-3):]
	return tail != "" && isNameByte(tail[len(tail)-1]) && !compilerFlag().MatchString(tail) && !strings.HasSuffix(tail, `\n`) && !strings.HasSuffix(tail, `\t`)
}

func isNameByte(b byte) bool {
	return b == '_' || b == '-' || b >= '0' && b <= '9' || b|0x20 >= 'a' && b|0x20 <= 'z'
}
