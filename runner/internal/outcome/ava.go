package outcome

import (
	"bytes"
	"path"
	"strings"

	"github.com/drill-tui/drill-tui/internal/ecosystem"
	"github.com/drill-tui/drill-tui/internal/lazyre"
)

var (
	// AVA reports these as failed tests in its TAP.
	avaNoTests   = lazyre.New(`^(?:No tests found in \S|Couldn’t find any )`)
	avaFileError = lazyre.New(`^\w*Error(?: \[\w+\])?: |^\S.*\.[cm]?[jt]sx? exited with a non-zero exit code`)

	// avaHeading matches a YAML key whose text follows on the next lines.
	avaHeading = lazyre.New(`^(.*): \|\d?-$`)
	// avaThrown matches the start of an error that a test threw, and avaMessage the line after it.
	avaThrown  = lazyre.New(`^(\w*Error) \{$`)
	avaMessage = lazyre.New(`^message: '(.*)',$`)
)

// readAVAEvent reports whether a failing result is AVA's word about a whole file.
func (p *tap) readAVAEvent(title []byte) bool {
	if len(p.groups) > 0 { // Node's runner announces each test, and AVA does not
		return false
	}
	if avaFileError().Match(title) {
		p.buildError.note("a test file failed outside any test: " + clip(title))
		return true
	}
	return avaNoTests().Match(title)
}

// readAVABlock takes a line of the YAML below a failing result.
func (p *tap) readAVABlock(line []byte) {
	text, indent := unindent(line)
	isKey := indent == p.yamlIndent+2
	if isKey {
		p.avaKey = string(until(text, ":"))
	}
	f := p.text.failure
	switch {
	case f == nil:
	case p.avaKey == "details" && !isKey:
		readAVADetail(f, line)
	case p.avaKey == "message" && isKey && f.Message == "":
		message, _ := after(text, "message: ")
		f.note(bytes.Trim(message, "'"))
	case p.avaKey == "at":
		placeAVAFailure(f, line)
	}
}

// readAVADetail takes a line under the key "details". Those are headings, and what AVA prints below them.
func readAVADetail(f *failure, line []byte) {
	text, _ := unindent(line)
	thrown := avaThrown().FindStringSubmatch(f.Message)
	message := avaMessage().FindSubmatch(text)
	heading := avaHeading().FindSubmatch(text)
	switch {
	case thrown != nil && message != nil:
		f.forgetText()
		f.note([]byte(thrown[1] + ": " + string(message[1])))
	case heading == nil:
		f.note(line)
	case !has(heading[1], "Error thrown in test") && !has(heading[1], "Rejected promise"):
		f.note(bytes.Trim(heading[1], "'"))
	}
}

// placeAVAFailure takes the one frame that AVA gives. That is where the error was raised, which may be in AVA itself.
func placeAVAFailure(f *failure, line []byte) {
	frame := jsFrame().FindStringSubmatch(strings.TrimRight(string(line), "'"))
	if frame == nil {
		return
	}
	file := strings.TrimPrefix(strings.TrimPrefix(frame[1], "'"), "file://")
	withFolder := path.Join(path.Base(path.Dir(file)), path.Base(file))
	if ecosystem.IsVendored(file) || !ecosystem.IsTest(withFolder) {
		return
	}
	f.File = file
	f.test.Line = lineNumber(frame[2])
	f.missingName = jsNoName().MatchString(f.Message)
}
