package pathmap

import (
	"cmp"
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/drill-tui/drill-tui/graph/internal/trace"
	"github.com/drill-tui/drill-tui/internal/lazyre"
	"github.com/drill-tui/drill-tui/internal/project"
)

// A dependency is a library or a part of a toolchain, and the path of a file inside it.
type dependency struct{ name, inner, manifest string }

const (
	pythonPackages = "site-packages"
	goStandard     = `(?:archive|bufio|bytes|cmp|compress|container|context|crypto|database|debug|embed|encoding|errors|expvar|flag|fmt|` +
		`go|hash|html|image|index|internal|io|iter|log|maps|math|mime|net|os|path|plugin|reflect|regexp|runtime|slices|sort|` +
		`strconv|strings|structs|sync|syscall|testing|text|time|unicode|unique|unsafe|weak)`
)

// installPlaces are where dependencies and toolchains live. A pattern's first group is the name, unless the row gives one;
// the second is the path inside.
var installPlaces = []struct {
	needs, name, manifest string
	pattern               func() *regexp.Regexp
}{
	{"node:", "node", "", lazyre.New(`^node:`)},
	{"<", "generated code", "", lazyre.New(`^<`)},
	{"_testmain.go", "testing", "", lazyre.New(`_testmain\.go$`)},
	{"dart:", "dart", "", lazyre.New(`^dart:`)},
	{"package:", "", pubspec, lazyre.New(`^package:(\w+)/(.+)`)},
	{"vendor/", "", composerJSON, lazyre.New(`^(?:.*/)?vendor/([\w.-]+/[\w.-]+)/(.+\.php)$`)},
	{"/std/", "std", "", lazyre.New(`/lib/(?:zig/)?std/.*\.zig$`)},
	{"node_modules/", "", packageJSON, lazyre.New(`^(?:.*/)?node_modules/((?:@[^/]+/)?[^/]+)/(.+)`)},
	{"-packages/", "", pythonPackages, lazyre.New(`(?:^|/)(?:site|dist)-packages/(?:[^/]+\.egg/)?([^/.]+)`)},
	{"/toolchain@", "", "", lazyre.New(`golang\.org/toolchain@[^/]+/src/(.+)/`)},
	{"@v", "", goMod, lazyre.New(`^(?:.*/pkg/mod/)?(.+)@v\d+\.\d+\.\d+[^/]*/(.+)`)},
	{"/registry/src/", "", cargoToml, lazyre.New(`/registry/src/[^/]+/([^/]+?)-\d+\.\d+\.\d[^/]*/(.+)`)},
	{"cargo/git/", "", cargoToml, lazyre.New(`cargo/git/checkouts/([^/]+)-[0-9a-f]+/[^/]+/(.+)`)},
	{"library/", "", "", lazyre.New(`(?:^|^/rustc/\w+/|/rustlib/src/rust/)library/(core|std|alloc|test|panic_\w+|proc_macro|backtrace)/`)},
	{"/rust", "std", "", lazyre.New(`^/rustc/|^/rust/deps/|/\.rustup/`)},
	{"ython", "", "", lazyre.New(`(?i)/(?:lib(?:64)?/python\d[\d.]*t?|python\d[\d.]*/lib|python/\d[\d.]*/\w+/lib)/([^/.]+)`)},
	{"gems/", "", gemspec, lazyre.New(`^(?:.*/)?gems/([^/]+?)-(?:\d+\.[^/]*|[0-9a-f]{12})/(.+)`)},
	{"/lib/ruby/", "ruby", "", lazyre.New(`/lib/ruby/`)},
	{"/src/", "", "", lazyre.New(`(?i)/go(?:root|lang)?(?:[-_@\d][^/]*)?/(?:[\d.]+/\w+/|\w+/)?src/(` + goStandard + `(?:/.+)?)/[^/]+\.(?:go|s)$`)},
	{"sanitizer", "sanitizer", "", lazyre.New(`/libsanitizer/|/sanitizer_common/`)},
	{"compiler-rt/", "sanitizer", "", lazyre.New(`compiler-rt/lib/`)},
	{"/c++/", "libstdc++", "", lazyre.New(`/include/c\+\+/`)},
	{"/usr/", "system headers", "", lazyre.New(`^/usr/(?:local/)?include/|^/usr/lib/gcc/|\.sdk/usr/include/`)},
}

var vendoredName = lazyre.New(`(?:^|/)(?:vendor|third_party)/((?:[\w-]+\.\w+/[^/]+/)?[^/]+)/`)

// dependency recognises code that is not the repository's. It is asked before names are matched, because a library
// may have a store.go too.
func (m *mapper) dependency(f trace.Frame) (dependency, bool) {
	if m.isOtherApplication(f) {
		return dependency{name: f.Package}, true
	}
	if m.has(f.Path) && !project.IsVendored(f.Path) && !m.isGoStandard(f) {
		return dependency{}, false
	}
	ownPackage := false
	if path.Ext(f.Path) == ".go" {
		_, ownPackage = m.goPath(f.Package)
	}
	for _, place := range installPlaces {
		if !strings.Contains(f.Path, place.needs) || (ownPackage && place.needs == "/src/") {
			continue
		}
		if found := place.pattern().FindStringSubmatchIndex(f.Path); found != nil {
			return newDependency(f.Path, found, place.name, place.manifest), true
		}
	}
	if found := vendoredName().FindStringSubmatch(f.Path); found != nil && !m.isOwnDespiteFolder(f) {
		return dependency{name: cmp.Or(f.Package, found[1])}, true
	}
	if !ownPackage && (m.isGoStandard(f) || m.isOtherModule(f)) {
		return dependency{name: goPackage(f)}, true
	}
	return dependency{}, false
}

func newDependency(file string, found []int, name, manifest string) dependency {
	dep := dependency{name: name, manifest: manifest}
	if len(found) > 2 {
		dep.name = file[found[2]:found[3]]
		dep.inner = file[found[2]:]
	}
	if len(found) > 4 {
		dep.inner = file[found[4]:]
	}
	if manifest == pubspec {
		dep.inner = "lib/" + dep.inner
	}
	if manifest == goMod { // the module cache writes a capital as "!" and the letter
		parts := strings.Split(dep.name, "!")
		for i, part := range parts[1:] {
			parts[i+1] = strings.ToUpper(part[:min(1, len(part))]) + part[min(1, len(part)):]
		}
		dep.name = strings.Join(parts, "")
	}
	return dep
}

// isOtherApplication is for Elixir, where every application's paths start at its own top.
func (m *mapper) isOtherApplication(f trace.Frame) bool {
	if extension := path.Ext(f.Path); f.Package == "" || extension != ".ex" && extension != ".erl" {
		return false
	}
	own := m.ownPackages(mixFile)
	return len(own) > 0 && !slices.ContainsFunc(own, func(p pkg) bool { return p.name == f.Package })
}

// isOwnDespiteFolder covers a checkout that someone keeps under a folder called third_party.
func (m *mapper) isOwnDespiteFolder(f trace.Frame) bool {
	for _, file := range m.byBase[path.Base(f.Path)] {
		if project.IsVendored(file) && compare(f.Path, file).whole {
			return false
		}
	}
	return strings.Contains(f.Path, "/third_party/") && m.bySuffix(f).sure
}

var goStandardPath = lazyre.New(`(?:^|/src/)(` + goStandard + `(?:/.+)?)/[^/]+\.(?:go|s)$`)

// isGoStandard needs both the function and the file to be the standard library's, wherever that was installed.
func (m *mapper) isGoStandard(f trace.Frame) bool {
	if f.Func == "" || f.Package == "" || !strings.HasSuffix(f.Path, ".go") && !strings.HasSuffix(f.Path, ".s") {
		return false
	}
	_, own := m.goPath(f.Package)
	return !own && goStandardPath().MatchString(f.Package+"/x.go") && !strings.Contains(f.Package, ".") && goStandardPath().MatchString(f.Path)
}

// isOtherModule recognises a module that was built from a folder, as with a replace directive.
func (m *mapper) isOtherModule(f trace.Frame) bool {
	host, _, _ := strings.Cut(f.Package, "/")
	return f.Func != "" && strings.HasSuffix(f.Path, ".go") && strings.Contains(host, ".") && len(m.ownPackages(goMod)) > 0 &&
		!m.inlinedFromUs(f)
}

// inlinedFromUs covers our closure inlined into their function: it takes their package's name but keeps our file.
func (m *mapper) inlinedFromUs(f trace.Frame) bool {
	return path.Base(path.Dir(f.Path)) != path.Base(f.Package) && strings.Contains(f.Func, ".func") && m.bySuffix(f).sure
}

func goPackage(f trace.Frame) string {
	if host, _, _ := strings.Cut(f.Package, "/"); !strings.Contains(host, ".") {
		return goStandardPath().FindStringSubmatch(f.Path)[1]
	}
	return f.Package
}

var (
	glibcPath = lazyre.New(`(?:^|/)(?:sysdeps|nptl|csu|glibc[^/]*)/|^(?:\.\./)*(?:stdlib|assert|malloc|libio|signal|string|stdio-common|posix|misc|elf|debug|io|time)/`)
	glibcFile = lazyre.New(`^(?:vg_replace_\w+|raise|abort|assert|libc-start|libc_\w+|pthread_\w+|malloc|clone3?)\.[chS]$`)
)

// likelyToolchain names the toolchains whose paths look like any project's. It is asked only about what is not ours.
func likelyToolchain(f trace.Frame) string {
	switch path.Ext(f.Path) {
	case ".c", ".h", ".S":
		if glibcPath().MatchString(f.Path) || glibcFile().MatchString(f.Path) || strings.HasPrefix(f.Func, "__") {
			return "libc"
		}
	case ".go", ".s":
		if found := goStandardPath().FindStringSubmatch(f.Path); found != nil && f.Func != "" && !strings.HasPrefix(found[1], "internal") {
			return found[1]
		}
	}
	if strings.HasPrefix(f.Path, "/usr/lib") || strings.HasPrefix(f.Path, "/usr/local/lib") {
		return path.Dir(f.Path)
	}
	return ""
}
