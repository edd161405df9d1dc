package suggest

import (
	"errors"
	"fmt"
	"maps"
	"path/filepath"
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"

	"github.com/drill-tui/drill-tui/internal/lazyre"
	"github.com/drill-tui/drill-tui/internal/phrase"
	"github.com/drill-tui/drill-tui/internal/project"
)

// Warnings names each part of the pack that has no effect, and says what to do about it. The pack may be nil.
func (p *Pack) Warnings(exists func(path string) bool) []string {
	if p == nil {
		return nil
	}
	warnings := slices.Clone(p.ignored)
	for _, required := range p.Signature {
		if !exists(required) {
			return append(warnings, fmt.Sprintf("the pack is not used because %s does not exist; correct its signature", required))
		}
	}
	for _, intent := range p.Intents {
		for _, signal := range intent.Signals {
			if signal.timedOut {
				warnings = append(warnings, fmt.Sprintf("the pattern %q of the pack's intent %s took too long and counts as no match; make it simpler", signal.Pattern, intent.ID))
			}
		}
		for _, target := range intent.Targets {
			why := target.whyUnusable(p.tree)
			if why == "" && !target.isPattern() && !exists(target.Path) {
				why = "it does not exist; correct its path"
			}
			if why != "" {
				warnings = append(warnings, fmt.Sprintf("the target %q of the pack's intent %s is ignored because %s", target.Path, intent.ID, why))
			}
		}
	}
	return warnings
}

// whyUnusable says why the target may never be suggested. It is "" for one that may.
func (t Target) whyUnusable(tree project.Tree) string {
	switch {
	case t.Path == "":
		return "it has no path; add one"
	case !filepath.IsLocal(t.Path):
		return "it is not a path inside the repository; write it from the repository's top"
	case isExcluded(tree, t.Path) || isExcluded(tree, t.Path+"/"): // as a file, or as a folder
		return "it is generated or vendored; name the source instead"
	case strings.TrimSpace(t.Reason) == "":
		return "it has no reason; add one"
	}
	return ""
}

// unknownField is how the YAML library reports a key that has no field.
var unknownField = lazyre.New(`^line (\d+): field (.*) not found in type `)

// ignoredKeys warns of the keys of a pack file that nothing reads.
func ignoredKeys(file, text string, parsed layer) (warnings []string) {
	strict := yaml.NewDecoder(strings.NewReader(text))
	strict.KnownFields(true)
	if unknown, ok := errors.AsType[*yaml.TypeError](strict.Decode(new(layer))); ok {
		for _, message := range unknown.Errors {
			if match := unknownField().FindStringSubmatch(message); match != nil {
				warnings = append(warnings, fmt.Sprintf("%s:%s: unknown key %q is ignored; check its spelling", file, match[1], match[2]))
			}
		}
	}
	others := slices.DeleteFunc(slices.Sorted(maps.Keys(parsed.Families)), func(key string) bool { return strings.HasPrefix(key, testFamily) })
	if len(others) > 0 {
		warnings = append(warnings, fmt.Sprintf("%s: no tests are suggested from %s; start the key of a test family with %s", file, phrase.List(others, 3), testFamily))
	}
	return warnings
}
