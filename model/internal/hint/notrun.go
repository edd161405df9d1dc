package hint

import (
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/drill-tui/drill-tui/internal/lazyre"
	"github.com/drill-tui/drill-tui/internal/phrase"
	"github.com/drill-tui/drill-tui/model/internal/advice"
	"github.com/drill-tui/drill-tui/runner"
)

// changedTestsDidNotRun comes before the other causes, which all take it for granted that those tests ran.
func (p Proof) changedTestsDidNotRun() []advice.Advice {
	isProof := (p.Red.Kind == runner.Failed || p.Red.Kind == runner.Crashed) && p.Green.Kind == runner.Passed
	switch {
	case isProof:
		return nil
	case len(p.CannotRunHere) > 0 && (len(p.NotRun) > 0 || p.Green.Counts == runner.Counts{}):
		return sayAndDo("The changed tests did not run. "+p.CannotRunHere[0],
			advice.ByHand("prove it on that system"), advice.Do(advice.ProveCommand, "give a command that builds and runs them for it"))
	case len(p.NotRun) > 0:
		problem := fmt.Sprintf("The command ran other tests, but not %s, so it says nothing about this change.", phrase.List(p.NotRun, named))
		return sayAndDo(problem, advice.Do(advice.ProveCommand, "give a command that runs the changed tests"))
	}
	return nil
}

func (p Proof) otherCommands() []advice.Advice {
	if len(p.AlsoTried) == 0 {
		return nil
	}
	return say("No test was reached by `" + strings.Join(p.AlsoTried, "` or `") + "` either.")
}

// unknownName matches what compilers and interpreters say about a name, or a signature, that does not exist.
var unknownName = lazyre.New(`(?i)undefined|undeclared|unresolved|uninitialized constant|unknown field|unexpected keyword` +
	`|not (?:been )?(?:defined|declared|found)|not a (?:function|constructor|member)|cannot (?:find|import|load)|implicit declaration` +
	`|no (?:attribute|member|method|field|module|function|variant|such|exported)|does not provide|(?:too many|not enough) arguments`)

// notBuiltOnBase tells a test that needs a new name from a bug that is itself an error of the compiler.
func (p Proof) notBuiltOnBase() advice.Advice {
	accept := advice.Do(advice.Waive, "accept it", "red", "build-error")
	firstLine, _, _ := strings.Cut(p.Red.Excerpt, "\n")
	isInFix := slices.ContainsFunc(p.Fix, func(file string) bool {
		return !slices.Contains(p.Tests, file) && strings.Contains("/"+firstLine, "/"+path.Base(file)+":")
	})
	if unknownName().MatchString(p.Red.Excerpt) && !isInFix {
		return advice.Say("The test needs a name that the fix adds, so it does not build on the base: that shows the name is new, not that the bug exists.",
			advice.ByHand("test through code that the base has"), accept)
	}
	accept = advice.Do(advice.Waive, "if this error is the bug, accept it", "red", "build-error")
	return advice.Say("The tests build only with the fix, so none could fail on the base. The bug may be that very error."+logSays(p.Red),
		accept, advice.ByHand("write a test that builds on the base"))
}

// quotedSource matches the lines of code that a compiler prints below an error, and its marks under them.
var quotedSource = lazyre.New(`(?m)^ *\d* *\|(?: .*)?$`)

// logSays quotes the start of a report's excerpt, as a sentence to add to another.
func logSays(report runner.Report) string {
	const longest = 240
	text := strings.Join(strings.Fields(quotedSource().ReplaceAllString(report.Excerpt, "")), " ")
	if text == "" {
		return ""
	}
	return " The log says: “" + phrase.Cut(text, longest) + "”."
}
