package syntax

import (
	"encoding/binary"
	"errors"
	"hash/crc32"
)

// Version changes whenever the same source would encode differently, which
// retires every cache written before.
const Version = 4

// errDamaged means that the bytes are not what Encode wrote.
var errDamaged = errors.New("cached facts are damaged")

// Encode packs the facts: a checksum, the strings, then numbers.
func (f *File) Encode() []byte {
	e := encoder{index: map[string]int{}}
	e.numbers(int(f.Language), e.intern(f.Package), len(f.Defs), len(f.Imports), len(f.Refs), len(f.Exprs))
	for _, d := range f.Defs {
		e.numbers(e.intern(d.Name), e.intern(d.Owner), e.intern(string(d.Kind)), bit(d.Test), int(d.Parent),
			d.Line, d.FirstLine, d.EndLine, d.Span.Start, d.Span.End, int(d.Type), d.Arity, len(d.Bases))
		for _, base := range d.Bases {
			e.numbers(int(base))
		}
	}
	for _, imp := range f.Imports {
		e.numbers(e.intern(imp.Name), int(imp.Expr), int(imp.Scope), imp.Line)
	}
	line := 0
	for _, ref := range f.Refs {
		e.numbers(int(ref.Expr), int(ref.In), ref.Line-line, ref.Arity<<1|bit(ref.Call))
		line = ref.Line
	}
	for _, x := range f.Exprs {
		e.numbers(int(x.Op), e.intern(x.Name), int(x.A), int(x.B))
	}
	out := make([]byte, crc32.Size, len(e.text)+len(e.lengths)+len(e.body)+24)
	out = binary.AppendVarint(out, int64(len(e.text)))
	out = append(out, e.text...)
	out = binary.AppendVarint(out, int64(len(e.index)))
	out = append(append(out, e.lengths...), e.body...)
	binary.BigEndian.PutUint32(out, crc32.ChecksumIEEE(out[crc32.Size:]))
	return out
}

// Decode unpacks what Encode wrote. The checksum vouches for all that follows it.
func Decode(data []byte) (*File, error) {
	if len(data) <= crc32.Size || binary.BigEndian.Uint32(data) != crc32.ChecksumIEEE(data[crc32.Size:]) {
		return nil, errDamaged
	}
	d := decoder{data: data[crc32.Size:]}
	d.readStrings()
	f := &File{Language: Language(d.number()), Package: d.text()}
	f.Defs = sized[Def](d.number())
	f.Imports = sized[Import](d.number())
	f.Refs = sized[Ref](d.number())
	f.Exprs = sized[Expr](d.number())
	for i := range f.Defs {
		f.Defs[i] = Def{
			Name: d.text(), Owner: d.text(), Kind: Kind(d.text()), Test: d.number() == 1, Parent: DefID(d.number()),
			Line: d.number(), FirstLine: d.number(), EndLine: d.number(), Span: Span{d.number(), d.number()},
			Type: d.expr(), Arity: d.number(), Bases: sized[ExprID](d.number()),
		}
		for j := range f.Defs[i].Bases {
			f.Defs[i].Bases[j] = d.expr()
		}
	}
	for i := range f.Imports {
		f.Imports[i] = Import{Name: d.text(), Expr: d.expr(), Scope: DefID(d.number()), Line: d.number()}
	}
	for i, line := 0, 0; i < len(f.Refs); i++ {
		expr := d.expr()
		in := DefID(d.number())
		step := d.number()
		flags := d.number()
		line += step
		f.Refs[i] = Ref{Expr: expr, In: in, Line: line, Call: flags&1 == 1, Arity: flags >> 1}
	}
	for i := range f.Exprs {
		f.Exprs[i] = Expr{Op: Op(d.number()), Name: d.text(), A: d.expr(), B: d.expr()}
	}
	return f, nil
}

func sized[T any](n int) []T {
	if n == 0 {
		return nil
	}
	return make([]T, n)
}

func bit(set bool) int {
	if set {
		return 1
	}
	return 0
}

type encoder struct {
	index               map[string]int
	text, lengths, body []byte
}

func (e *encoder) intern(s string) int {
	i, ok := e.index[s]
	if !ok {
		i = len(e.index)
		e.index[s] = i
		e.text = append(e.text, s...)
		e.lengths = binary.AppendVarint(e.lengths, int64(len(s)))
	}
	return i
}

func (e *encoder) numbers(values ...int) {
	for _, v := range values {
		e.body = binary.AppendVarint(e.body, int64(v))
	}
}

type decoder struct {
	data    []byte
	strings []string
}

func (d *decoder) number() int {
	v, size := binary.Varint(d.data)
	d.data = d.data[size:]
	return int(v)
}

func (d *decoder) expr() ExprID { return ExprID(d.number()) }
func (d *decoder) text() string { return d.strings[d.number()] }

func (d *decoder) readStrings() {
	size := d.number()
	text := string(d.data[:size])
	d.data = d.data[size:]
	d.strings = make([]string, d.number())
	for i := range d.strings {
		length := d.number()
		d.strings[i] = text[:length]
		text = text[length:]
	}
}
