package document

import (
	"cmp"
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
	issueBlank      = lazyre.New(`(?im)^(?:[-*] +)?(?:fix(?:es)?|close[sd]?|resolve[sd]?):? *#? *(?:\([a-z _]*\)|<[a-z _-]*>|\[[a-z _]*\]|[xn]+|issue\w*|_+|\?+|\.{3})? *$|^(?:[\w.-]+/[\w.-]+)?#[xn]+ *$`)
)

var (
	// A prompt is a question, an order, an example or a placeholder.
	prompt = lazyre.New(`(?im)^[-_*\[<(> ]*(?:(?:please|briefly),? )*(?:describe|explain|provide|include|list|summari[sz]e|write|give|tell|replace|` +
		`paste|attach|insert|enter|fill|link|mention|put|read|delete|remove|make sure|thanks?|e\.g|todo|tbd)\b|\bplease\b|\bhere\W*$|\?\W*$`)
	// A form is what the author or a bot still needs: a check box, a table, a reference, a bot's command, a release
	// note, or a statement that the author makes.
	form = lazyre.New("(?im)^\\s*(?:(?:[-*+]|\\d+\\.) +\\[[ x]\\]|\\||/[a-z-]+\\b|```release-note|(?:release notes?|changelog|signed-off-by):)|" +
		`#\d|^closes \S|\bI(?: hereby)? (?:agree|confirm|certify|affirm|understand|accept|acknowledge|have (?:read|signed))\b|\blicen[cs]e`)
)

// slot is a template's heading with what stands under it. The first slot has what stands before any heading.
type slot struct {
	heading, name, text string
	// answer is the heading of our section that went here, or "".
	answer string
}

// boldLevel is the level of a line in bold that serves as a heading. It lies under any real one.
const boldLevel = 7

func (s slot) level() int {
	return cmp.Or(len(s.heading)-len(strings.TrimLeft(s.heading, "#")), boldLevel)
}

// fill lays sections into a pull request template. What the template does not ask for follows it, and then the ending.
// The first section, the reason, comes first. Check boxes are left for the author to tick.
func fill(template string, sections []section, ending, closes string) string {
	// Comments are instructions to the author, and an unclosed one would hide the rest.
	template = templateComment().ReplaceAllString(template, "")
	if blank := issueBlank().FindStringIndex(template); blank != nil && closes != "" {
		template = template[:blank[0]] + closes + template[blank[1]:]
		closes = ""
	}
	slots := slotsOf(template)
	var leading, trailing []string
	for i, s := range sections {
		switch own := introduced(headingBeside(slots, s.heading), s.content); {
		case s.content == "" || place(slots, s):
		case i == 0:
			leading = append(leading, own)
		default:
			trailing = append(trailing, own)
		}
	}
	trailing = append(trailing, ending)
	if closes != "" && !place(slots, section{heading: "Closes", content: closes, askedBy: []func() *regexp.Regexp{asksIssue}}) {
		trailing = append(trailing, closes)
	}
	opening := blocks(slices.DeleteFunc(splitBlocks(slots[0].text), isPrompt)...)
	middle := each(withoutPromptsUnder(sections[0].heading, slots[1:]), func(s slot) string { return blocks(s.heading, s.text) })
	return blocks(slices.Concat([]string{opening}, leading, middle, trailing)...)
}

// headingBeside returns a heading of the same level as the template's first one, so that neither lies under the other.
func headingBeside(slots []slot, name string) string {
	switch {
	case len(slots) == 1:
		return "## " + name
	case slots[1].level() == boldLevel:
		return "**" + name + "**"
	}
	return strings.Repeat("#", slots[1].level()) + " " + name
}

// place puts a section under the heading that asks for it. Of the text there, only forms stay.
func place(slots []slot, s section) bool {
	for _, asks := range s.askedBy {
		for i := range slots {
			if free := &slots[i]; free.answer == "" && asks().MatchString(free.name) && !asksToChoose().MatchString(free.name) {
				free.text = blocks(s.content, formsIn(free.text))
				free.answer = s.heading
				return true
			}
		}
	}
	return false
}

// withoutPromptsUnder leaves only answers and forms in the subsections of the slot that has this answer.
func withoutPromptsUnder(answer string, slots []slot) []slot {
	at := slices.IndexFunc(slots, func(s slot) bool { return s.answer == answer })
	if at < 0 {
		return slots
	}
	kept := slices.Clone(slots[:at+1])
	for i, s := range slots[at+1:] {
		if s.level() <= slots[at].level() {
			return append(kept, slots[at+1+i:]...)
		}
		if s.answer == "" {
			s.text = formsIn(s.text)
		}
		if s.text != "" {
			kept = append(kept, s)
		}
	}
	return kept
}

// formsIn keeps the paragraphs that are forms. A line such as "Release notes:" keeps the paragraph after it.
func formsIn(text string) string {
	var kept []string
	isIntroduced := false
	for _, paragraph := range splitBlocks(text) {
		isForm := form().MatchString(paragraph)
		if isForm || isIntroduced {
			kept = append(kept, paragraph)
		}
		isIntroduced = isForm && strings.HasSuffix(paragraph, ":")
	}
	return blocks(kept...)
}

// isPrompt reports whether a paragraph only tells the author what to write in its place.
func isPrompt(paragraph string) bool {
	return prompt().MatchString(paragraph) && !form().MatchString(paragraph)
}

// LeftoverPrompts lists the paragraphs of a template that tell the author what to write, and that a body still has.
func LeftoverPrompts(template, body string) []string {
	inBody := splitBlocks(body)
	var left []string
	for _, s := range slotsOf(templateComment().ReplaceAllString(template, "")) {
		for _, paragraph := range splitBlocks(s.text) {
			if isPrompt(paragraph) && slices.Contains(inBody, paragraph) {
				left = append(left, paragraph)
			}
		}
	}
	return left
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
