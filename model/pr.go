package model

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"strings"

	"github.com/drill-tui/drill-tui/internal/textfile"
	"github.com/drill-tui/drill-tui/ledger"
	"github.com/drill-tui/drill-tui/model/internal/craft"
	"github.com/drill-tui/drill-tui/model/internal/document"
	"github.com/drill-tui/drill-tui/model/internal/forge"
)

// PRRequest renders the pull request's body. What the author has edited in its file is kept.
type PRRequest struct {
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
	Lint *DescriptionLint `json:"lint"`
	// Recorded says that this call recorded the body, and UpToDate that the pr gate holds for this very text.
	Recorded bool     `json:"recorded"`
	UpToDate bool     `json:"upToDate"`
	Warnings []string `json:"warnings"`
}

// Blocked reports whether the lint keeps the body from being recorded.
func (pr PR) Blocked() bool { return pr.Lint != nil && !pr.Lint.OK }

// PreviewPR renders and lints the body, and writes nothing. Its title and reason are the ones to offer for editing.
func (d *Drill) PreviewPR(ctx context.Context, request PRRequest) (PR, error) {
	t, err := d.currentTask(ctx)
	if errors.Is(err, ErrNoTask) {
		t, err = d.taskOrDraft(ctx)
	}
	if err != nil {
		return PR{}, err
	}
	pr, _, err := d.renderPR(ctx, t, request)
	return pr, err
}

// SavePR writes the body to its file, for an editor, without recording it.
func (d *Drill) SavePR(ctx context.Context, request PRRequest) (PR, error) {
	t, err := d.currentTask(ctx)
	if err != nil {
		return PR{}, err
	}
	return d.savePR(ctx, t, request)
}

// RecordPR writes the body and, unless the lint blocks it, records it for HEAD.
func (d *Drill) RecordPR(ctx context.Context, request PRRequest) (PR, error) {
	t, err := d.currentTask(ctx)
	if err != nil {
		return PR{}, err
	}
	if _, err := t.committed(ctx); err != nil {
		return PR{}, err
	}
	pr, err := d.savePR(ctx, t, request)
	if err != nil {
		return PR{}, err
	}
	return d.recordPR(ctx, t, pr)
}

// RecordPRFile lints a body that was written elsewhere, with its title on the first line, and records it unless it is blocked.
func (d *Drill) RecordPRFile(ctx context.Context, path string) (PR, error) {
	t, err := d.currentTask(ctx)
	if err != nil {
		return PR{}, err
	}
	pr := PR{Task: t.ID(), BodyPath: d.absolute(path), Warnings: []string{}}
	content, err := readBody(pr.BodyPath)
	if err != nil {
		return PR{}, err
	}
	pr.Body, pr.Version = textfile.Decode(content), ledger.DigestOf(content)
	pr.Title, pr.Description = document.SplitTitle(pr.Body)
	pr.Lint = d.lintPR(pr)
	if d.scrubber(t).Scrub(pr.Body) != pr.Body {
		pr.Warnings = append(pr.Warnings, "The body has a local path or something shaped like a secret; look before you publish it.")
	}
	return d.recordPR(ctx, t, pr)
}

func (d *Drill) lintPR(pr PR) *DescriptionLint {
	if err := forge.CheckLength(pr.Description); err != nil {
		return new(craft.TooLong(pr.Title, err))
	}
	if !d.config.PRLint {
		return nil
	}
	return new(craft.LintPR(pr.Title, pr.Description))
}

func (d *Drill) renderPR(ctx context.Context, t *task, request PRRequest) (PR, *prFile, error) {
	facts, _, err := d.facts(ctx, t)
	if err != nil {
		return PR{}, nil, err
	}
	file, err := d.openPRFile(t, request.Out)
	if err != nil {
		return PR{}, nil, err
	}
	draft := &file.draft
	edited := draft.Read(file.name, facts.Scrub(textfile.Decode(file.content)), request.Out == "")
	untouched := edited == "" || strings.HasSuffix(draft.Renders[file.name], edited)
	draft.Title, draft.Why = cmp.Or(strings.TrimSpace(request.Title), draft.Title), cmp.Or(strings.TrimSpace(request.Why), draft.Why)
	draft.Issue = cmp.Or(request.Issue, draft.Issue)
	facts.Issue = cmp.Or(draft.Issue, facts.Issue)

	title, why := d.commitStory(ctx, t)
	pr := PR{
		Task: t.ID(), Title: facts.Title(cmp.Or(draft.Title, title)), Why: cmp.Or(draft.Why, why),
		BodyPath: file.path, Version: ledger.DigestOf(file.content), Warnings: []string{},
	}
	var clashed bool
	if pr.Description, clashed = draft.Render(file.name, pr.Title, facts.Body(pr.Why, forge.Template(t.root)), edited); clashed {
		pr.Warnings = append(pr.Warnings, "A line that you edited has changed in the ledger too. The body has both versions; delete the one that is out of date.")
	}
	if pr.Why == "" && untouched {
		pr.Warnings = append(pr.Warnings, "Neither the commit nor the task gives a reason for the change, and a maintainer looks for that first; give one.")
	}
	file.foreign = edited == "" && len(file.content) > 0
	pr.Body, pr.Lint = document.JoinTitle(pr.Title, pr.Description), d.lintPR(pr)
	recorded := facts.Gate(GatePR)
	pr.UpToDate = recorded.OK && recorded.Record.SHA256 == ledger.DigestOf([]byte(pr.Body))
	return pr, file, nil
}

func (d *Drill) savePR(ctx context.Context, t *task, request PRRequest) (PR, error) {
	if d.options.ReadOnly {
		return PR{}, ErrReadOnly
	}
	pr, file, err := d.renderPR(ctx, t, request)
	if err != nil {
		return PR{}, err
	}
	if file.foreign {
		kept, err := t.SaveArtifact("replaced", ".md", file.content)
		if err != nil {
			return PR{}, err
		}
		pr.Warnings = append(pr.Warnings, fmt.Sprintf("%s was not written by drill-tui. What it held is kept in %s.", filepath.Base(file.path), kept))
	}
	if err := file.save(pr.Body, cmp.Or(request.Version, pr.Version)); err != nil {
		return PR{}, err
	}
	pr.Version = ledger.DigestOf([]byte(pr.Body))
	return pr, nil
}

// recordPR cites a copy of the body, since the file itself goes on being edited.
func (d *Drill) recordPR(ctx context.Context, t *task, pr PR) (PR, error) {
	head, err := t.committed(ctx)
	if d.options.ReadOnly {
		err = errors.Join(err, ErrReadOnly)
	}
	if err != nil || pr.Blocked() {
		return pr, err
	}
	record := ledger.Record{
		Kind: ledger.KindPR, Note: "not linted", Text: pr.Title, BodyPath: pr.BodyPath, Head: head.Commit, Tree: head.Tree,
		SHA256: ledger.DigestOf([]byte(pr.Body)),
	}
	if pr.Lint != nil {
		record.Note = fmt.Sprintf("lint score %d — %s", pr.Lint.Score, pr.Lint.Verdict)
	}
	if record.Log, err = t.SaveArtifact("pr", ".md", []byte(pr.Body)); err != nil {
		return PR{}, err
	}
	if err := d.record(ctx, t, record); err != nil {
		return PR{}, err
	}
	verdict, _, err := d.judge(ctx, t)
	pr.Recorded, pr.UpToDate = true, err == nil && verdict.Gate(GatePR).OK
	return pr, nil
}
