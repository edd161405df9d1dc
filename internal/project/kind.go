// Package project says what the files of a repository are: tests, code, manifests, generated, vendored or clutter. It
// only combines the conventions that package ecosystem lists. Paths are relative to the repository's top, with forward
// slashes.
package project

import (
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/drill-tui/drill-tui/internal/ecosystem"
	"github.com/drill-tui/drill-tui/internal/lazyre"
)

var (
	conventions  = ecosystem.AllFiles()
	testSettings = anyOf(conventions.TestSettings)
	documentName = anyOf([]string{
		`(?i)\.(md|markdown|rst|adoc)$`,
		`(?i)(^|/)(readme|changelog|changes|news|history|authors|contributors|notice|copying|licen[cs]e)\.txt$`,
		`(^|/)(README|CHANGELOG|ChangeLog|CHANGES|NEWS|HISTORY|AUTHORS|CONTRIBUTORS|NOTICE|COPYING|LICEN[CS]E)$`,
		`(^|/)docs?/.*\.(png|jpe?g|gif|svg)$`,
		`(^|/)(changelog\.d|newsfragments)/[^/]+$`,
	})
)

func anyOf(patterns []string) func() *regexp.Regexp { return lazyre.New(strings.Join(patterns, "|")) }

// IsTest reports whether the file is a test or belongs to one, as its data does.
func IsTest(file string) bool { return ecosystem.IsTest(file) }

// IsVendored reports whether the file is a copy of a dependency.
func IsVendored(file string) bool { return ecosystem.IsVendored(file) }

// IsCode reports whether the file is, by its name, a program's source rather than data or settings.
func IsCode(file string) bool { return ecosystem.IsSource(file) || path.Base(file) == "Makefile" }

// IsDocument reports whether the file is, by its name, written for people and not for a program.
func IsDocument(file string) bool { return documentName().MatchString(file) }

// IsTestSettings reports whether the file only configures a test runner.
func IsTestSettings(file string) bool { return testSettings().MatchString(path.Base(file)) }

// DefinesCommands reports whether the file says what a command such as `make test` does.
func DefinesCommands(file string) bool {
	return slices.Contains(conventions.CommandFiles, strings.ToLower(path.Base(file)))
}
