package shell

import (
	"os/exec"
	"testing"
)

func TestQuotedWordsReachTheCommandUnchanged(t *testing.T) {
	for _, word := range []string{"", "plain", "two words", "it's", "$(touch x)", "`x`", "a\nb", "*", "~", "größe", `\`} {
		out, err := exec.Command("sh", "-c", Join("printf", "[%s]", word)).Output()
		if err != nil || string(out) != "["+word+"]" {
			t.Errorf("%q came back as %q (%v)", word, out, err)
		}
	}
}
