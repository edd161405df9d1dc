package syntaxtree

import "strings"

// defuseHeredocs turns << into + where the Ruby grammar would take a very long
// string for a heredoc's name, as in text <<"…", or where one line opens very
// many: its scanner cannot save that state, and aborts the process.
func defuseHeredocs(src string) string {
	const longestName, mostOnALine = 100, 8
	text := []byte(src)
	opened := 0
	for i := range text {
		if text[i] == '\n' {
			opened = 0
		}
		rest, opens := strings.CutPrefix(src[i:], "<<")
		if !opens {
			continue
		}
		rest = strings.TrimLeft(rest[:min(len(rest), longestName)], "-~")
		if rest == "" {
			continue
		}
		quoted := strings.ContainsAny(rest[:1], "\"'`")
		afterWord := strings.TrimLeftFunc(rest, isWordCharacter)
		if !quoted && afterWord == rest {
			continue
		}
		nameGoesOn := afterWord == "" || quoted && !strings.Contains(rest[1:], rest[:1])
		tooLong := nameGoesOn && len(src)-i > longestName
		opened++
		if tooLong || opened > mostOnALine {
			copy(text[i:], "+ ")
		}
	}
	return string(text)
}

func isWordCharacter(c rune) bool {
	return c == '_' || c >= 0x80 || '0' <= c && c <= '9' || 'a' <= c && c <= 'z' || 'A' <= c && c <= 'Z'
}
