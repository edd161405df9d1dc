package follow

import (
	"context"
	"fmt"
	"slices"
	"sort"
	"strings"

	"github.com/drill-tui/drill-tui/graph/internal/syntax"
	"github.com/drill-tui/drill-tui/internal/diff"
	"github.com/drill-tui/drill-tui/internal/git"
	"github.com/drill-tui/drill-tui/internal/textfile"
)

// Today is the working tree. Its functions are asked often, so they should cache their answers.
type Today struct {
	// Text is "" for a file that cannot be read.
	Text func(file string) string
	File func(file string) *File
}

// Version is the repository as it was in one git tree. It lives for one question, and is used from one goroutine.
type Version struct {
	Tree string
	// Release is the tag or commit that the tree was found by, if it was. Commit is then its full id.
	Release, Commit string

	files   []string
	ctx     context.Context
	repo    *git.Repo
	today   Today
	touched map[string]bool // the files that may differ from today's
	texts   map[string]string
	parsed  map[string]*File
	hunks   map[string][]diff.Hunk
	renames map[string]string // made when first needed
}

// Open lists the files of a tree, and which of them have been touched since.
func Open(ctx context.Context, repo *git.Repo, tree string, today Today) (*Version, error) {
	if !git.IsObjectID(tree) {
		return nil, fmt.Errorf("%q is not the id of a tree", tree)
	}
	files, err := repo.FilesOf(ctx, tree)
	if err != nil {
		return nil, err
	}
	touched, err := repo.Output(ctx, "diff-index", "-z", "--name-only", "--no-renames", "--ignore-submodules", tree, "--")
	if err != nil {
		return nil, err
	}
	v := &Version{
		Tree: tree, files: files, ctx: ctx, repo: repo, today: today,
		touched: map[string]bool{}, texts: map[string]string{}, parsed: map[string]*File{}, hunks: map[string][]diff.Hunk{},
	}
	for _, file := range git.Fields(touched) {
		v.touched[file] = true
	}
	return v, nil
}

// FilesWith lists the tree's files. Git does not list what is in a submodule, so those are taken from today's files.
func (v *Version) FilesWith(today []string) []string {
	files := slices.Clone(v.files)
	for _, file := range v.files {
		from, _ := slices.BinarySearch(today, file+"/")
		to, _ := slices.BinarySearch(today, file+string('/'+1))
		files = append(files, today[from:to]...)
	}
	return files
}

// Text is a file as it was, or "" if it cannot be read.
func (v *Version) Text(file string) string {
	if !v.touched[file] {
		return v.today.Text(file)
	}
	if _, known := v.texts[file]; !known {
		content, _ := v.repo.ReadFile(v.ctx, v.Tree, file)
		v.texts[file] = string(content)
		if textfile.IsUTF16(content) {
			v.texts[file] = textfile.Decode(content)
		}
	}
	return v.texts[file]
}

// Differs reports whether the file has changed since.
func (v *Version) Differs(file string) bool {
	return v.touched[file] && v.Text(file) != v.today.Text(file)
}

// File is a file as it was.
func (v *Version) File(file string) *File {
	if !v.Differs(file) {
		return v.today.File(file)
	}
	if v.parsed[file] == nil {
		v.parsed[file] = parse(file, v.Text(file))
	}
	return v.parsed[file]
}

func parse(file, text string) *File {
	language := syntax.LanguageOf(file)
	if language == syntax.None {
		return NewFile(text, nil)
	}
	facts, _ := syntax.Parse(language, []byte(text)) // without facts, the layout shows the functions
	return NewFile(text, facts)
}

// NameToday is what the file is called now, or "" if it is gone.
func (v *Version) NameToday(file string) string {
	if !v.Differs(file) || v.today.Text(file) != "" {
		return file
	}
	if v.renames == nil {
		v.renames = map[string]string{}
		out, _ := v.repo.Output(v.ctx, "diff-index", "-z", "--name-status", "-M40%", "--diff-filter=R", v.Tree, "--") // else the file counts as gone
		for rename := range slices.Chunk(git.Fields(out), 3) {
			v.renames[rename[1]] = rename[2]
		}
	}
	return v.renames[file]
}

// Clues adds what the old file knows about a line to what the trace says.
func (v *Version) Clues(file string, c Clues) Clues {
	old := v.File(file)
	c.Quote = strings.TrimSpace(old.line(c.Line))
	c.Function = old.FunctionAt(c.Line)
	for _, fn := range old.functions[c.Function] {
		if fn.holds(c.Line) {
			c.Qualified = fn.owner
		}
	}
	return c
}

// Follow finds a line of an old file in the file that has taken its place. It takes what Clues gave.
func (v *Version) Follow(file string, c Clues) Result {
	name := v.NameToday(file)
	if name == "" {
		return Result{c.Line, Lost}
	}
	now := v.today.File(name)
	line, hunk := shift(v.diff(file, name), c.Line)
	// The diff may pair a common line, such as "return nil", with the same line of another function.
	isInPlace := len(now.functions[c.Function]) == 0 || now.isInFunction(c.Function, line)
	if hunk == nil && isInPlace {
		return movedTo(line, c)
	}
	near := c
	near.Line = line
	found := now.Find(near)
	if found.Outcome <= Moved {
		return movedTo(found.Line, c)
	}
	if hunk != nil {
		if alike, ok := now.mostAlike(c.Quote, hunk.NewStart, hunk.NewStart+hunk.NewLines-1); ok {
			return Result{alike, Edited}
		}
		if hunk.OldLines <= largestEdit && line <= now.Length() && now.FunctionAt(line) == c.Function {
			return Result{line, Edited}
		}
	}
	if found.Outcome == Lost {
		found.Line = c.Line
	}
	return found
}

// largestEdit is how many lines a hunk may remove, for its new lines still to stand in the place of each.
const largestEdit = 8

func (v *Version) diff(file, nameToday string) []diff.Hunk {
	if _, known := v.hunks[file]; !known {
		v.hunks[file] = nil
		// If git fails there are no hunks, and the line's function is all that is checked.
		patch, _ := v.repo.Output(v.ctx, "diff", "-U0", "--inter-hunk-context=0", "--histogram", "--ignore-all-space", "--text",
			"--no-color", "--no-ext-diff", "--no-textconv", v.Tree+":"+file, "--", ":(literal)"+nameToday)
		for _, changed := range diff.Parse(string(patch)) {
			v.hunks[file] = changed.Hunks
		}
	}
	return v.hunks[file]
}

// shift gives a line's number after the hunks. If one of them removes the line, it returns that hunk too.
func shift(hunks []diff.Hunk, line int) (int, *diff.Hunk) {
	// A side with no lines is numbered by the line before it.
	after := func(start, count int) int { return start + max(count, 1) }
	passed := sort.Search(len(hunks), func(i int) bool { return after(hunks[i].OldStart, hunks[i].OldLines) > line })
	if passed < len(hunks) {
		if hunk := &hunks[passed]; hunk.OldLines > 0 && hunk.OldStart <= line {
			if hunk.NewLines == 0 {
				return hunk.NewStart + 1, hunk
			}
			return hunk.NewStart + min(line-hunk.OldStart, hunk.NewLines-1), hunk
		}
	}
	if passed == 0 {
		return line, nil
	}
	last := hunks[passed-1]
	return line + after(last.NewStart, last.NewLines) - after(last.OldStart, last.OldLines), nil
}
