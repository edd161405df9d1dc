package ecosystem

import (
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/pelletier/go-toml/v2"

	"github.com/drill-tui/drill-tui/internal/distinct"
	"github.com/drill-tui/drill-tui/internal/lazyre"
	"github.com/drill-tui/drill-tui/internal/shell"
	"github.com/drill-tui/drill-tui/internal/testcase"
	"github.com/drill-tui/drill-tui/internal/testsource"
)

var cargo = Ecosystem{
	name:       "cargo",
	manifests:  []string{"Cargo.toml"},
	extensions: []string{".rs"},
	testName:   lazyre.New(`(` + testSuffix + `|^tests?)\.rs$`),
	holdsTests: cargoHoldsTests,
	testFiles:  cargoTestFiles,
	testAll:    func(folder) string { return "cargo test" },
	lint:       clippy,
	basicLint:  cargoCheck,

	needsTestNames: true,
	checkFormat:    cargoCheckFormat,

	files: Files{
		Manifests:    []Manifest{{Name: "Cargo.toml", LockFiles: []string{"Cargo.lock"}, OnlyServesTests: cargoOnlyServesTests}},
		BuildFolders: []BuildFolder{{Name: cargoTarget, Beside: []string{"Cargo.toml"}}},
		Caches:       []Cache{{Name: cargoTarget, Holds: "CACHEDIR.TAG"}},
	},
	testCode: testCodeRules{folderModule: "mod", isDeclaredIn: isRustModuleOf},
	suite:    suiteRules{affected: cargoAffected, only: cargoOnly, stopsEarly: cargoStopsEarly},
	runs: runRules{
		neverStarted: []string{
			`error: (?:no such command|unexpected argument|could not find .Cargo\.toml|package ID specification)`,
			`error: (?:no (?:test|bin|example) target named|no library targets found)`,
		},
		neverBuilt: []string{
			`error: failed to (?:parse manifest|load manifest|select a version|get .* as a dependency|download)`,
			`error: no matching package`,
		},
	},
	history: historyRules{
		lacksName: lazyre.New("(?:cannot find [\\w ,]+|no [\\w ]+ named|no field|unresolved import) `(?:\\w+::)*(\\w+)`"),
	},
	scratch: scratchRules{
		inputs:           func(s Scratch) []string { return s.globsBeside("Cargo.toml", "Cargo.lock") },
		buildFolders:     cargoBuildFolders,
		variables:        cargoVariables,
		copyRules:        cargoCopyRules,
		pathDependencies: cargoPathDependencies,
	},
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
	if IsTest(file) {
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
	targets = distinct.Sorted(targets)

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

func clippy(t lintTarget) string {
	isUsed := t.hasAny("clippy.toml", ".clippy.toml") || checksName(t.folder, "clippy")
	if !isUsed || !installed("cargo-clippy") {
		return ""
	}
	return "cargo clippy --no-deps --all-targets -- -D warnings"
}

func cargoCheck(lintTarget) string {
	if !installed("cargo") {
		return ""
	}
	return "cargo check --all-targets"
}

func cargoCheckFormat(t lintTarget) string {
	isUsed := t.hasAny("rustfmt.toml", ".rustfmt.toml") || checksName(t.folder, `rustfmt|cargo[ -](?:\+\S+ )?fmt`)
	if !isUsed || !installed("cargo-fmt") {
		return ""
	}
	return "cargo fmt --check"
}

func cargoOnlyServesTests(before, after string) bool {
	return sameWithout(toml.Unmarshal, before, after, func(manifest document) {
		delete(manifest, "dev-dependencies")
		delete(manifest, "test")
		delete(manifest, "bench")
	})
}

// isRustModuleOf reports whether the code has `mod NAME;` for a file NAME.rs or NAME/mod.rs.
func isRustModuleOf(file, code string) bool {
	module := strings.TrimSuffix(strings.TrimSuffix(file, ".rs"), "/mod")
	return strings.Contains(code, "mod "+path.Base(module)+";")
}

// cargoTarget is the folder that Cargo builds in.
const cargoTarget = "target"

func usesCargo(s Scratch) bool { return len(s.foldersWith("Cargo.toml")) > 0 }

// cargoParentPath matches a dependency whose folder starts with "..".
var cargoParentPath = lazyre.New(`(?m)^[^#\n]*\bpath\s*=\s*["'](\.\./[^"']*)`)

func cargoPathDependencies(s Scratch) []string {
	var paths []string
	for _, dir := range s.foldersWith("Cargo.toml") {
		paths = append(paths, s.pathsIn(dir, "Cargo.toml", cargoParentPath())...)
	}
	return paths
}

func cargoBuildFolders(s Scratch) []string {
	if !usesCargo(s) {
		return nil
	}
	return []string{cargoTarget}
}

// cargoVariables give the checkout its own build folder. In a shared one, Cargo runs the other checkout's binary.
func cargoVariables(s Scratch) map[string]string {
	if !usesCargo(s) {
		return nil
	}
	target := filepath.Join(s.Dir, cargoTarget)
	return map[string]string{"CARGO_TARGET_DIR": target, "CARGO_BUILD_BUILD_DIR": target}
}

func cargoCopyRules(source SourceFolder) CopyRules {
	if source.Has(".rustc_info.json") {
		return buildFolderRules
	}
	return nil
}

// cargoAffected runs the whole workspace, since any crate in it may use the changed one.
func cargoAffected(folder, []string) []string {
	return []string{"cargo test --workspace --no-fail-fast"}
}

func cargoOnly(words []string, tests []testcase.ID) []string {
	if len(words) < 2 || words[0] != "cargo" || words[1] != "test" {
		return nil
	}
	if dashes := slices.Index(words, "--"); dashes >= 0 {
		words = words[:dashes]
	}
	return append(append(words, "--"), ownNames(tests)...)
}

// cargoStopsEarly holds by default: Cargo starts no further test binary once one has failed.
func cargoStopsEarly(_ folder, words []string) bool {
	return runs(words, "cargo") && !slices.Contains(words, "--no-fail-fast")
}
