package project

import (
	"encoding/json"
	"maps"
	"path"
	"reflect"
	"slices"
	"strings"

	"github.com/pelletier/go-toml/v2"

	"github.com/drill-tui/drill-tui/internal/lazyre"
)

var (
	testSettings = lazyre.New(`^(?:pytest\.ini|\.mocharc\.\w+|(?:jest|vitest)\.(?:config|setup|workspace)\.\w+|requirements[-_](?:test|dev)\.txt)$`)
	lockedBy     = map[string]string{"Cargo.lock": "Cargo.toml", "go.sum": "go.mod", "package-lock.json": "package.json", "yarn.lock": "package.json", "pnpm-lock.yaml": "package.json"}
)

// IsTestSettings reports whether the file only configures a test runner.
func IsTestSettings(file string) bool { return testSettings().MatchString(path.Base(file)) }

// IsManifest reports whether OnlyServesTests can judge a change to the file.
func IsManifest(file string) bool {
	return slices.Contains([]string{"go.mod", "Cargo.toml", "package.json"}, path.Base(file))
}

// ManifestOf returns the name of the manifest that a lock file follows, or "".
func ManifestOf(lockFile string) string { return lockedBy[path.Base(lockFile)] }

// OnlyServesTests reports whether a change to a manifest leaves the code as it was, and only adds what tests need.
func OnlyServesTests(file, before, after string) bool {
	switch path.Base(file) {
	case "go.mod": // it does not say what a requirement is for, but a new one alters no existing code
		old := strings.Fields(strings.NewReplacer("// indirect", "", "require", "", "(", "", ")", "").Replace(before))
		now := strings.Fields(after)
		overrides := func(text string) int { return strings.Count(text, "=>") + strings.Count(text, "godebug") }
		return overrides(before) == overrides(after) && !slices.ContainsFunc(old, func(word string) bool { return !slices.Contains(now, word) })
	case "Cargo.toml":
		return sameBut(toml.Unmarshal, before, after, "dev-dependencies", "test", "bench")
	case "package.json":
		return sameBut(json.Unmarshal, before, after, "devDependencies", "jest", "mocha")
	}
	return false
}

func sameBut(decode func([]byte, any) error, before, after string, keys ...string) bool {
	var documents [2]map[string]any
	for i, text := range []string{before, after} {
		if decode([]byte(text), &documents[i]) != nil {
			return false
		}
		maps.DeleteFunc(documents[i], func(key string, _ any) bool { return slices.Contains(keys, key) })
		if scripts, ok := documents[i]["scripts"].(map[string]any); ok {
			maps.DeleteFunc(scripts, func(name string, _ any) bool { return strings.HasPrefix(name, "test") })
		}
	}
	return reflect.DeepEqual(documents[0], documents[1])
}

// DefinesCommands reports whether the file says what a command such as `make test` does.
func DefinesCommands(file string) bool {
	return slices.Contains([]string{"makefile", "gnumakefile", "justfile", "taskfile.yml", "package.json", "tox.ini", "noxfile.py"}, strings.ToLower(path.Base(file)))
}

// Names reports whether a shell line, run at the repository's top, has the file among its words.
func Names(command, file string) bool {
	words := strings.FieldsFunc(command, func(r rune) bool { return strings.ContainsRune(" \t\n'\";&|<>()=", r) })
	dir := "."
	for i, word := range words {
		if i > 0 && words[i-1] == "cd" {
			dir = word
		} else if path.Clean(word) == file || path.Join(dir, word) == file {
			return true
		}
	}
	return false
}
