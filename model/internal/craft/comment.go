package craft

import (
	"strings"
	"unicode/utf8"

	"github.com/drill-tui/drill-tui/internal/lazyre"
)

const longestComment = 1200

// Comment is the advice on one review comment.
type Comment struct {
	OK        bool     `json:"ok"` // no blocker and no warning
	Blockers  int      `json:"blockers"`
	Warns     int      `json:"warns"`
	Issues    Issues   `json:"issues"`
	Good      []string `json:"good"`
	Suggested *string  `json:"suggested"` // a gentler wording; nil if there is none
	Verdict   string   `json:"verdict"`
}

var (
	label       = lazyre.New(`(?i)^(?:nit|optional|consider|suggestion|fyi|blocker|question):`)
	otherLabel  = lazyre.New(`^[^:\n]{0,23}:(?:\s|$)`)
	sarcasmMark = lazyre.New(`(?:^|\s)/s(?:$|[\s.!])|🙄`)
	offeredCode = lazyre.New("(?im)```|^(?: {4}|\t)[ \t]*\\S|replace with|use this")

	blame       = words(`why did you|you (?:forgot|broke|ignored?|always|never)|your (?:mistake|fault)`)
	judgment    = words(`dumb|stupid|idiotic|ridiculous|obviously|terrible|awful|nonsense|crazy|silly|weird|broken mess`)
	demand      = words(`you (?:should|must|need to|have to|ought to)|i (?:want|insist) you|do it like`)
	sarcasm     = words(`sure, because|yeah,? right|how (?:wonderful|surprising)`)
	diminishing = words(`simply|simple|just|of course|trivially|merely|easy`)
	hyperbole   = words(`always|never|endlessly|nothing ever|everything|every time|constantly`)
	rationale   = words(`because|since|so that|reason|why:\s*\w+|this (?:is|would(?: be)?) (?:better|simpler)|improves|avoids|duplicat\w*|` +
		`consistent with|reads better|harder to (?:read|follow)|tests? (?:pass(?:es)?|fails?)|safer|clearer`)
	objection   = words(`don['’]?t|shouldn['’]?t|wrong|bad|revert|remove|avoids?`)
	alternative = words(`instead|(?:what|how) about|could we|consider|suggest|alternative|propose|what do you think`)
	tried       = words(`(?:un)?tested|i ran|i did not test|verified locally|tests? pass(?:es)?`)
	specialty   = words(`api|security|privacy|concurrency|race|deadlock|accessib\w*|i18n|perf(?:ormance)?`)
	specialist  = words(`expert|owner|team|reviewer|qualified`)
	thanks      = words(`nice|thanks|thank you|good call|great|well done|i learned|appreciate|love this|clean`)
	bigChange   = words(`split|too (?:large|big)|1000 lines|huge pr`)
)

// LintComment judges a comment written by a reviewer or by the author.
func LintComment(text string, by Role) Comment {
	text = strings.TrimSpace(htmlComment().ReplaceAllString(tidy(text), ""))
	if text == "" {
		return Comment{Blockers: 1, Issues: Issues{{Blocker, "empty", "The comment is empty."}}, Good: []string{}, Verdict: "empty"}
	}
	prose := withoutCode(text)
	labelled := label().MatchString(text)

	issues := Issues{}
	issues.addIf(!labelled && otherLabel().MatchString(text), Info, "label-format", "That label is not a usual one: nit, optional, consider, suggestion, fyi, blocker or question.")
	issues.addIf(!labelled, Info, "no-severity-label", `Start with a label such as "Nit:" or "Blocker:", so the author knows what must change.`)
	issues = append(issues, lintTone(prose)...)
	issues.addIf(utf8.RuneCountInString(text) > longestComment, Nit, "length", "This is long for a comment. Split it, or talk it over.")
	issues.addIf(!rationale.in(prose), Nit, "no-why", "Say why it matters.")
	issues.addIf(objection.in(prose) && !alternative.in(prose), Warn, "no-alternative", "This objects without offering another way.")
	issues.addIf(offeredCode().MatchString(text) && !tried.in(prose), Info, "untested-suggestion", "Say whether you ran the code you suggest.")
	issues.addIf(specialty.in(prose) && !specialist.in(prose), Info, "domain", "Someone who knows "+quoted(specialty.find(prose))+" well may need to look too.")
	issues.addIf(by == Reviewer && !thanks.in(prose), Info, "no-praise", "If something here is done well, say that too.")

	good := praise{}
	good.addIf(labelled, "It is labelled.")
	good.addIf(rationale.in(prose), "It gives a reason.")
	good.addIf(bigChange.in(prose), "It raises the size of the change.")

	advice := Comment{Blockers: len(issues.At(Blocker)), Warns: len(issues.At(Warn)), Issues: issues, Good: good}
	advice.OK = advice.Blockers+advice.Warns == 0
	prefix := "Nit: "
	switch {
	case advice.Blockers > 0:
		advice.Verdict = "rewrite before posting"
		prefix = "Blocker: "
	case advice.Warns > 0:
		advice.Verdict = "soften"
		prefix = "Optional: "
	case len(issues) > 0:
		advice.Verdict = "label only"
	default:
		advice.Verdict = "ok"
	}
	if labelled {
		prefix = ""
	}
	if softer := prefix + soften(text); softer != text {
		advice.Suggested = &softer
	}
	return advice
}

func lintTone(prose string) Issues {
	var issues Issues
	flag := func(matches []string, level Level, rule, advice string) {
		issues.addIf(len(matches) > 0, level, rule, quoted(matches)+": "+advice)
	}
	sarcastic := sarcasm.find(prose)
	for _, mark := range sarcasmMark().FindAllString(prose, -1) {
		sarcastic = append(sarcastic, strings.Trim(mark, " \t\n.!"))
	}
	flag(blame.find(prose), Blocker, "blame", "speak of the code, not of its author.")
	flag(judgment.find(prose), Blocker, "judgment", "describe what goes wrong instead of rating it.")
	flag(demand.find(prose), Warn, "demand", "a question or a proposal is easier to act on than an order.")
	flag(sarcastic, Blocker, "sarcasm", "say it plainly; irony does not survive in writing.")
	flag(diminishing.find(prose), Warn, "diminishing", "it may not be easy for the reader.")
	flag(hyperbole.find(prose), Nit, "hyperbole", "name the case in which it happens.")
	issues.addIf(strings.Count(prose, "!") >= 3, Nit, "tone", "So many exclamation marks read as shouting.")
	return issues
}

var (
	gentler = []struct {
		phrase vocabulary
		with   string
	}{
		{words(`you should`), "should we"},
		{words(`you must`), "could we"},
		{words(`you (?:need|have) to`), "we may want to"},
		{words(`why did you`), "what was the reason for"},
		{words(`you forgot`), "this seems to miss"},
		{words(`you broke`), "this breaks"},
		{words(`your code`), "this code"},
		{words(`your function`), "this function"},
		{words(`your method`), "this method"},
		{words(`your variable`), "this variable"},
		{words(`your naming`), "this naming"},
		{words(`just|simply|obviously|of course|clearly|easily|dumb|stupid|idiotic|ridiculous|nonsense|silly`), ""},
	}
	// Removing "silly" from "…, this is silly." leaves words that this matches.
	danglingEnd = lazyre.New(`(?i)\b(?:it|this|that)\s+(?:is|was|seems)\s*[.,]?$`)
)

// soften rewords the prose of a comment and leaves its code as it is.
func soften(text string) string {
	var out strings.Builder
	reword := func(prose string) {
		for _, swap := range gentler {
			prose = swap.phrase.replace(prose, swap.with)
		}
		out.WriteString(prose)
	}
	done := 0
	for _, span := range code().FindAllStringIndex(text, -1) {
		reword(text[done:span[0]])
		out.WriteString(text[span[0]:span[1]])
		done = span[1]
	}
	reword(text[done:])
	if out.String() == text {
		return text
	}
	softer := strings.TrimRight(danglingEnd().ReplaceAllString(strings.TrimSpace(out.String()), ""), ", \n")
	if clause, open := strings.CutSuffix(softer, ";"); open {
		return clause + "."
	}
	return softer
}
