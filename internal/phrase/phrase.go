// Package phrase writes counts, lists and ages as text, the same way everywhere.
package phrase

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"
)

// Count gives "1 file" or "3 files".
func Count(n int, noun string) string {
	if n == 1 {
		return "1 " + noun
	}
	return fmt.Sprintf("%d %ss", n, noun)
}

// List gives "a", "a and b", or, with more items than the limit, "a, b and 5 more".
func List[T ~string](items []T, limit int) string {
	var words []string
	for _, item := range items[:min(len(items), limit)] {
		words = append(words, string(item))
	}
	if rest := len(items) - limit; rest > 0 {
		words = append(words, fmt.Sprintf("%d more", rest))
	}
	if last := len(words) - 1; last > 0 {
		return strings.Join(words[:last], ", ") + " and " + words[last]
	}
	return strings.Join(words, "")
}

// Join puts a separator between the parts that are not empty.
func Join(separator string, parts ...string) string {
	return strings.Join(slices.DeleteFunc(slices.Clone(parts), func(part string) bool { return part == "" }), separator)
}

// Cut shortens text to a limit of characters. The last of them is then an ellipsis.
func Cut(text string, limit int) string {
	characters := 0
	kept := 0
	for i := range text {
		characters++
		if characters == limit {
			kept = i
		} else if characters > limit {
			return text[:kept] + "…"
		}
	}
	return text
}

var units = []struct {
	length      time.Duration
	short, long string
}{
	{365 * 24 * time.Hour, "y", "year"},
	{30 * 24 * time.Hour, "mo", "month"},
	{7 * 24 * time.Hour, "w", "week"},
	{24 * time.Hour, "d", "day"},
	{time.Hour, "h", "hour"},
	{time.Minute, "m", "minute"},
}

// Age gives "now", "5m" or "3w".
func Age(elapsed time.Duration) string {
	for _, unit := range units {
		if elapsed >= unit.length {
			return fmt.Sprintf("%d%s", elapsed/unit.length, unit.short)
		}
	}
	return "now"
}

// Ago gives "just now" or "3 weeks ago".
func Ago(elapsed time.Duration) string {
	for _, unit := range units {
		if elapsed >= unit.length {
			return Count(int(elapsed/unit.length), unit.long) + " ago"
		}
	}
	return "just now"
}

// Duration gives "0.4s", "12s" or "3m5s".
func Duration(length time.Duration) string {
	if length < 10*time.Second {
		return fmt.Sprintf("%.1fs", length.Seconds())
	}
	return length.Round(time.Second).String()
}

// Bytes gives "12 B" or "3.4 MiB".
func Bytes(n int64) string {
	size := float64(n)
	unit := "B"
	for _, larger := range []string{"KiB", "MiB", "GiB"} {
		if size >= 1024 {
			size /= 1024
			unit = larger
		}
	}
	return strings.TrimSuffix(fmt.Sprintf("%.1f", size), ".0") + " " + unit
}

// Thousands writes a count with commas, such as 1,347.
func Thousands(n int) string {
	if n < 1000 {
		return strconv.Itoa(n)
	}
	return fmt.Sprintf("%s,%03d", Thousands(n/1000), n%1000)
}
