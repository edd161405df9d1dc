package suspects

import (
	"maps"
	"math"
	"slices"
	"strings"

	"github.com/drill-tui/drill-tui/internal/lazyre"
)

// likeness says how much the words of a function are those of a test, by BM25.
type likeness struct {
	// wanted are the test's words, sorted so that a sum comes out the same each time.
	wanted []string
	counts map[*function]wordCounts
}

type wordCounts struct {
	of    map[string]int
	total int
}

// The usual constants of BM25: how soon repeats stop counting, and how much a long text is held back.
const (
	saturation    = 1.2
	lengthPenalty = 0.75
)

func newLikeness(test string) *likeness {
	return &likeness{wanted: slices.Sorted(maps.Keys(countWords(test).of)), counts: map[*function]wordCounts{}}
}

// word matches each part of parseHeader or parse_header.
var word = lazyre.New(`\p{Lu}+\p{Ll}*|\p{Ll}+`)

// acronymThenWord matches where HTTPHeader is to be split.
var acronymThenWord = lazyre.New(`(\p{Lu})(\p{Lu}\p{Ll}{2})`)

func countWords(text string) wordCounts {
	counts := wordCounts{of: map[string]int{}}
	for _, found := range word().FindAllString(acronymThenWord().ReplaceAllString(text, "$1 $2"), -1) {
		if stem := strings.TrimSuffix(strings.ToLower(found), "s"); len(stem) > 1 {
			counts.of[stem]++
			counts.total++
		}
	}
	return counts
}

// of scores each function, from 0 to 1 for the most alike. A word counts for more, the fewer of them have it.
func (l *likeness) of(functions []*function) map[*function]float64 {
	totalLength := 0
	for _, f := range functions {
		if _, isCounted := l.counts[f]; !isCounted {
			l.counts[f] = countWords(f.Qualified + " " + f.text)
		}
		totalLength += l.counts[f].total
	}
	all := float64(len(functions))
	usualLength := max(float64(totalLength)/all, 1)
	scores := map[*function]float64{}
	best := 0.0
	for _, wanted := range l.wanted {
		having := slices.DeleteFunc(slices.Clone(functions), func(f *function) bool { return l.counts[f].of[wanted] == 0 })
		rarity := math.Log(1 + (all-float64(len(having))+0.5)/(float64(len(having))+0.5))
		for _, f := range having {
			repeats := float64(l.counts[f].of[wanted])
			length := 1 - lengthPenalty + lengthPenalty*float64(l.counts[f].total)/usualLength
			scores[f] += rarity * repeats * (saturation + 1) / (repeats + saturation*length)
			best = max(best, scores[f])
		}
	}
	for f := range scores {
		scores[f] /= best
	}
	return scores
}
