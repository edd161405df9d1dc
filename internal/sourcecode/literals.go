package sourcecode

import (
	"strings"

	"github.com/drill-tui/drill-tui/internal/lazyre"
)

// unescapeQuotes removes the backslashes before quotes, which depend on the quotes around a string.
var unescapeQuotes = strings.NewReplacer(`\\`, `\\`, `\'`, `'`, `\"`, `"`)

var decimalNumber = lazyre.New(`^([\d_]*)(?:\.([\d_]*))?(?:e\+?(-?[\d_]+))?(j?)$`)

// numberSpelling spells a Python or JavaScript number in one way: 1.50E+3 is 1.5e3, and .5 is 0.5.
func numberSpelling(number string) string {
	number = strings.ToLower(number)
	parts := decimalNumber().FindStringSubmatch(number)
	if parts == nil || !strings.ContainsAny(number, ".e") {
		return number
	}
	whole := parts[1]
	if whole == "" {
		whole = "0"
	}
	number = whole + "." + strings.TrimRight(parts[2], "0")
	if exponent := parts[3]; exponent != "" {
		number += "e" + exponent
	}
	return number + parts[4]
}
