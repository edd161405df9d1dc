package document

import (
	"slices"
	"strings"

	"github.com/drill-tui/drill-tui/internal/lazyre"
)

// keepEdits carries what the author did to an earlier render over to a fresh
// one. Where both changed the same line, both versions stay, and clashed says
// so. Caveats are the ledger's and not the author's: a deleted one comes back.
func keepEdits(earlier, edited, fresh string) (merged string, clashed bool) {
	var m merger
	freshBlocks := splitBlocks(fresh)
	kept := m.merge(splitBlocks(earlier), splitBlocks(edited), freshBlocks, m.mergeBlocks)
	at := 0
	for _, block := range freshBlocks {
		if i := slices.IndexFunc(kept, func(k string) bool { return strings.Contains(k, block) }); i >= 0 {
			at = i + 1
		} else if strings.HasPrefix(block, "> ") {
			kept = slices.Insert(kept, at, block)
			at++
		}
	}
	return blocks(kept...) + "\n", m.clashed
}

var fenceLine = lazyre.New("^ {0,3}(`{3,}|~{3,})(.*)$")

// fences follows a document's code blocks line by line.
type fences struct{ open string }

// covers reports whether the next line belongs to a code block.
func (f *fences) covers(line string) bool {
	mark := fenceLine().FindStringSubmatch(line)
	switch {
	case f.open == "" && mark != nil && !strings.Contains(mark[2], "`"):
		f.open = mark[1]
	case f.open != "" && mark != nil && strings.HasPrefix(mark[1], f.open) && strings.TrimSpace(mark[2]) == "":
		f.open = ""
		return true
	}
	return f.open != ""
}

// splitBlocks cuts Markdown at the blank lines outside code blocks.
func splitBlocks(text string) []string {
	var found, lines []string
	var code fences
	flush := func() {
		if block := strings.TrimRight(strings.Join(lines, "\n"), " \t\n"); block != "" {
			found = append(found, block)
		}
		lines = nil
	}
	for line := range strings.SplitSeq(text, "\n") {
		if !code.covers(line) && strings.TrimSpace(line) == "" {
			flush()
		} else {
			lines = append(lines, line)
		}
	}
	flush()
	return found
}

type merger struct{ clashed bool }

// merge is a three-way merge of lists. The items that all three share cut them
// into stretches, and both decides the stretches that both sides changed.
func (m *merger) merge(base, edited, fresh []string, both func(base, edited, fresh []string) []string) []string {
	inEdited, inFresh := align(base, edited), align(base, fresh)
	var merged []string
	var b, e, f int
	for i := range len(base) + 1 {
		if inEdited[i] < 0 || inFresh[i] < 0 {
			continue
		}
		was, mine, theirs := base[b:i], edited[e:inEdited[i]], fresh[f:inFresh[i]]
		switch {
		case slices.Equal(was, mine):
			merged = append(merged, theirs...)
		case slices.Equal(was, theirs), slices.Equal(mine, theirs):
			merged = append(merged, mine...)
		default:
			merged = append(merged, both(was, mine, theirs)...)
		}
		if i < len(base) {
			merged = append(merged, base[i])
		}
		b, e, f = i+1, inEdited[i]+1, inFresh[i]+1
	}
	return merged
}

// mergeBlocks goes down to lines where the blocks pair up, as when a row was added to a table.
func (m *merger) mergeBlocks(base, edited, fresh []string) []string {
	if len(base) != len(edited) || len(base) != len(fresh) {
		return m.union(base, edited, fresh)
	}
	merged := make([]string, len(base))
	for i := range base {
		merged[i] = strings.Join(m.merge(strings.Split(base[i], "\n"), strings.Split(edited[i], "\n"), strings.Split(fresh[i], "\n"), m.union), "\n")
	}
	return merged
}

// union is the fresh items less those the author removed, among those the author added. What the author wrote
// above a fold stays above it.
func (m *merger) union(base, edited, fresh []string) []string {
	var before, aboveFold, after []string
	side := &before
	for _, item := range edited {
		switch isOld := slices.Contains(base, item); {
		case isOld && opensFold(item):
			side = &after
		case isOld && side == &before:
			side = &aboveFold
		case !isOld && !slices.Contains(fresh, item):
			*side = append(*side, item)
		}
	}
	removed := func(item string) bool { return slices.Contains(base, item) && !slices.Contains(edited, item) }
	removedByBoth := func(item string) bool { return removed(item) && !slices.Contains(fresh, item) }
	m.clashed = m.clashed || len(before)+len(aboveFold)+len(after) > 0 && slices.ContainsFunc(base, removedByBoth)
	kept := slices.DeleteFunc(slices.Clone(fresh), removed)
	fold := slices.IndexFunc(kept, opensFold)
	if fold < 0 {
		fold = len(kept)
	}
	return slices.Concat(before, kept[:fold], aboveFold, kept[fold:], after)
}

func opensFold(block string) bool { return strings.HasPrefix(block, "<details>") }

// align gives each item of a its position in b along a longest common
// subsequence, or -1, and ends with len(b).
func align(a, b []string) []int {
	common := make([][]int32, len(a)+1)
	common[len(a)] = make([]int32, len(b)+1)
	for i := len(a) - 1; i >= 0; i-- {
		common[i] = make([]int32, len(b)+1)
		for j := len(b) - 1; j >= 0; j-- {
			if a[i] == b[j] {
				common[i][j] = common[i+1][j+1] + 1
			} else {
				common[i][j] = max(common[i+1][j], common[i][j+1])
			}
		}
	}
	positions := append(slices.Repeat([]int{-1}, len(a)), len(b))
	for i, j := 0, 0; i < len(a) && j < len(b); {
		switch {
		case a[i] == b[j]:
			positions[i] = j
			i, j = i+1, j+1
		case common[i+1][j] >= common[i][j+1]:
			i++
		default:
			j++
		}
	}
	return positions
}
