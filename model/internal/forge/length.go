package forge

import (
	"fmt"
	"unicode/utf8"
)

// longestBody is the most characters that GitHub takes.
const longestBody = 65536

// CheckLength refuses a body that GitHub would refuse. It is never cut, since the cut could take a caveat with it.
func CheckLength(body string) error {
	length := utf8.RuneCountInString(body)
	if length <= longestBody {
		return nil
	}
	return fmt.Errorf("the body is too long: it has %d characters, and GitHub takes 65,536; remove at least %d", length, length-longestBody)
}
