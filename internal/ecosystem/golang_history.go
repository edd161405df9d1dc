package ecosystem

import (
	"go/version"
	"path"
	"slices"
	"strings"

	"golang.org/x/mod/modfile"

	"github.com/drill-tui/drill-tui/internal/lazyre"
)

var goHistory = historyRules{
	fit:     goFit,
	command: goWithoutVet,
	lacksName: lazyre.New(`(?m)_test\.go:\d+:\d+: (?:undefined: (?:\w+\.)?(\w+)|.*has no field or method (\w+)|unknown field (\w+))` +
		`|(?:no non-test Go files in|no required module provides package) \S*/(\w+)`),
}

var goPackageClause = lazyre.New(`(?m)^(package \w+).*\n`)

// goFit keeps the old go.mod if the test can run with it, because a newer dependency may be what broke the test.
func goFit(c *Carried, then, now func(file string) string) {
	manifest := path.Join(c.Project, "go.mod")
	today, err := modfile.ParseLax(manifest, []byte(now(manifest)), nil)
	if err != nil || today.Module == nil {
		return
	}
	old, err := modfile.ParseLax(manifest, []byte(then(manifest)), nil)
	if err != nil || old.Module == nil || old.Module.Mod.Path != today.Module.Mod.Path || importsNewModule(c.Sources, old, today) {
		c.Settings = append(c.Settings, manifest, path.Join(c.Project, "go.sum"))
		return
	}
	if language := goLanguage(today); version.Compare(goLanguage(old), language) < 0 {
		for file, source := range c.Sources {
			c.Sources[file] = inGoLanguage(source, language)
		}
	}
}

func importsNewModule(sources map[string]string, old, today *modfile.File) bool {
	for _, required := range today.Require {
		module := required.Mod.Path
		if slices.ContainsFunc(old.Require, func(r *modfile.Require) bool { return r.Mod.Path == module }) {
			continue
		}
		for _, source := range sources {
			if strings.Contains(source, `"`+module) {
				return true
			}
		}
	}
	return false
}

// goLanguage is the version of the language that a module is written in, such as go1.22.
func goLanguage(module *modfile.File) string {
	if module.Go == nil {
		return "go1.16" // as the go command assumes
	}
	return version.Lang("go" + module.Go.Version)
}

// inGoLanguage lets one file use a newer language than its module does. It joins two lines to make up for the one that
// it adds, so that messages keep their line numbers.
func inGoLanguage(source, language string) string {
	clause := goPackageClause().FindStringSubmatchIndex(source)
	if clause == nil || strings.Contains(source[:clause[0]], "//go:build") {
		return source
	}
	return "//go:build " + language + "\n" + source[:clause[3]] + "; " + source[clause[1]:]
}

func goWithoutVet(words []string) []string {
	if len(words) < 2 || words[0] != "go" || words[1] != "test" || slices.Contains(words, "-C") { // -C must come first
		return nil
	}
	return slices.Insert(words, 2, "-vet=off")
}
