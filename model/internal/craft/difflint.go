package craft

import (
	"cmp"
	"errors"
	"fmt"
	"path"
	"slices"
	"strconv"
	"strings"

	"github.com/drill-tui/drill-tui/internal/diff"
	"github.com/drill-tui/drill-tui/internal/lazyre"
	"github.com/drill-tui/drill-tui/internal/project"
	"github.com/drill-tui/drill-tui/internal/testsource"
)

// DiffLint is the advice on the size and make-up of a diff.
type DiffLint struct {
	Files       int         `json:"files"`
	Added       int         `json:"added"`
	Removed     int         `json:"removed"`
	Churn       int         `json:"churn"`
	Approximate bool        `json:"approximate_churn"` // counted from a diffstat
	Tests       []string    `json:"tests_included"`
	Docs        []string    `json:"docs"`
	Verdict     string      `json:"verdict"` // "ok", "warn" or "split"
	Issues      Issues      `json:"issues"`
	MainFiles   []FileChurn `json:"main_files"`
	Status      string      `json:"status,omitempty"` // "unparsed-diff" when the input had only totals
	Note        string      `json:"note,omitempty"`
}

// FileChurn is how much one file changed.
type FileChurn struct {
	File    string `json:"file"`
	Added   int    `json:"added"`
	Removed int    `json:"removed"`

	holdsTest bool
}

var (
	trailingSpace = lazyre.New(`(?m) +$`)
	statRow       = lazyre.New(`(?m)^ ?(\S.*?) +\| +(?:(\d+) *(\+*)(-*)|Bin\b.*)\s*$`)
	statSummary   = lazyre.New(`(\d+) files? changed(?:, (\d+) insertions?\(\+\))?(?:, (\d+) deletions?\(-\))?`)
	docPath       = lazyre.New(`\.(?:md|rst|adoc|txt)$|(?:^|/)docs?/`)
)

// LintFiles judges a parsed diff. The test paths name further files that are tests.
func LintFiles(files []diff.File, testPaths ...string) DiffLint {
	churn := make([]FileChurn, len(files))
	for i, file := range files {
		added, removed := file.Counts()
		holdsTest := project.IsTestWith(testPaths, file.Path) || addsInlineTest(file)
		churn[i] = FileChurn{File: file.Path, Added: added, Removed: removed, holdsTest: holdsTest}
	}
	return judge(total(churn), churn)
}

// LintDiff judges a unified diff or, failing that, the output of git diff --stat.
func LintDiff(text string) (DiffLint, error) {
	text = trailingSpace().ReplaceAllString(text, "")
	if files := diff.Parse(text); len(files) > 0 || strings.TrimSpace(text) == "" {
		return LintFiles(files), nil
	}
	rows := statRows(text)
	summary := statSummary().FindStringSubmatch(text)
	if len(rows) == 0 && summary == nil {
		return DiffLint{}, errors.New("the input is neither a unified diff nor a diffstat; pipe in the output of git diff")
	}
	lint := total(rows)
	if summary != nil {
		lint.Files = number(summary[1])
		lint.Added = number(summary[2])
		lint.Removed = number(summary[3])
	}
	lint.Approximate = true
	if len(rows) == 0 {
		lint.Status = "unparsed-diff"
		lint.Note = "The input has only totals, so only its size was judged."
	}
	return judge(lint, rows), nil
}

// statRows shares each row's count between its marks, which git scales to fit the screen.
func statRows(text string) []FileChurn {
	var rows []FileChurn
	for _, row := range statRow().FindAllStringSubmatch(text, -1) {
		lines := number(row[2])
		pluses := len(row[3])
		minuses := len(row[4])
		removed := lines * minuses / max(pluses+minuses, 1)
		rows = append(rows, FileChurn{File: row[1], Added: lines - removed, Removed: removed, holdsTest: project.IsTest(row[1])})
	}
	return rows
}

// number reads digits that a pattern matched; an absent group counts as 0.
func number(digits string) int {
	n, _ := strconv.ParseInt(digits, 10, 32)
	return int(n)
}

func addsInlineTest(file diff.File) bool {
	return slices.ContainsFunc(file.Hunks, func(hunk diff.Hunk) bool {
		return slices.ContainsFunc(hunk.Lines, func(line diff.Line) bool {
			return line.Op == diff.Add && testsource.MarksInlineTest(file.Path, line.Text)
		})
	})
}

func total(files []FileChurn) DiffLint {
	lint := DiffLint{Files: len(files)}
	for _, file := range files {
		lint.Added += file.Added
		lint.Removed += file.Removed
	}
	return lint
}

func judge(c DiffLint, files []FileChurn) DiffLint {
	c.Churn = c.Added + c.Removed
	c.Tests = []string{}
	c.Docs = []string{}
	c.Issues = Issues{}
	hasSource := false
	for _, file := range files {
		switch {
		case file.holdsTest:
			c.Tests = append(c.Tests, file.File)
		case docPath().MatchString(file.File):
			c.Docs = append(c.Docs, file.File)
		case !slices.Contains([]string{"", ".json", ".yaml", ".yml", ".lock"}, path.Ext(file.File)):
			hasSource = true
		}
	}
	switch {
	case c.Churn > 1000 || c.Files > 30:
		c.Verdict = "split"
	case c.Churn > 400 || c.Files > 12:
		c.Verdict = "warn"
	default:
		c.Verdict = "ok"
	}
	size := fmt.Sprintf("Changed lines: %d; files: %d. ", c.Churn, c.Files)
	imbalance := max(c.Added-c.Removed, c.Removed-c.Added)
	c.Issues.addIf(c.Verdict == "split", Blocker, "size", size+"That is too much to review well at once.")
	c.Issues.addIf(c.Verdict == "warn", Warn, "size", size+"A smaller change would get a closer reading.")
	c.Issues.addIf(hasSource && len(c.Tests) == 0, Warn, "tests", "Code changed and no test did.")
	c.Issues.addIf(c.Churn > 150 && imbalance*20 <= c.Churn, Info, "refactor", "About as much is removed as added. If code only moved, send the move on its own.")
	c.Issues.addIf(len(files) > 0 && len(c.Docs) == len(files), Info, "docs-only", "Only documentation changed.")

	ranked := append([]FileChurn{}, files...)
	slices.SortStableFunc(ranked, func(a, b FileChurn) int { return cmp.Compare(b.Added+b.Removed, a.Added+a.Removed) })
	c.MainFiles = ranked[:min(len(ranked), 3)]
	return c
}

// Plan is an order in which to read a change.
type Plan struct {
	Gate   DiffLint `json:"gate"`
	Passes []string `json:"passes"`
	Notes  []string `json:"notes"`
}

// Plan proposes how to review the change.
func (c DiffLint) Plan() Plan {
	var names []string
	for _, file := range c.MainFiles {
		names = append(names, file.File)
	}
	plan := Plan{
		Gate: c,
		Passes: []string{
			"Read the description and decide whether the change is wanted at all.",
			"Read " + cmp.Or(strings.Join(names, ", "), "the files that changed most") + " next, and raise any doubt about the design straight away.",
			"Go through the rest: tests first, then the other code, then the documentation.",
		},
		Notes: []string{
			"Open the code around each hunk; a diff hides its callers.",
			"Label each comment, and mention what is done well.",
		},
	}
	if c.Verdict != "ok" {
		plan.Notes = append(plan.Notes, c.Issues[0].Message+" Ask for it in parts.")
	}
	return plan
}
