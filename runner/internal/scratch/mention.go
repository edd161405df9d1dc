package scratch

import (
	"net/url"
	"path/filepath"
	"strings"
)

const (
	longestFileName = 255
	// pathOpeners can stand before an absolute path: in a list, an assignment, a quotation or a shebang.
	pathOpeners = " \t\r\n\"'`=:,;([{<>|&@!"
	// nameClosers can stand after a path. They can also be part of a file's name.
	nameClosers = " \t\r\n\"'`=:,;()[]{}<>|&?#$*\\"
)

// mention is a path in a text that leads to the user's files.
type mention struct {
	// start and end enclose the first part of the path, which is enough to reach the user's files.
	start, end int
	// replacement is the counterpart of that part, escaped as the text escapes it.
	replacement string
	// existing is the counterpart of the longest part of the path that exists for the user.
	existing string
	// complete is true when that part is the whole path.
	complete bool
}

// escaping is one way to write a path with unusual characters in it.
type escaping struct {
	decode, encode func(string) string
}

var escapings = []escaping{
	{decode: decodeURL, encode: func(path string) string { return (&url.URL{Path: path}).EscapedPath() }},
	spacesAs(`\ `), // shells and Make
	spacesAs("$ "), // Ninja
}

func decodeURL(text string) string {
	if decoded, err := url.PathUnescape(text); err == nil {
		return decoded
	}
	return text
}

func spacesAs(escaped string) escaping {
	return escaping{
		decode: strings.NewReplacer(escaped, " ").Replace,
		encode: strings.NewReplacer(" ", escaped).Replace,
	}
}

// text redirects every path in a variable's value or a file's content.
func (r *redirector) text(text string) string {
	var result strings.Builder
	written := 0
	for _, mention := range r.mentions(text) {
		result.WriteString(text[written:mention.start])
		result.WriteString(mention.replacement)
		written = mention.end
	}
	result.WriteString(text[written:])
	return result.String()
}

func (r *redirector) mentions(text string) []mention {
	var mentions []mention
	for i := 0; i < len(text); i++ {
		if text[i] != '/' || !startsPath(text, i) {
			continue
		}
		if mention, found := r.mentionAt(text, i); found {
			mentions = append(mentions, mention)
			i = mention.end
		}
	}
	return mentions
}

// startsPath reports whether an absolute path can start at this slash.
func startsPath(text string, slash int) bool {
	// A name must follow. Of several slashes, as in sqlite:////path, the last one starts the path.
	if slash+1 == len(text) || strings.IndexByte("/"+nameClosers, text[slash+1]) >= 0 {
		return false
	}
	before := strings.TrimRight(text[:slash], "/")
	if isHostName := slash-len(before) == 1; isHostName {
		return false
	}
	// A flag can have its value attached, as in -I/path.
	withoutWord := strings.TrimRightFunc(before, func(c rune) bool { return 'a' <= c && c <= 'z' || 'A' <= c && c <= 'Z' })
	if beforeFlag, isFlag := strings.CutSuffix(withoutWord, "-"); isFlag {
		before = beforeFlag
	}
	return before == "" || strings.IndexByte(pathOpeners, before[len(before)-1]) >= 0
}

// mentionAt follows a path through the file system, one name at a time. Only the file system can tell where a name
// with a space in it ends, and whether a link leads to the user's files.
func (r *redirector) mentionAt(text string, start int) (mention, bool) {
	found := mention{start: start, complete: true}
	encode := func(path string) string { return path }
	path := "/"
	entrance := "" // the part of path at which it reached the user's files
	for position := start; position < len(text) && text[position] == '/'; {
		position++
		name, exists := r.nameAt(path, text[position:])
		if !exists {
			found.complete = false
			break
		}
		if name.encode != nil {
			encode = name.encode
		}
		position += name.length
		path = filepath.Join(path, name.decoded)
		if entrance != "" && within(entrance, path) {
			continue
		}
		entrance = "" // ".." can lead out again
		if counterpart, reached := r.path(path); reached {
			entrance = path
			found.end = position
			found.replacement = encode(counterpart)
		}
	}
	if entrance == "" {
		return mention{}, false
	}
	found.existing, _ = r.path(path)
	return found, true
}

// writtenName is a file's name as it stands in a text.
type writtenName struct {
	decoded string
	length  int                 // in the text
	encode  func(string) string // nil if it is not escaped
}

// nameAt finds the longest name at the start of the text that exists in the folder. After a path's final slash, that
// is the empty name.
func (r *redirector) nameAt(folder, text string) (writtenName, bool) {
	limit := min(len(text), longestFileName)
	if end := strings.IndexAny(text[:limit], "/\n"); end >= 0 {
		limit = end
	}
	for length := limit; length >= 0; length-- {
		if length < limit && strings.IndexByte(nameClosers, text[length]) < 0 {
			continue
		}
		written := text[:length]
		if _, exists := r.resolve(filepath.Join(folder, written)); exists {
			return writtenName{decoded: written, length: length}, true
		}
		for _, escaping := range escapings {
			decoded := escaping.decode(written)
			if decoded == written {
				continue
			}
			if _, exists := r.resolve(filepath.Join(folder, decoded)); exists {
				return writtenName{decoded: decoded, length: length, encode: escaping.encode}, true
			}
		}
	}
	return writtenName{}, false
}
