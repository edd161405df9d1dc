package follow

import (
	"context"
	"slices"
	"strconv"
	"strings"

	"github.com/drill-tui/drill-tui/internal/git"
)

// A Site is a frame, with the file that it means today.
type Site struct {
	File string
	Clues
}

// How much of the history is searched: the newest tags, the first frames, and of their files' text this much.
const (
	maxTags      = 200
	maxSites     = 12
	maxTextBytes = 64 << 20
)

// Guess is the release that a trace most likely comes from.
type Guess struct {
	Tag string
	// Unsure are the sites whose line has other code in another release that fits as well.
	Unsure []Site
}

// GuessRelease finds the tag whose code fits the sites best. The Tag is "" unless it fits better than today's code.
func GuessRelease(ctx context.Context, repo *git.Repo, tags []string, sites []Site, today Today) Guess {
	tags = tags[:min(len(tags), maxTags)]
	sites = sites[:min(len(sites), maxSites)]
	files := readAtTags(ctx, repo, tags, sites)
	best := 0
	for _, site := range sites {
		best += today.File(site.File).score(site.Clues)
	}
	var guess Guess
	for _, tag := range tags {
		score := 0
		for _, site := range sites {
			score += files(tag, site.File).score(site.Clues)
		}
		if score > best {
			best = score
			guess = Guess{Tag: tag}
		}
		if score < best || guess.Tag == "" {
			continue
		}
		for _, site := range sites {
			differs := letters(files(tag, site.File).line(site.Line)) != letters(files(guess.Tag, site.File).line(site.Line))
			if differs && !slices.Contains(guess.Unsure, site) {
				guess.Unsure = append(guess.Unsure, site)
			}
		}
	}
	return guess
}

// score counts the clues that the file confirms, by their weight. It needs no parser, because it is asked of many versions.
func (f *File) score(c Clues) int {
	score := 0
	for _, clue := range []struct {
		holds  bool
		weight int
	}{
		{f.hasCode(c.Line), 1},
		{c.Function != "" && f.isIndentedUnder(c.Function, c.Line), 2},
		{c.Column > 0 && f.fitsColumn(c), 2},
		{c.Callee != "" && f.calls(c.Line, c.Callee), 3},
		{letters(c.Quote) != "" && f.hasQuote(c), 4},
	} {
		if clue.holds {
			score += clue.weight
		}
	}
	return score
}

// readAtTags reads the sites' files at every tag, with two runs of git. A file that it could not read has no lines.
func readAtTags(ctx context.Context, repo *git.Repo, tags []string, sites []Site) func(tag, file string) *File {
	type tagged struct{ tag, file string }
	var asked []tagged
	var names []string
	for _, tag := range tags {
		for i, site := range sites {
			if slices.IndexFunc(sites, func(s Site) bool { return s.File == site.File }) < i || strings.Contains(site.File, "\n") {
				continue
			}
			// Many projects have moved their code into a folder such as src.
			for _, name := range []string{strings.TrimPrefix(site.File, "src/"), site.File} {
				asked = append(asked, tagged{tag, site.File})
				names = append(names, "refs/tags/"+tag+":"+name)
			}
		}
	}
	ids := map[tagged]string{}
	files := map[string]*File{"": {}}
	var wanted []string
	room := maxTextBytes
	for i, answer := range strings.Split(catFile(ctx, repo, "--batch-check", names), "\n") {
		id, size, ok := blobHeader(answer)
		if !ok || files[id] == nil && size > room {
			continue
		}
		ids[asked[i]] = id
		if files[id] == nil {
			files[id] = &File{}
			wanted = append(wanted, id)
			room -= size
		}
	}
	for rest := catFile(ctx, repo, "--batch", wanted); rest != ""; {
		header, content, _ := strings.Cut(rest, "\n")
		id, size, ok := blobHeader(header)
		if !ok || size >= len(content) {
			break
		}
		files[id].lines = strings.Split(content[:size], "\n")
		rest = content[size+1:]
	}
	return func(tag, file string) *File { return files[ids[tagged{tag, file}]] }
}

// catFile gives "" if git fails. In a partial clone, it downloads nothing.
func catFile(ctx context.Context, repo *git.Repo, mode string, names []string) string {
	if len(names) == 0 {
		return ""
	}
	list := strings.NewReader(strings.Join(names, "\n") + "\n")
	out, _ := repo.Run(ctx, git.Call{Args: []string{"cat-file", mode}, Stdin: list, Env: []string{"GIT_NO_LAZY_FETCH=1"}})
	return string(out)
}

// blobHeader reads git's "ID blob SIZE".
func blobHeader(line string) (id string, size int, ok bool) {
	id, digits, _ := strings.Cut(line, " blob ")
	size, err := strconv.Atoi(digits)
	return id, size, err == nil
}
