package ecosystem

import (
	"path"
	"slices"
	"strings"

	"github.com/pelletier/go-toml/v2"

	"github.com/drill-tui/drill-tui/internal/project"
	"github.com/drill-tui/drill-tui/internal/shell"
	"github.com/drill-tui/drill-tui/internal/testsource"
)

var cargo = Ecosystem{
	Name:       "cargo",
	manifests:  []string{"Cargo.toml"},
	extensions: []string{".rs"},
	holdsTests: cargoHoldsTests,
	testFiles:  cargoTestFiles,
	testAll:    func(folder) string { return "cargo test" },
	lint:       cargoLint,
}

// cargoManifest is the part of Cargo.toml that says which test binaries there are.
type cargoManifest struct {
	Package struct{ Autotests *bool }
	Lib     struct{ Path string }
	Test    []struct {
		Name, Path string
		Features   []string `toml:"required-features"`
	}
}

// cargoAllTargets selects every test binary.
const cargoAllTargets = "--tests"

func cargoHoldsTests(p folder, file string) bool {
	if !p.has("Cargo.toml") {
		return false
	}
	source := p.read(file)
	if project.IsTest(file) {
		return path.Dir(file) == "tests" || strings.Contains(source, "test]")
	}
	_, tests := testsource.CutInlineTests(file, source)
	return tests != ""
}

func cargoTestFiles(p folder, files []testFile) []string {
	var manifest cargoManifest
	_ = toml.Unmarshal([]byte(p.read("Cargo.toml")), &manifest) // Cargo will say what is wrong with it
	var targets []string
	for _, file := range files {
		targets = append(targets, manifest.target(p, file.path))
	}
	targets = unique(targets)

	line := "cargo test "
	switch {
	case slices.Contains(targets, cargoAllTargets):
		line += cargoAllTargets + " --no-fail-fast"
	case len(targets) > 1:
		line += strings.Join(targets, " ") + " --no-fail-fast"
	default:
		line += targets[0]
	}
	if names := selectedNames(files); len(names) > 0 {
		line += " -- " + shell.Join(names...)
	}
	return []string{line}
}

// target returns the flags that select the test binary which a file is part of.
func (m cargoManifest) target(p folder, file string) string {
	name := cargoIntegrationTest(p, file)
	for _, test := range m.Test {
		isDeclared := path.Clean(test.Path) == file || test.Path == "" && test.Name == name
		if !isDeclared {
			continue
		}
		if len(test.Features) > 0 {
			return shell.Join("--test", test.Name, "--features", strings.Join(test.Features, ","))
		}
		return shell.Join("--test", test.Name)
	}
	findsTestsItself := m.Package.Autotests == nil || *m.Package.Autotests
	hasLibrary := p.has("src/lib.rs") || m.Lib.Path != ""
	switch {
	case name != "" && findsTestsItself:
		return shell.Join("--test", name)
	case !strings.HasPrefix(file, "src/"):
		return cargoAllTargets
	case !hasLibrary, file == "src/main.rs", strings.HasPrefix(file, "src/bin/"):
		return "--bins"
	case file != "src/lib.rs" && p.has("src/main.rs"): // the module may be the library's or the program's
		return cargoAllTargets
	}
	return "--lib"
}

// cargoIntegrationTest returns NAME for tests/NAME.rs and for the files beside tests/NAME/main.rs, and otherwise "".
func cargoIntegrationTest(p folder, file string) string {
	inTests, found := strings.CutPrefix(file, "tests/")
	if !found {
		return ""
	}
	name, _, isInFolder := strings.Cut(inTests, "/")
	if isInFolder && !p.has(path.Join("tests", name, "main.rs")) {
		return ""
	}
	return strings.TrimSuffix(name, ".rs")
}

func cargoLint(folder) string {
	switch {
	case installed("cargo-clippy"):
		return "cargo clippy --all-targets -- -D warnings"
	case installed("cargo"):
		return "cargo check --all-targets"
	}
	return ""
}
