package project

import (
	"path"
	"slices"
	"strings"

	"github.com/pelletier/go-toml/v2"

	"github.com/drill-tui/drill-tui/internal/shell"
)

type cargoManifest struct {
	Package struct{ Autotests *bool }
	Lib     struct{ Path string }
	Test    []struct {
		Name, Path string
		Features   []string `toml:"required-features"`
	}
}

func cargoRunnable(p folder, file string) bool {
	if !p.has("Cargo.toml") {
		return false
	}
	source := p.read(file)
	if IsTest(file) {
		return path.Dir(file) == "tests" || strings.Contains(source, "test]")
	}
	_, tests := CutInlineTests(file, source)
	return tests != ""
}

func cargoTests(p folder, files []testFile) string {
	var manifest cargoManifest
	_ = toml.Unmarshal([]byte(p.read("Cargo.toml")), &manifest) // Cargo will say what is wrong with it
	var targets []string
	for _, file := range files {
		targets = append(targets, manifest.target(p, file.path))
	}
	if targets = unique(targets); slices.Contains(targets, "--tests") {
		targets = []string{"--tests"}
	}
	words := append([]string{"cargo test"}, targets...)
	if len(targets) > 1 || slices.Contains(targets, "--tests") {
		words = append(words, "--no-fail-fast")
	}
	if names := allNames(files); len(names) > 0 {
		words = append(words, "--", shell.Join(names...))
	}
	return strings.Join(words, " ")
}

// target returns the flag that selects the test binary which a file is part of.
func (m cargoManifest) target(p folder, file string) string {
	parts := strings.Split(file, "/")
	name := ""
	if parts[0] == "tests" && len(parts) > 1 && (len(parts) == 2 || p.has(path.Join("tests", parts[1], "main.rs"))) {
		name = strings.TrimSuffix(parts[1], ".rs")
	}
	for _, test := range m.Test {
		if path.Clean(test.Path) == file || test.Path == "" && test.Name == name {
			if len(test.Features) > 0 {
				return shell.Join("--test", test.Name, "--features", strings.Join(test.Features, ","))
			}
			return shell.Join("--test", test.Name)
		}
	}
	hasLib := p.has("src/lib.rs") || m.Lib.Path != ""
	switch {
	case name != "" && (m.Package.Autotests == nil || *m.Package.Autotests):
		return shell.Join("--test", name)
	case parts[0] != "src":
		return "--tests"
	case !hasLib, file == "src/main.rs", parts[1] == "bin":
		return "--bins"
	case file != "src/lib.rs" && p.has("src/main.rs"): // the module may be either's
		return "--tests"
	}
	return "--lib"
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
