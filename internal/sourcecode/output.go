package sourcecode

import "math"

// output collects tokens, and puts each directive or example before the code that follows it.
type output struct {
	tokens []Token
	// comments are those that have not been passed yet.
	comments []comment
}

func (o *output) add(token Token) { o.tokens = append(o.tokens, token) }

// code adds a token that stands for the source from start to end.
func (o *output) code(start, end int, text string) {
	o.passComments(start)
	o.add(Token{Code, text, start, end})
}

func (o *output) passComments(offset int) {
	for len(o.comments) > 0 && o.comments[0].start < offset {
		if c := o.comments[0]; c.text != "" {
			o.add(Token{c.kind, c.text, c.start, c.end})
		}
		o.comments = o.comments[1:]
	}
}

func (o *output) finish() []Token {
	o.passComments(math.MaxInt)
	return o.tokens
}
