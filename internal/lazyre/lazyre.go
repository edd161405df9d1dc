// Package lazyre compiles regular expressions on first use, so that no subcommand pays at start-up for patterns it never needs.
package lazyre

import (
	"regexp"
	"sync"
)

// New returns a function that yields the compiled pattern.
func New(pattern string) func() *regexp.Regexp {
	return sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(pattern) })
}
