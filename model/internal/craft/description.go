package craft

import (
	"fmt"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/drill-tui/drill-tui/internal/lazyre"
)

const (
	shortSubject   = 50
	longestSubject = 72
)

// Description is the advice on a pull request's title and body.
type Description struct {
	OK      bool     `json:"ok"` // no blocker
	Score   int      `json:"score"`
	Subject string   `json:"subject"`
	Issues  Issues   `json:"issues"`
	Good    []string `json:"good"`
	Verdict string   `json:"verdict"`
}

var (
	// A leading "[tag]", then a Conventional Commits or "area:" prefix.
	subjectPrefix = lazyre.New(`^(?:(?:\[[^\]]*\]|\([^)]*\))\s*)?(?:[\w./-]+(?:\([^)]*\))?!?:(?:\s+|$))?`)
	subjectTag    = lazyre.New(`\[[^\]]{1,40}\]|\([^)]{1,40}\)`)
	unfinished    = lazyre.New(`(?i)^(?:\W*wip\b|(?:fixup|squash)!)`)
	inflected     = lazyre.New(`^[a-z]+(?:ing|ed)$`)
	plainVerb     = lazyre.New(`^(?:red|shed|shred|embed|bring|ping|ring|string|swing|(?:f|n|s|w|sp|bl|exc|proc|succ|res)eed)$`)
	vagueWord     = lazyre.New(`^(?:(?:bug|hot)?fix(?:es|ed|ing)?|updat(?:e[sd]?|ing)|chang(?:e[sd]?|ing)|add(?:ed)?|patch(?:es)?|` +
		`(?:bug|issue|problem|error|thing|tweak|test|file|cleanup)s?|build|code|clean|up|misc|te?mp|phase|part|done|stuff|` +
		`various|minor|small|quick|some|more|few|a|an|the|and|for|it|this|that|again|\d+)$`)
	reference = lazyre.New(`(?i)#\d|https?://|\b(?:jira|issue|ticket|linear|github)\b`)
	picture   = lazyre.New(`(?i)!\[|\.(?:png|jpg|gif|mp4)|screenshot|screen ?cast|video`)

	motive     = words(`because|so that|reason|why|in order to|to avoid|trade-?off|motivation`)
	testWords  = words(`test(?:s|ed|ing)?`)
	visual     = words(`ui|front-?end|component|style|css|screen|button|form|layout`)
	postponing = words(`clean(?:ed|ing)?\s*up later|do it later|will fix later|temporary|for now`)
	scoping    = words(`next steps|follow-?ups?|not in this pr|out of scope`)
)

// LintDescription judges a description whose first line is its title.
func LintDescription(text string) Description {
	subject, rest, _ := strings.Cut(tidy(text), "\n")
	return lintDescription(strings.TrimSpace(subject), rest)
}

// LintPR judges a title and a body that are given apart.
func LintPR(title, body string) Description { return lintDescription(title, "\n"+body) }

// TooLong is the advice on a body that the host would refuse. Nothing else is judged until it fits.
func TooLong(title string, reason error) Description {
	message := "It cannot be sent, because " + reason.Error() + "."
	return scored(title, Issues{{Blocker, "body-length", message}}, praise{})
}

func lintDescription(subject, rest string) Description {
	if subject == "" {
		return scored("", Issues{{Blocker, "subject", "There is no title. Start with one, on a line of its own."}}, praise{})
	}
	body := strings.TrimSpace(htmlComment().ReplaceAllString(rest, ""))
	second, _, _ := strings.Cut(rest, "\n")

	issues := lintSubject(subject)
	issues.addIf(body == "", Blocker, "no-body", "There is only a title. Say below it what was wrong and why this fixes it.")
	issues.addIf(strings.TrimSpace(second) != "", Nit, "blank-line", "Leave a blank line after the title.")
	prose := withoutCode(body)
	if body != "" {
		issues.addIf(!motive.in(prose), Warn, "why-missing", "Give the reason for the change; the diff shows only what it is.")
		issues.addIf(!reference().MatchString(body), Info, "no-ref", "Link the issue or discussion behind the change, if there is one.")
		issues.addIf(!testWords.in(body), Warn, "no-test-steps", "Say how the change was tested.")
		issues.addIf(visual.in(subject+"\n"+prose) && !picture().MatchString(body), Info, "ui-no-visual", "If this changes what users see, add a picture.")
		issues.addIf(postponing.in(prose), Warn, "later-trap", "Work put off with "+quoted(postponing.find(prose))+" tends to stay undone. Do it here or link an issue for it.")
	}

	good := praise{}
	good.addIf(utf8.RuneCountInString(subject) <= shortSubject, "The title is short.")
	good.addIf(motive.in(prose), "It gives a reason.")
	good.addIf(testWords.in(body), "It mentions tests.")
	good.addIf(scoping.in(prose), "It says what is left out.")
	return scored(subject, issues, good)
}

func lintSubject(subject string) Issues {
	length := utf8.RuneCountInString(subject)
	bare := strings.ToLower(subjectPrefix().ReplaceAllString(subject, ""))
	first, _, _ := strings.Cut(bare, " ")
	first = strings.Trim(first, ":.,")

	issues := Issues{}
	issues.addIf(length > longestSubject, Blocker, "subject-length", fmt.Sprintf("The title has %d characters. Cut it to %d at most.", length, longestSubject))
	issues.addIf(length > shortSubject && length <= longestSubject, Nit, "subject-length", fmt.Sprintf("The title has %d characters; %d fit everywhere.", length, shortSubject))
	issues.addIf(inflected().MatchString(first) && !plainVerb().MatchString(first), Warn, "imperative", fmt.Sprintf(`Start the title with a command, like "Reject", rather than %q.`, first))
	issues.addIf(strings.HasSuffix(subject, "."), Nit, "subject-period", "Drop the title's full stop.")
	issues.addIf(unfinished().MatchString(subject) || saysNothing(bare), Blocker, "bad-subject", `The title does not say what changes. Name the behaviour, as in "Reject empty ranges".`)
	issues.addIf(len(subjectTag().FindAllString(subject, 3)) > 2, Nit, "tags", "Keep to two tags in the title.")
	return issues
}

// saysNothing holds for "fix stuff" and not for "fix the overflow": one word of
// substance is enough.
func saysNothing(title string) bool {
	fields := strings.FieldsFunc(title, func(r rune) bool { return !unicode.In(r, unicode.Letter, unicode.Digit) })
	return !slices.ContainsFunc(fields, func(word string) bool { return !vagueWord().MatchString(word) })
}

func scored(subject string, issues Issues, good praise) Description {
	blockers := len(issues.At(Blocker))
	verdict := "ok"
	switch {
	case blockers > 0:
		verdict = "fix blockers first"
	case len(issues) > 0:
		verdict = "polish"
	}
	score := max(0, 100-25*blockers-10*len(issues.At(Warn))-3*len(issues.At(Nit)))
	return Description{OK: blockers == 0, Score: score, Subject: subject, Issues: issues, Good: good, Verdict: verdict}
}
