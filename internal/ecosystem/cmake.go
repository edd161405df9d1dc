package ecosystem

import (
	"io/fs"
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/drill-tui/drill-tui/internal/distinct"
	"github.com/drill-tui/drill-tui/internal/lazyre"
	"github.com/drill-tui/drill-tui/internal/shell"
	"github.com/drill-tui/drill-tui/internal/testcase"
)

const (
	cmakeLists = "CMakeLists.txt"
	// cmakeBuildFolder is ours alone. The user's own build folder has their settings, and names their checkout.
	cmakeBuildFolder = ".drill-build"
)

// cmake is C and C++, built by CMake and tested by CTest. A test is what CTest calls one, which is often a whole program.
var cmake = Ecosystem{
	name:       "cmake",
	manifests:  []string{cmakeLists},
	extensions: cExtensions,
	testName:   lazyre.New(`(` + testSuffix + `|-test|^test[_-].+)\.(c|cc|cpp|cxx)$`),
	testFolder: lazyre.New(`(?i)(?:^|/)(?:(?:unit)?tests?(?:[_-][^/]+)?|[^/]+[_-]tests?)(?:/|$)`),
	holdsTests: cmakeHoldsTests,
	testFiles:  cmakeTestFiles,
	testAll:    cmakeTestAll,
	wholeBuild: cmakeWholeBuild,
	lint:       cmakeLint,

	files: Files{
		Caches:      cachesNamed(cmakeBuildFolder),
		TextInputs:  []string{cmakeLists},
		OneLanguage: [][]string{cExtensions},
	},
	suite:   suiteRules{only: cmakeOnly},
	results: resultRules{ask: cmakeAskForResults},
	runs: runRules{
		neverBuilt: []string{
			`\S.*\.(?:c|cc|cpp|cxx|h|hpp):\d+(?::\d+)?: (?:fatal )?error: `,
			`\S.*: undefined reference to `, `collect2: error: ld returned`, `CMake Error`,
		},
	},
	scratch: scratchRules{buildFolders: cmakeBuildFolders, copyRules: nativeBuildCopyRules},
}

var (
	cExtensions       = []string{".c", ".h", ".cc", ".cpp", ".cxx", ".hpp"}
	cmakeEnablesTests = lazyre.New(`(?i)\benable_testing\s*\(|\binclude\s*\(\s*CTest\s*\)`)
)

// cmakeWholeBuild returns the outermost folder with a CMakeLists.txt. Those below it are its subdirectories.
func cmakeWholeBuild(part folder) folder {
	whole := part
	for outer := range part.parents() {
		if outer.has(cmakeLists) {
			whole = outer
		}
	}
	return whole
}

// usesCTest is false for a project that only builds with CMake, as a Python package may do.
func usesCTest(p folder) bool {
	return cmakeEnablesTests().MatchString(p.read(cmakeLists)) && installed("cmake")
}

func cmakeHoldsTests(p folder, file string) bool {
	isHeader := strings.HasPrefix(path.Ext(file), ".h")
	return !isHeader && IsTest(file) && usesCTest(p)
}

// cmakeTestFiles builds and runs only the files' programs, if it can tell them all. Otherwise it builds and runs everything.
func cmakeTestFiles(p folder, files []testFile) []string {
	var targets, tests []string
	for _, file := range files {
		program, found := cmakeProgramOf(p, file.path)
		if !found {
			return []string{cmakeTestAll(p)}
		}
		targets = append(targets, program.target)
		tests = append(tests, program.tests...)
	}
	return []string{cmakeLine(p, append([]string{"--target"}, distinct.Sorted(targets)...), ctestFilter(distinct.Sorted(tests)))}
}

func cmakeTestAll(p folder) string {
	if !usesCTest(p) {
		return ""
	}
	return cmakeLine(p, nil, nil)
}

func cmakeLine(p folder, buildFlags, testFlags []string) string {
	return strings.Join([]string{
		shell.Join(append([]string{"cmake", "-S", ".", "-B", cmakeBuildFolder}, cmakeTestSwitches(p)...)...),
		shell.Join(append([]string{"cmake", "--build", cmakeBuildFolder}, buildFlags...)...),
		shell.Join(append([]string{"ctest", "--test-dir", cmakeBuildFolder, "--output-on-failure"}, testFlags...)...),
	}, " && ")
}

// cmakeTestSwitch matches the name of an option that turns a project's ordinary tests on, such as ZLIB_BUILD_TESTS.
var cmakeTestSwitch = lazyre.New(`(?i)^(?:[a-z\d]+_)?(?:(?:build|enable|with)_?)?(?:unit_?)?test(?:s|ing)?$`)

// cmakeTestSwitches turns on the tests of a project that has them off by default.
func cmakeTestSwitches(p folder) []string {
	var flags []string
	for _, call := range cmakeCalls(p.read(cmakeLists)) {
		isOff := len(call.args) == 2 || len(call.args) == 3 && strings.EqualFold(call.args[2], "OFF")
		if call.name == "option" && isOff && cmakeTestSwitch().MatchString(call.args[0]) {
			flags = append(flags, "-D"+call.args[0]+"=ON")
		}
	}
	return flags
}

func cmakeOnly(words []string, tests []testcase.ID) []string {
	if programOf(words) != "ctest" {
		return nil
	}
	return append(withoutFlag(withoutFlag(words, "-R"), "--tests-regex"), ctestFilter(ownNames(tests))...)
}

func ctestFilter(names []string) []string {
	var patterns []string
	for _, name := range names {
		patterns = append(patterns, regexp.QuoteMeta(name))
	}
	return []string{"-R", exactlyOneOf(patterns)}
}

func cmakeAskForResults(c testCommand) *asking {
	switch {
	case c.program == "ctest" && !hasFlag(c.args, "--output-junit", "--preset", "--build-and-test", "-S"):
		return &asking{flags: []string{"--output-junit", c.resultsFile}}
	case c.program == "cmake" && slices.Contains(c.args, "-B") && slices.Contains(c.args, cmakeBuildFolder):
		return &asking{
			role:   onlyPrepares,
			write:  map[string]string{path.Join(cmakeBuildFolder, ".gitignore"): "*\n"},
			remove: cmakeOutdatedCache(c.here),
		}
	case c.program == "cmake" && !slices.Contains(c.args, "test") && !slices.Contains(c.args, "check"):
		return &asking{role: onlyPrepares}
	}
	return nil
}

// cmakeOutdatedCache lists the cache of our build folder, if a CMake file has changed since it was configured. The cache
// would keep an option's old default. What has been compiled stays.
func cmakeOutdatedCache(project fs.FS) []string {
	configured, err := fs.Stat(project, path.Join(cmakeBuildFolder, "CMakeFiles/cmake.check_cache"))
	if err != nil {
		return nil
	}
	var outdated []string
	topOf(project).walk(nil, func(file string) {
		if path.Base(file) != cmakeLists && path.Ext(file) != ".cmake" {
			return
		}
		if info, err := fs.Stat(project, file); err == nil && info.ModTime().After(configured.ModTime()) {
			outdated = []string{path.Join(cmakeBuildFolder, "CMakeCache.txt")}
		}
	})
	return outdated
}

// cmakeBuildFolders keeps the build folder of each whole build warm.
func cmakeBuildFolders(s Scratch) []string {
	var folders []string
	for _, dir := range s.foldersWith(cmakeLists) {
		isPart := false
		for outer := range (folder{dir: dir}).parents() {
			isPart = isPart || s.Holds(outer.fromTop(cmakeLists))
		}
		if !isPart {
			folders = append(folders, path.Join(dir, cmakeBuildFolder))
		}
	}
	return folders
}

func cmakeLint(t lintTarget) string {
	if !t.has(".clang-format") || !installed("clang-format") {
		return ""
	}
	return t.onFilesOrTracked("clang-format --dry-run -Werror")
}

// nativeBuildCopyRules recognises a build folder of CMake, Ninja or Autoconf. Its files name the source folder and the
// build folder itself, so a plain copy would build the user's code and write into the user's folder.
func nativeBuildCopyRules(source SourceFolder) CopyRules {
	if source.Has("CMakeCache.txt") || source.Has("build.ninja") || source.Has("config.status") {
		return buildFolderRules
	}
	return nil
}
