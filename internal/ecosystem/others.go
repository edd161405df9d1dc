package ecosystem

import "github.com/drill-tui/drill-tui/internal/lazyre"

// others holds the conventions that many ecosystems share, and what is known about languages and tools that have no
// row: make, the shell and some more. No command is guessed from it.
var others = Ecosystem{
	extensions: []string{".sh", ".bash", ".pl", ".mk", ".swift", ".cs"},
	testName:   lazyre.New(`(` + testSuffix + `|^test[_-].+)\.sh$`),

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
	},
	runs: runRules{
		neverStarted: []string{
			`\S*sh: (?:\d+: |line \d+: )?(?:cannot open |Can't open |.*: (?:command )?not found$)`,
			`g?make(?:\[\d+\])?: \*\*\* (?:No rule to make target|No targets specified|.*Error 12[67]$)`,
		},
		neverBuilt: []string{`\S+\.swift:\d+(?::\d+)?: (?:fatal )?error: `},
	},
}

// testSuffix is how the name of a test file ends, before its extension, in many languages.
const testSuffix = `_(test|tests|spec|unittest)`
