// Package pullrequest writes the documents that hand a drill over, and opens the pull request: the body, the report,
// and the call of gh. The package document has their wording, and forge knows where a pull request goes.
package pullrequest

import (
	"cmp"
	"context"
	"fmt"
	"path/filepath"
	"strings"

	"github.com/drill-tui/drill-tui/internal/git"
	"github.com/drill-tui/drill-tui/internal/phrase"
	"github.com/drill-tui/drill-tui/internal/termtext"
	"github.com/drill-tui/drill-tui/internal/textfile"
	"github.com/drill-tui/drill-tui/ledger"
	"github.com/drill-tui/drill-tui/model/internal/craft"
	"github.com/drill-tui/drill-tui/model/internal/document"
	"github.com/drill-tui/drill-tui/model/internal/evidence"
	"github.com/drill-tui/drill-tui/model/internal/facts"
	"github.com/drill-tui/drill-tui/model/internal/forge"
	"github.com/drill-tui/drill-tui/model/internal/gate"
	"github.com/drill-tui/drill-tui/model/internal/judge"
	"github.com/drill-tui/drill-tui/model/internal/task"
)

// Request renders the pull request's body. What the author has edited in its file is kept.
type Request struct {
	// Title and Why, when empty, are the ones given last, or else come from the commit.
	Title, Why string
	// Issue is the task's when empty.
	Issue string
	// Out is the file; the task's PR_BODY.md when empty. A file of git's or of a ledger's is refused.
	Out string
	// Version, if set, is that of the PR which the user was shown. Saving is refused if the file has changed since.
	Version string
}

// PR is a rendered pull request.
type PR struct {
	Task  string `json:"task"`
	Title string `json:"title"`
	Why   string `json:"why"`
	// Body is the content of the file: the title, a blank line, and Description.
	Body        string `json:"body"`
	Description string `json:"-"`
	BodyPath    string `json:"bodyPath"`
	// Version identifies the file as it is on disk, or its absence.
	Version string `json:"version"`
	// Lint is nil when pr_lint is off, unless the body is too long for GitHub.
	Lint *craft.Description `json:"lint"`
	// Recorded says that this call recorded the body, and UpToDate that the pr gate holds for this very text.
	Recorded bool     `json:"recorded"`
	UpToDate bool     `json:"upToDate"`
	Warnings []string `json:"warnings"`
}

// Blocked reports whether the lint keeps the body from being recorded.
func (pr PR) Blocked() bool { return pr.Lint != nil && !pr.Lint.OK }

// Preview renders and lints the body, and writes nothing.
func Preview(ctx context.Context, t *task.Task, request Request) (PR, error) {
	pr, _, err := render(ctx, t, request)
	return pr, err
}

// Save writes the body to its file, without recording it.
func Save(ctx context.Context, t *task.Task, request Request) (PR, error) {
	if err := t.Workspace.CheckWritable(); err != nil {
		return PR{}, err
	}
	pr, file, err := render(ctx, t, request)
	if err != nil {
		return PR{}, err
	}
	if file.foreign {
		kept, err := t.Folder.SaveArtifact("replaced", ".md", file.content)
		if err != nil {
			return PR{}, err
		}
		pr.Warnings = append(pr.Warnings, fmt.Sprintf("%s was not written by drill-tui. What it held is kept in %s.", filepath.Base(file.path), kept))
	}
	if err := file.save(pr.Body, cmp.Or(request.Version, pr.Version)); err != nil {
		return PR{}, err
	}
	evidence.BackUp(t)
	pr.Version = ledger.DigestOf([]byte(pr.Body))
	return pr, nil
}

// Record writes the body and, unless the lint blocks it, records it for HEAD.
func Record(ctx context.Context, t *task.Task, request Request) (PR, error) {
	head, err := t.Committed(ctx)
	if err != nil {
		return PR{}, err
	}
	pr, err := Save(ctx, t, request)
	if err != nil {
		return PR{}, err
	}
	return recordBody(ctx, t, head, pr)
}

// RecordFile lints a body that was written elsewhere, with its title on the first line, and records it unless it is blocked.
func RecordFile(ctx context.Context, t *task.Task, path string) (PR, error) {
	if err := t.Workspace.CheckWritable(); err != nil {
		return PR{}, err
	}
	pr := PR{Task: t.ID, BodyPath: t.Workspace.Absolute(path), Warnings: []string{}}
	content, err := readBody(pr.BodyPath)
	if err != nil {
		return PR{}, err
	}
	head, err := t.Committed(ctx)
	if err != nil {
		return PR{}, err
	}
	pr.Body = textfile.Decode(content)
	pr.Version = ledger.DigestOf(content)
	pr.Title, pr.Description = document.SplitTitle(pr.Body)
	pr.Lint = lint(t, pr)
	if facts.Scrubber(t).Scrub(pr.Body) != pr.Body {
		pr.Warnings = append(pr.Warnings, "The body has a local path or something shaped like a secret; look before you publish it.")
	}
	return recordBody(ctx, t, head, pr)
}

func lint(t *task.Task, pr PR) *craft.Description {
	if err := forge.CheckLength(pr.Description); err != nil {
		return new(craft.TooLong(pr.Title, err))
	}
	if !t.Config().PRLint {
		return nil
	}
	return new(craft.LintPR(pr.Title, pr.Description))
}

func render(ctx context.Context, t *task.Task, request Request) (PR, *bodyFile, error) {
	known, err := facts.Gather(ctx, t)
	if err != nil {
		return PR{}, nil, err
	}
	file, err := openBodyFile(t, request.Out)
	if err != nil {
		return PR{}, nil, err
	}
	story, err := facts.StoryOf(ctx, t)
	if err != nil {
		return PR{}, nil, err
	}
	draft := &file.draft
	edited := draft.Read(file.name, known.Scrub(textfile.Decode(file.content)), request.Out == "")
	isUntouched := edited == "" || strings.HasSuffix(draft.Renders[file.name], edited)
	file.foreign = edited == "" && len(file.content) > 0
	draft.Title = cmp.Or(strings.TrimSpace(request.Title), draft.Title)
	draft.Why = cmp.Or(strings.TrimSpace(request.Why), draft.Why)
	draft.Issue = cmp.Or(request.Issue, draft.Issue)
	known.Issue = cmp.Or(draft.Issue, known.Issue)

	pr := PR{
		Task: t.ID, Title: known.Title(cmp.Or(draft.Title, story.Title)), Why: cmp.Or(draft.Why, story.Why),
		BodyPath: file.path, Version: ledger.DigestOf(file.content), Warnings: []string{},
	}
	template := forge.Template(t.Root)
	description, clashed := draft.Render(file.name, pr.Title, known.Body(pr.Why, template), edited)
	pr.Description = description
	pr.Body = document.JoinTitle(pr.Title, description)
	pr.Lint = lint(t, pr)
	prGate := known.Gate(gate.PR)
	pr.UpToDate = prGate.OK && prGate.Record.SHA256 == ledger.DigestOf([]byte(pr.Body))
	if clashed {
		pr.Warnings = append(pr.Warnings, "A line that you edited has changed in the ledger too. The body has both versions; delete the one that is out of date.")
	}
	if prompts := document.LeftoverPrompts(template, description); len(prompts) > 0 {
		first := phrase.Cut(termtext.Line(prompts[0]), 60)
		pr.Warnings = append(pr.Warnings, fmt.Sprintf("The body still has %s of the template to answer or delete, starting with %q.", phrase.Count(len(prompts), "prompt"), first))
	}
	if pr.Why == "" && isUntouched {
		pr.Warnings = append(pr.Warnings, "Neither the commit nor the task gives a reason for the change, and a maintainer looks for that first. Give it as the PR's “why”, or in the commit message.")
	}
	return pr, file, nil
}

// recordBody cites a copy of the body, since the file itself goes on being edited.
func recordBody(ctx context.Context, t *task.Task, head git.Head, pr PR) (PR, error) {
	if pr.Blocked() {
		return pr, nil
	}
	copied, err := t.Folder.SaveArtifact("pr", ".md", []byte(pr.Body))
	if err != nil {
		return PR{}, err
	}
	record := ledger.Record{
		Kind: ledger.KindPR, Note: "not linted", Text: pr.Title, BodyPath: pr.BodyPath, Head: head.Commit, Tree: head.Tree,
		Log: copied, SHA256: ledger.DigestOf([]byte(pr.Body)),
	}
	if pr.Lint != nil {
		record.Note = fmt.Sprintf("lint score %d — %s", pr.Lint.Score, pr.Lint.Verdict)
	}
	if err := markEnd(ctx, t, &record); err != nil {
		return PR{}, err
	}
	if err := evidence.Append(ctx, t, record); err != nil {
		return PR{}, err
	}
	pr.Recorded = true
	verdict, err := judge.Audit(ctx, t)
	pr.UpToDate = err == nil && verdict.Gate(gate.PR).OK // the body is recorded even if the audit fails
	return pr, nil
}

// markEnd makes a body's record the end of its task, if the drill is ready. The files tell a later change from this one.
func markEnd(ctx context.Context, t *task.Task, body *ledger.Record) error {
	now, err := judge.Audit(ctx, t)
	if err != nil || !now.Ready || now.Snapshot() == nil {
		return err
	}
	base, err := now.DiffBase()
	if err != nil {
		return err
	}
	changes, err := t.Repo.Changes(ctx, base, body.Tree)
	body.Finished = true
	body.BaseCommit = base
	body.Files = git.Paths(changes)
	return err
}
