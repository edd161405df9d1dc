package ecosystem

import "github.com/drill-tui/drill-tui/internal/lazyre"

// others holds the conventions that many ecosystems share, and what is known about languages and tools that have no
// row: C and C++, CMake, make, PHP, the shell and some more. No command is guessed from it.
var others = Ecosystem{
	extensions: []string{".sh", ".bash", ".pl", ".mk", ".c", ".h", ".cc", ".cpp", ".hpp", ".swift", ".cs"},
	testName:   lazyre.New(`(` + testSuffix + `|^test[_-].+)\.(c|cc|cpp|sh)$`),

	files: Files{
		TestFolders: []string{
			"test", "tests", "spec", "specs", "e2e", "integration_tests",
			"test_data", "test-data", "fixtures", "testutil", "testutils", "test_utils", "test-utils",
		},
		TestDataEndings:   []string{".golden", ".snap"},
		CommandFiles:      []string{"makefile", "gnumakefile", "justfile", "taskfile.yml"},
		DependencyFolders: []string{"vendor", "third_party"},
		GeneratedNames:    []string{`_generated\.\w+$`},
		BuildFolders:      []BuildFolder{{Name: ".git"}},
		Caches:            cachesNamed(".drill", ".tgrep", ".idea", ".vscode"),
		ClutterNames:      []string{".drill.toml", ".DS_Store"},
		ClutterEndings:    []string{".swp", ".swo", "~"},
		TextInputs:        []string{"CMakeLists.txt"},
		OneLanguage:       [][]string{{".c", ".h", ".cc", ".cpp", ".hpp"}},
	},
	runs: runRules{
		neverStarted: []string{
			`\S*sh: (?:\d+: |line \d+: )?(?:cannot open |Can't open |.*: (?:command )?not found$)`,
			`g?make(?:\[\d+\])?: \*\*\* (?:No rule to make target|No targets specified|.*Error 12[67]$)`,
		},
		neverBuilt: []string{
			`\S+\.(?:c|cc|cpp|cxx|h|hpp|swift):\d+(?::\d+)?: (?:fatal )?error: `,
			`collect2: error: ld returned`,
		},
	},
	scratch: scratchRules{
		inputs:    func(s Scratch) []string { return s.globsBeside("composer.json", "vendor") },
		copyRules: nativeBuildCopyRules,
	},
}

// testSuffix is how the name of a test file ends, before its extension, in many languages.
const testSuffix = `_(test|tests|spec|unittest)`

// nativeBuildCopyRules recognises a build folder of CMake, Ninja or Autoconf. Its files name the source folder and the
// build folder itself, so a plain copy would build the user's code and write into the user's folder.
func nativeBuildCopyRules(source SourceFolder) CopyRules {
	if source.Has("CMakeCache.txt") || source.Has("build.ninja") || source.Has("config.status") {
		return buildFolderRules
	}
	return nil
}
