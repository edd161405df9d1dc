package outcome

import (
	"bytes"
	"strings"
)

// A parser knows the output of one runner.
type parser interface {
	// read takes a line without its colours, and the line's offset in the log.
	// The bytes are only valid during the call.
	read(line []byte, at int64) claim
	// end settles what the log left unfinished.
	end()
}

// claim says which of the following lines a parser wants.
type claim int

const (
	idle      claim = iota // those that start with one of its opening bytes
	listening              // all of them
	holding                // all of them, alone: tests often print another runner's output
)

// Reader is an io.Writer that is fed a log. Its memory does not grow with the
// log. It is not safe for concurrent use.
type Reader struct {
	log     window
	tally   *tally
	goTest  *goTest
	parsers []parser
	opens   [256]uint16 // by a line's first byte, the parsers that may want it
	awake   uint16
	holder  parser
	plain   []byte
}

// NewReader returns a Reader that looks out for the watched test names.
func NewReader(watch ...string) *Reader {
	t := newTally(watch)
	r := &Reader{tally: t}
	r.goTest = &goTest{tally: t, log: &r.log}
	r.register(r.goTest, "=-oF?pfe")
	r.register(&goJSON{tally: t}, "{")
	r.register(&pytest{tally: t}, "=.FEsxPnI0123456789")
	r.register(&unittest{tally: t}, "=tsrRFE")
	r.register(&nextest{tally: t}, " ")
	r.register(&cargo{tally: t, log: &r.log}, " re")
	r.register(&vitest{tally: t}, " {")
	r.register(&jest{tally: t}, " PFTN")
	r.register(&mocha{tally: t, log: &r.log}, " ")
	r.register(&nodeSpec{tally: t, log: &r.log}, "\xe2\xef")
	r.register(&tap{tally: t, log: &r.log}, "T1on")
	return r
}

func (r *Reader) register(p parser, openingBytes string) {
	for _, b := range []byte(openingBytes) {
		r.opens[b] |= 1 << len(r.parsers)
	}
	r.parsers = append(r.parsers, p)
}

// Expect names the command, and says that it runs with Env. A plain `go test`
// then names every test, so a bare "ok" means that TestMain ran none.
func (r *Reader) Expect(command string) {
	r.goTest.mustName = plainGoTest().MatchString(command) && !strings.Contains(command, "v=false")
}

// Write never fails.
func (r *Reader) Write(p []byte) (int, error) {
	for rest := p; len(rest) > 0; {
		rest = rest[r.log.fill(rest):]
		if line, at, ok := r.log.overlong(); ok {
			r.readLines(line, at)
		}
		r.readLines(r.log.complete())
	}
	return len(p), nil
}

// readLines takes text that ends in a newline.
func (r *Reader) readLines(text []byte, at int64) {
	dirty := bytes.IndexByte(text, escape) >= 0 || bytes.IndexByte(text, '\r') >= 0
	for len(text) > 0 {
		n := bytes.IndexByte(text, '\n')
		line := text[:n]
		if dirty {
			r.plain = appendPlain(r.plain[:0], line)
			line = r.plain
		}
		if r.holder == nil {
			r.offer(line, at)
		} else if r.holder.read(line, at) != holding {
			r.holder = nil
		}
		text, at = text[n+1:], at+int64(n+1)
	}
}

func (r *Reader) offer(line []byte, at int64) {
	wanted := r.awake
	if len(line) > 0 {
		wanted |= r.opens[line[0]]
	}
	for i := 0; wanted>>i != 0; i++ {
		bit := uint16(1) << i
		if wanted&bit == 0 {
			continue
		}
		r.awake &^= bit
		switch r.parsers[i].read(line, at) {
		case holding:
			r.holder = r.parsers[i]
			return
		case listening:
			r.awake |= bit
		case idle:
		}
	}
}

// Counts returns the tests seen so far.
func (r *Reader) Counts() Counts { return r.tally.counts() }

// Finish ends the log and judges it together with the command's exit code.
func (r *Reader) Finish(exit int) Report {
	if len(r.log.pending()) > 0 {
		_, _ = r.Write([]byte{'\n'})
	}
	for _, p := range r.parsers {
		p.end()
	}
	return r.tally.report(exit, r.log.lastLines(tailLines))
}
