package sourcecode

import "math"

// output collects tokens, and puts each directive or example before the code that follows it.
type output struct {
	tokens []Token
	// comments are those that have not been passed yet.
	comments []comment
}

func (o *output) add(token Token) { o.tokens = append(o.tokens, token) }

// code adds a token that starts at the given offset in the source.
func (o *output) code(offset int, text string) {
	o.passComments(offset)
	o.add(Token{Code, text})
}

func (o *output) passComments(offset int) {
	for len(o.comments) > 0 && o.comments[0].start < offset {
		if c := o.comments[0]; c.text != "" {
			o.add(Token{c.kind, c.text})
		}
		o.comments = o.comments[1:]
	}
}

func (o *output) finish() []Token {
	o.passComments(math.MaxInt)
	return o.tokens
}
