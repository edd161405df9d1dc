package outcome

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
	idle      claim = iota // those that start with one of its first bytes
	listening              // all of them
	holding                // all of them, alone: tests often print another runner's output
)

// parserRow describes one parser.
type parserRow struct {
	// firstBytes are the bytes that a line can start with when it wakes the idle parser.
	firstBytes string
	create     func(*tally) parser
}

// parserTable lists every parser. Each line is offered to them in this order.
var parserTable = []parserRow{
	{"=-oF?pfe", func(t *tally) parser { return &goTest{tally: t, since: t.log.base} }},
	{"{", func(t *tally) parser { return &goJSON{tally: t} }},
	{"=.FERsxPnIb0123456789", func(t *tally) parser { return &pytest{session: newSession(t)} }},
	{"=tsrRFE", func(t *tally) parser { return &unittest{session: newSession(t)} }},
	{" ", func(t *tally) parser { return &nextest{session: newSession(t)} }},
	{" re", func(t *tally) parser { return &cargo{session: newSession(t)} }},
	{" {", func(t *tally) parser { return &vitest{session: newSession(t)} }},
	{" PFTN", func(t *tally) parser { return &jest{session: newSession(t)} }},
	{" ", func(t *tally) parser { return &mocha{session: newSession(t)} }},
	{"\xe2\xef", func(t *tally) parser { return &nodeSpec{session: newSession(t)} }},
	{"T1on", func(t *tally) parser { return &tap{tally: t} }},
}

// dispatcher gives each line to the parsers that want it.
type dispatcher struct {
	all         []*parserState
	byFirstByte [256][]*parserState
	listeners   int          // how many parsers are listening
	holder      *parserState // the parser that is holding, if one is
}

type parserState struct {
	parser
	wakesOn   [256]bool
	listening bool
}

func newDispatcher(table []parserRow, t *tally) *dispatcher {
	d := &dispatcher{}
	for _, row := range table {
		p := &parserState{parser: row.create(t)}
		for _, b := range []byte(row.firstBytes) {
			p.wakesOn[b] = true
			d.byFirstByte[b] = append(d.byFirstByte[b], p)
		}
		d.all = append(d.all, p)
	}
	return d
}

func (d *dispatcher) offer(line []byte, at int64) {
	if p := d.holder; p != nil {
		if wish := p.read(line, at); wish != holding {
			d.holder = nil
			d.setListening(p, wish == listening)
		}
		return
	}
	candidates := d.all
	if d.listeners == 0 {
		if len(line) == 0 {
			return
		}
		candidates = d.byFirstByte[line[0]]
	}
	for _, p := range candidates {
		wanted := p.listening || len(line) > 0 && p.wakesOn[line[0]]
		if !wanted {
			continue
		}
		wish := p.read(line, at)
		d.setListening(p, wish == listening)
		if wish == holding {
			d.holder = p
			return
		}
	}
}

func (d *dispatcher) setListening(p *parserState, listens bool) {
	switch {
	case listens && !p.listening:
		d.listeners++
	case !listens && p.listening:
		d.listeners--
	}
	p.listening = listens
}

func (d *dispatcher) end() {
	for _, p := range d.all {
		p.end()
	}
}
