package testcase

import "slices"

// mostRetried is how many names of retried tests are kept, besides the watched ones.
const mostRetried = 200

// AppendRetried adds the test's name to a list if it passed only on a retry. A full list still takes a watched name.
func AppendRetried(names []string, c Case, watched []string) []string {
	if c.Status != PassedOnRetry || slices.Contains(names, c.Name) {
		return names
	}
	if len(names) >= mostRetried && !slices.Contains(watched, c.Name) {
		return names
	}
	return append(names, c.Name)
}
