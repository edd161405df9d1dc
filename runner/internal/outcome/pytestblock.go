package outcome

import (
	"bytes"
	"cmp"
	"path"
	"slices"
	"strings"

	"github.com/drill-tui/drill-tui/internal/lazyre"
	"github.com/drill-tui/drill-tui/internal/testcase"
)

var (
	pytestLocation = lazyre.New(`^(\S+\.py):(\d+):`)
	// pytestTitle finds the test in the title of a fixture's or a subtest's traceback.
	pytestTitle = lazyre.New(`^(?:ERROR at \w+ of (.+)|([^\s\[]+(?:\[.*?\])?) [(\[].*)$`)
)

// pytestBlock is one traceback, under a "___ title ___" line. Its Name is the title. Its test's File is the outermost
// frame's, and the Line is the last one in that file.
type pytestBlock struct {
	failure
	raisedIn, exception string
	inError, captured   bool
}

func (p *pytest) traceback(line []byte, at int64) {
	if starts(line, "_") && ends(line, "_") && has(line, "_ ") && len(bytes.Trim(line, "_ ")) > 0 {
		title := bytes.TrimSpace(bytes.Trim(line, "_"))
		p.block = &pytestBlock{failure: failure{Failure: Failure{Name: clip(title), Offset: at}}}
		if len(p.blocks) < maxOpenFailures {
			p.blocks = append(p.blocks, p.block)
		}
	}
	if p.block != nil {
		p.block.test.cover(p.log.line)
		p.block.read(line)
	}
}

func (b *pytestBlock) read(line []byte) {
	switch {
	case b.captured:
	case starts(line, "---") && has(line, " Captured "):
		b.captured = true
	case starts(line, "E "):
		if !b.inError { // of chained exceptions, the last one is the failure
			b.forgetText()
			b.exception = clip(bytes.TrimSpace(line[1:]))
		}
		b.inError = true
		b.note(line[1:])
	default:
		b.inError = false
		if has(line, ".py:") {
			b.readLocation(line)
		}
	}
}

func (b *pytestBlock) readLocation(line []byte) {
	place := pytestLocation().FindStringSubmatch(clip(line))
	if place == nil {
		return
	}
	b.raisedIn = place[1]
	b.test.File = cmp.Or(b.test.File, b.raisedIn)
	if b.raisedIn == b.test.File {
		b.test.Line = lineNumber(place[2])
	}
}

// blockQueues holds tracebacks by a title. Tests of one name in several files take theirs in order.
type blockQueues map[string][]*pytestBlock

func (q blockQueues) take(title string) *pytestBlock {
	queue := q[title]
	if len(queue) == 0 {
		return nil
	}
	q[title] = queue[1:]
	return queue[0]
}

// attachBlocks gives each failing test its traceback, and judges the errors
// that happened outside any test.
func (p *pytest) attachBlocks() {
	own := blockQueues{}
	related := blockQueues{} // those of a test's fixtures and subtests
	for _, b := range p.blocks {
		isFixture := strings.HasPrefix(b.Name, "ERROR at ")
		if strings.HasPrefix(b.Name, "ERROR collecting") || isFixture && pythonMissingName(b.exception, false) {
			p.buildError.note(b.excerpt())
		} else if isFixture {
			p.whyInvalid.note(b.excerpt())
		}
		own[b.Name] = append(own[b.Name], b)
		if match := pytestTitle().FindStringSubmatch(b.Name); match != nil {
			title := match[1] + match[2]
			related[title] = append(related[title], b)
		}
	}
	for _, f := range p.failed {
		title := clip([]byte(strings.Join(f.test.ID.Path[1:], ".")))
		if title == "" || f.detail != nil {
			continue
		}
		var b *pytestBlock
		if f.counted {
			b = own.take(title)
			reportBlock(f, b)
		}
		if b == nil {
			b = related.take(title)
		}
		if b != nil {
			describeByBlock(&f.test, b)
		}
	}
}

// reportBlock gives the report a failure's traceback. Without one, the line in the short summary is all there is.
func reportBlock(f *failure, b *pytestBlock) {
	if b == nil {
		f.missingName = pythonMissingName(f.Message, false)
		f.noteForReport(f.Message)
		return
	}
	f.Offset = b.Offset
	f.detail = b.detail
	f.Message = cmp.Or(b.Message, f.Message)
	f.missingName = pythonMissingName(b.exception, path.Base(b.raisedIn) == path.Base(f.File))
}

func describeByBlock(test *draft, b *pytestBlock) {
	test.text = b.test.text
	if path.Base(b.test.File) == path.Base(test.File) {
		test.Line = b.test.Line
	}
	// The traceback lies between the test's line in the progress and its line in the summary.
	spans := slices.Concat(test.Output, b.test.Output)
	slices.SortFunc(spans, func(a, b testcase.Span) int { return cmp.Compare(a.Start, b.Start) })
	test.Output = nil
	for _, span := range spans {
		test.cover(span)
	}
}
