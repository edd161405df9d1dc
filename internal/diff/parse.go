package diff

import (
	"cmp"
	"strconv"
	"strings"
)

// Parse returns the files of a unified diff, in order. Diffs get pasted, mailed
// and cut short, so it never fails: text around the diff is skipped, and a hunk
// that ends early keeps the lines it has.
func Parse(text string) []File {
	p := parser{rest: text, files: []File{}}
	for p.rest != "" {
		switch {
		case strings.HasPrefix(p.rest, "diff --git "):
			p.gitFile()
		case p.atNames():
			p.plainFile()
		default:
			p.plainBinary(p.header())
		}
	}
	return p.files
}

type parser struct {
	rest  string
	files []File
	crlf  bool // the diff itself was saved with CRLF, as opposed to the file it describes
}

// header consumes a line that is not file content.
func (p *parser) header() string {
	var line string
	line, p.rest, _ = strings.Cut(p.rest, "\n")
	return strings.TrimSuffix(line, "\r")
}

// atNames reports whether a "---" line, a "+++" line and a hunk come next.
func (p *parser) atNames() bool {
	if !strings.HasPrefix(p.rest, "--- ") {
		return false
	}
	_, second, _ := strings.Cut(p.rest, "\n")
	_, third, _ := strings.Cut(second, "\n")
	return strings.HasPrefix(second, "+++ ") && strings.HasPrefix(third, "@@ -")
}

// names consumes the "---" and "+++" lines.
func (p *parser) names() (before, after string) {
	first, _, _ := strings.Cut(p.rest, "\n")
	p.crlf = strings.HasSuffix(first, "\r")
	return fileName(p.header()[len("--- "):]), fileName(p.header()[len("+++ "):])
}

func (p *parser) gitFile() {
	file := File{Status: Modified}
	file.OldPath, file.Path = gitNames(p.header()[len("diff --git "):])
	for p.rest != "" {
		line, rest, _ := strings.Cut(p.rest, "\n")
		if !file.readExtendedHeader(strings.TrimSuffix(line, "\r")) {
			break
		}
		p.rest = rest
	}
	if p.atNames() {
		p.names() // git has already named both sides
	}
	file.Hunks = p.hunks()
	p.files = append(p.files, file)
}

// readExtendedHeader applies one of the lines that git puts before a file's
// hunks, and reports whether it was one.
func (f *File) readExtendedHeader(line string) bool {
	var value string
	is := func(prefix string) (found bool) {
		value, found = strings.CutPrefix(line, prefix)
		return found
	}
	switch {
	case is("new file mode "):
		f.Status = Added
		f.NewMode = value
	case is("deleted file mode "):
		f.Status = Deleted
		f.OldMode = value
	case is("old mode "):
		f.OldMode = value
	case is("new mode "):
		f.NewMode = value
	case is("rename from "):
		f.Status = Renamed
		f.OldPath = unquote(value)
	case is("copy from "):
		f.Status = Copied
		f.OldPath = unquote(value)
	case is("rename to "), is("copy to "):
		f.Path = unquote(value)
	case is("index "):
		if _, mode, stated := strings.Cut(value, " "); stated {
			f.OldMode = mode
			f.NewMode = mode
		}
	case is("Binary files "), is("GIT binary patch"):
		f.Binary = true
	case is("similarity index "), is("dissimilarity index "):
	default:
		return false
	}
	return true
}

func (p *parser) plainFile() {
	before, after := withoutPrefixes(p.names())
	file := File{Path: after, Status: Modified, Hunks: p.hunks()}
	switch {
	case before == devNull:
		file.Status = Added
	case after == devNull:
		file.Path = before
		file.Status = Deleted
	}
	file.OldPath = file.Path
	p.files = append(p.files, file)
}

// plainBinary reads the one line that diff -r prints for a binary file.
func (p *parser) plainBinary(line string) {
	line, opens := strings.CutPrefix(line, "Binary files ")
	line, closes := strings.CutSuffix(line, " differ")
	if before, after, both := strings.Cut(line, " and "); opens && closes && both {
		_, path := withoutPrefixes(before, after)
		p.files = append(p.files, File{Path: path, OldPath: path, Status: Modified, Binary: true, Hunks: []Hunk{}})
	}
}

func (p *parser) hunks() []Hunk {
	hunks := []Hunk{}
	for strings.HasPrefix(p.rest, "@@ -") {
		hunk, ok := hunkHeader(p.header())
		if !ok {
			break
		}
		hunk.Lines = p.lines(hunk)
		hunks = append(hunks, hunk)
	}
	return hunks
}

// lines consumes a hunk's body. The header's counts decide where it ends, which
// is what tells a removed "-- comment" from the next file's "---" line.
func (p *parser) lines(h Hunk) []Line {
	lines := []Line{}
	var olds, news int
	for p.rest != "" {
		text, rest, _ := strings.Cut(p.rest, "\n")
		if p.crlf {
			text = strings.TrimSuffix(text, "\r")
		}
		text = cmp.Or(text, " ") // editors and mailers strip the marker from a blank context line
		line := Line{Op: Op(text[:1]), Text: text[1:]}
		moreOld := olds < h.OldLines
		moreNew := news < h.NewLines
		switch {
		case line.Op == `\` && len(lines) > 0:
			lines[len(lines)-1].NoNewline = true
			p.rest = rest
			continue
		case line.Op == Context && moreOld && moreNew:
			line.Old = h.OldStart + olds
			line.New = h.NewStart + news
			olds++
			news++
		case line.Op == Remove && moreOld:
			line.Old = h.OldStart + olds
			olds++
		case line.Op == Add && moreNew:
			line.New = h.NewStart + news
			news++
		default:
			return lines
		}
		lines = append(lines, line)
		p.rest = rest
	}
	return lines
}

func hunkHeader(line string) (Hunk, bool) {
	ranges, section, closed := strings.Cut(line[len("@@ -"):], " @@")
	before, after, _ := strings.Cut(ranges, " +")
	hunk := Hunk{Section: strings.TrimSpace(section)}
	var oldOK, newOK bool
	hunk.OldStart, hunk.OldLines, oldOK = lineRange(before)
	hunk.NewStart, hunk.NewLines, newOK = lineRange(after)
	return hunk, closed && oldOK && newOK
}

// lineRange reads "start,count", where a count of 1 may be left out.
func lineRange(text string) (start, count int, ok bool) {
	first, second, _ := strings.Cut(text, ",")
	from, errFrom := strconv.ParseUint(first, 10, 30)
	length, errLength := strconv.ParseUint(cmp.Or(second, "1"), 10, 30)
	return int(from), int(length), errFrom == nil && errLength == nil
}
