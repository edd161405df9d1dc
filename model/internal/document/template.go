package document

import (
	"regexp"
	"slices"
	"strings"

	"github.com/drill-tui/drill-tui/internal/lazyre"
)

// section is one part of the body, with the template headings that ask for it,
// the most specific first.
type section struct {
	heading, content string
	askedBy          []func() *regexp.Regexp
}

var (
	asksWhy      = lazyre.New(`(?i)\b(?:why|motivation|problem|rationale|reason|background|context)\b`)
	asksSummary  = lazyre.New(`(?i)\b(?:summary|description|describe|overview|purpose)\b`)
	asksChanges  = lazyre.New(`(?i)^\W*(?:what|changes?|proposed|solution|implementation)\b`)
	asksTests    = lazyre.New(`(?i)\b(?:test(?:s|ed|ing)?|verif\w+|validat\w+|QA)\b`)
	asksReview   = lazyre.New(`(?i)^\W*review\W*$`)
	asksIssue    = lazyre.New(`(?i)\b(?:issues?|tickets?)\b`)
	asksToChoose = lazyre.New(`(?i)\b(?:check\s?list|type|kind|breaking)\b`)

	templateHeading = lazyre.New(`^(?:#{1,6} +(\S.*)|\*\*([^*]+)\*\*:?)\s*$`)
	templateComment = lazyre.New(`(?s)<!--.*?(?:-->|$)`)
	templatePrompt  = lazyre.New(`(?i)^[_*\[<(> ]*(?:(?:please|briefly),? )*(?:describe|explain|provide|include|list|summari[sz]e|write|give|tell|replace)\b|\bgoes here\W*$`)
	worthKeeping    = lazyre.New(`(?m)^\s*(?:[-*+] |\d+\. |\|)|#\d`)
	issueBlank      = lazyre.New(`(?im)^(?:[-*] +)?(?:fix(?:es)?|close[sd]?|resolve[sd]?):? *#? *(?:\([a-z _]*\)|<[a-z _-]*>|\[[a-z _]*\]|[xn]+|issue\w*|_+|\?+|\.{3})? *$|^(?:[\w.-]+/[\w.-]+)?#[xn]+ *$`)
)

// slot is a template's heading with what stands under it.
type slot struct {
	heading, name, text string
	filled              bool
}

// fill lays sections into a pull request template. What the template does not
// ask for follows it; its check boxes are left for the author to tick.
func fill(template string, sections []section, closes string) string {
	// Comments are instructions to the author, and an unclosed one would hide the rest.
	template = templateComment().ReplaceAllString(template, "")
	if blank := issueBlank().FindStringIndex(template); blank != nil && closes != "" {
		template, closes = template[:blank[0]]+closes+template[blank[1]:], ""
	}
	slots := slotsOf(template)
	var leading, trailing []string
	for i, s := range sections {
		switch own := introduced("## "+s.heading, s.content); {
		case s.content == "" || place(slots, s):
		case i == 0:
			leading = append(leading, own)
		default:
			trailing = append(trailing, own)
		}
	}
	if closes != "" && !place(slots, section{content: closes, askedBy: []func() *regexp.Regexp{asksIssue}}) {
		trailing = append(trailing, closes)
	}
	middle := each(slots, func(s slot) string { return blocks(s.heading, s.text) })
	return blocks(slices.Concat(leading, middle, trailing)...)
}

func place(slots []slot, s section) bool {
	for _, asks := range s.askedBy {
		for i := range slots {
			if free := &slots[i]; !free.filled && asks().MatchString(free.name) && !asksToChoose().MatchString(free.name) {
				free.text, free.filled = blocks(append(slices.DeleteFunc(splitBlocks(free.text), isPrompt), s.content)...), true
				return true
			}
		}
	}
	return false
}

// isPrompt reports whether a paragraph only tells the author what to write in its place.
func isPrompt(paragraph string) bool {
	return templatePrompt().MatchString(paragraph) && !worthKeeping().MatchString(paragraph)
}

func slotsOf(markdown string) []slot {
	slots := []slot{{}}
	var code fences
	for line := range strings.SplitSeq(markdown, "\n") {
		if heading := templateHeading().FindStringSubmatch(line); !code.covers(line) && heading != nil {
			slots = append(slots, slot{heading: strings.TrimSpace(line), name: heading[1] + heading[2]})
		} else {
			slots[len(slots)-1].text += line + "\n"
		}
	}
	slots[len(slots)-1].text += code.open
	for i := range slots {
		slots[i].text = blocks(splitBlocks(slots[i].text)...)
	}
	return slots
}

// sectionOf returns what stands under a heading.
func sectionOf(body, heading string) string {
	for _, s := range slotsOf(body) {
		if s.name == heading {
			return s.text
		}
	}
	return ""
}
