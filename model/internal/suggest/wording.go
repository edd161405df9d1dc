package suggest

import (
	"bytes"
	"math"
	"path"
	"slices"
	"strings"
	"unicode"

	"github.com/drill-tui/drill-tui/graph"
	"github.com/drill-tui/drill-tui/internal/ecosystem"
	"github.com/drill-tui/drill-tui/internal/project"
)

// sharingWords weighs the names that a test shares with the changed lines, such as an
// option or an error code: a test often drives code from far outside, where the
// graph cannot follow. Rare names count most, as in BM25.
func (e Evidence) sharingWords() (clues []clue) {
	wanted := e.changedNames()
	e.discountVocabulary(wanted)
	var (
		counts                 = make([]map[string]int, len(e.Tests))
		lengths                = make([]float64, len(e.Tests))
		filesWith              = map[string]int{} // in how many files
		totalLength, fileCount float64
	)
	for i, test := range e.Tests {
		if len(wanted) == 0 || !e.sharesLanguage(test) || isExcluded(project.Listed(e.Files), test) {
			continue
		}
		counts[i] = map[string]int{}
		for name := range bytes.FieldsFuncSeq(e.Read(test), isSeparator) {
			lengths[i]++
			if wanted[string(name)] > 0 {
				counts[i][string(name)]++
			}
		}
		for name := range counts[i] {
			filesWith[name]++
		}
		totalLength += lengths[i]
		fileCount++
	}
	best := 0.0
	for i, found := range counts {
		var score, top float64
		var bestName string
		for name, count := range found {
			rarity := math.Log((fileCount + 1) / (float64(filesWith[name]) + 0.5))
			part := wanted[name] * rarity * rarity * float64(count) / (float64(count) + 0.5 + lengths[i]/(totalLength/fileCount))
			score += part
			if part > top || part == top && name < bestName {
				top = part
				bestName = name
			}
		}
		if score > 0 {
			clues = append(clues, clue{e.Tests[i], "mentions " + bestName + ", as the change does", score})
			best = max(best, score)
		}
	}
	convincing := math.Pow(math.Log(fileCount+1), 2) / 5 // about what one mention of a unique name scores
	for i := range clues {
		clues[i].strength = 0.85 * math.Pow(clues[i].strength/best, 1.5) * best / (best + convincing)
	}
	return clues
}

// changedNames weighs the names in the changed lines and around them. A compound
// such as trustProxy says more than a word of a comment.
func (e Evidence) changedNames() map[string]float64 {
	names := map[string]float64{}
	add := func(name string, weight float64) {
		if len(wordsOf(name)) < 2 {
			weight /= 4
		}
		if len(name) > 2 {
			names[name] = max(names[name], weight)
		}
	}
	for _, change := range e.Changes {
		if e.isTest(change.File) || isProse(change.File) {
			continue
		}
		lines := strings.Split(string(e.Read(change.File)), "\n")
		for _, changed := range change.Lines {
			for line := max(changed-3, 1); line <= min(changed+3, len(lines)); line++ {
				for name := range strings.FieldsFuncSeq(lines[line-1], isSeparator) {
					add(name, 0.4)
					if line == changed {
						add(name, 1)
					}
				}
			}
		}
	}
	for _, changed := range e.Ripple.Changed {
		if !e.isTest(changed.File) {
			add(changed.Symbol, 1)
		}
	}
	return names
}

// discountVocabulary lowers the names that much of the other code has too, such as self and is_empty.
func (e Evidence) discountVocabulary(names map[string]float64) {
	const sampleSize, fewest = 200, 20
	others := slices.DeleteFunc(slices.Clone(e.Files), func(file string) bool {
		return !e.sharesLanguage(file) || isProse(file) || e.isTest(file) || e.isChanged(file) || isExcluded(project.Listed(e.Files), file)
	})
	filesWith := map[string]float64{}
	sampled := 0
	for i := 0; i < len(others); i += 1 + len(others)/sampleSize {
		seen := map[string]bool{}
		for name := range bytes.FieldsFuncSeq(e.Read(others[i]), isSeparator) {
			if names[string(name)] > 0 && !seen[string(name)] {
				seen[string(name)] = true
				filesWith[string(name)]++
			}
		}
		sampled++
	}
	for name, files := range filesWith {
		names[name] *= math.Pow(1-files/float64(max(sampled, fewest)+1), 6)
	}
}

func (e Evidence) sharesLanguage(test string) bool {
	return slices.ContainsFunc(e.Changes, func(c graph.Change) bool { return ecosystem.SameLanguage(test, c.File) })
}

func isProse(file string) bool {
	return slices.Contains([]string{".md", ".rst", ".txt", ".adoc", ""}, path.Ext(file))
}

func isSeparator(r rune) bool { return r != '_' && !unicode.IsLetter(r) && !unicode.IsDigit(r) }
