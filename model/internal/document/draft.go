package document

import (
	"html"
	"strings"

	"github.com/drill-tui/drill-tui/internal/lazyre"
)

// Draft is what must be remembered between renders of a body.
type Draft struct {
	// Title, Why and Issue are what the author gave. Empty ones follow the commit and the task.
	Title string `json:"title,omitempty"`
	Why   string `json:"why,omitempty"`
	Issue string `json:"issue,omitempty"`
	// Renders holds, by file, the last render without the author's edits.
	Renders map[string]string `json:"renders"`
}

// dsh-drill replaces the whole file, so a body with its table is no edit of ours.
const pluginTable = "| step | command | exit | log | commit |"

// Read takes an edited title from a body's file and returns the description below it, or "" if we did not render the
// file. From such a file it takes over the title and the reason, if asked to.
func (d *Draft) Read(file, content string, takeOver bool) (edited string) {
	title, description := SplitTitle(content)
	earlier, ours := d.Renders[file]
	earlierTitle, _ := SplitTitle(earlier)
	ours = ours && !strings.Contains(content, "\n"+pluginTable+"\n")
	if title != "" && title != earlierTitle && (ours || takeOver) {
		d.Title = title
	}
	if ours {
		return description
	}
	if why := sectionOf(description, "Why"); takeOver && why != "" {
		d.Why = why
	}
	return ""
}

// Render remembers a fresh description, and returns it with the edits that Read found.
func (d *Draft) Render(file, title, fresh, edited string) (description string, clashed bool) {
	_, earlier := SplitTitle(d.Renders[file])
	if d.Renders == nil {
		d.Renders = map[string]string{}
	}
	d.Renders[file] = JoinTitle(title, fresh)
	if edited == "" {
		return fresh, false
	}
	return keepEdits(earlier, edited, fresh)
}

// Title cleans a title for the host, which shows it as plain text.
func (s Scrubber) Title(title string) string {
	return strings.Join(strings.Fields(s.plain(title)), " ")
}

// JoinTitle returns the content of a body's file.
func JoinTitle(title, description string) string { return escape(title, false) + "\n\n" + description }

var escapedMark = lazyre.New(`\\([[:punct:]])`)

// SplitTitle undoes JoinTitle. A file that starts with a section has no title.
func SplitTitle(content string) (title, description string) {
	content = strings.TrimLeft(content, " \t\n")
	if strings.HasPrefix(content, "## ") {
		return "", content
	}
	title, description, _ = strings.Cut(content, "\n")
	title = html.UnescapeString(escapedMark().ReplaceAllString(strings.TrimPrefix(title, "# "), "$1"))
	return strings.TrimSpace(title), strings.TrimLeft(description, "\n")
}
