//go:build bench

package graph

import (
	"fmt"
	"go/ast"
	"go/token"
	"go/types"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"golang.org/x/tools/go/packages"
)

// link is a call, from its line to the line that names the function.
type link struct{ call, function string }

// TestGoCallersAgainstTypeInformation asks for the callers of every function
// and method in a copy of the standard library's net/..., tests included, and
// compares them with what the type checker says. The copy has nothing else, so
// every type from another package is unknown, as a dependency's would be.
func TestGoCallersAgainstTypeInformation(t *testing.T) {
	out, err := exec.Command("go", "env", "GOROOT").Output()
	if err != nil {
		t.Fatal(err)
	}
	src := filepath.Join(strings.TrimSpace(string(out)), "src")
	root := t.TempDir()
	if err := os.CopyFS(filepath.Join(root, "net"), os.DirFS(filepath.Join(src, "net"))); err != nil {
		t.Fatal(err)
	}
	if err := os.WriteFile(filepath.Join(root, "go.mod"), []byte("module std\n"), 0o600); err != nil {
		t.Fatal(err)
	}
	truth, checked := typedCalls(t, src)

	v := openWith(t, Options{Root: root}).view(t.Context())
	defer v.Close()
	resolved := map[link]bool{}
	listed := map[link]bool{}
	for file := range checked {
		symbols, _ := v.builtin().in(file)
		for _, s := range symbols {
			if !s.Kind.IsFunction() {
				continue
			}
			references, _ := v.builtin().callers([]symbol{s}, false)
			for _, r := range references {
				found := link{fmt.Sprintf("%s:%d", r.other.File, r.line), s.Place()}
				if r.call && checked[r.other.File] {
					listed[found] = true
					if r.resolved {
						resolved[found] = true
					}
				}
			}
		}
	}

	precision := share(t, "wrong", resolved, truth)
	recall := share(t, "unresolved", truth, resolved)
	widest := share(t, "missed", truth, listed)
	t.Logf("%d calls in %d files: resolved has precision %.4f and recall %.4f; with %d candidates recall is %.4f",
		len(truth), len(checked), precision, recall, len(listed)-len(resolved), widest)
	if precision < 0.98 || recall < 0.95 || widest < 0.995 {
		t.Error("wanted at least 0.98, 0.95 and 0.995")
	}
}

// share is the part of some that all has too. It logs a few of the rest.
func share(t *testing.T, label string, some, all map[link]bool) float64 {
	absent := 0
	for l := range some {
		if !all[l] {
			absent++
			if absent <= 10 {
				t.Logf("%s: %s calls %s", label, l.call, l.function)
			}
		}
	}
	return 1 - float64(absent)/float64(len(some))
}

// typedCalls returns the calls within net/..., and the files of this platform's build.
func typedCalls(t *testing.T, src string) (calls map[link]bool, files map[string]bool) {
	config := &packages.Config{Mode: packages.LoadSyntax, Tests: true, Dir: src, Env: append(os.Environ(), "CGO_ENABLED=0")}
	loaded, err := packages.Load(config, "net/...")
	if err != nil || packages.PrintErrors(loaded) > 0 {
		t.Fatalf("load net/...: %v", err)
	}
	calls = map[link]bool{}
	files = map[string]bool{}
	for _, pkg := range loaded {
		place := func(pos token.Pos) (file, line string) {
			p := pkg.Fset.PositionFor(pos, false)
			file = strings.TrimPrefix(strings.TrimPrefix(p.Filename, src+"/"), "$GOROOT/src/")
			return file, fmt.Sprintf("%s:%d", file, p.Line)
		}
		for _, syntax := range pkg.Syntax {
			file, _ := place(syntax.Package)
			if !strings.HasPrefix(file, "net/") {
				continue
			}
			files[file] = true
			for node := range ast.Preorder(syntax) {
				name := calledName(node)
				if function, ok := pkg.TypesInfo.Uses[name].(*types.Func); ok {
					_, from := place(name.Pos())
					if file, to := place(function.Origin().Pos()); strings.HasPrefix(file, "net/") {
						calls[link{from, to}] = true
					}
				}
			}
		}
	}
	return calls, files
}

func calledName(node ast.Node) *ast.Ident {
	call, ok := node.(*ast.CallExpr)
	if !ok {
		return nil
	}
	for fun := call.Fun; ; {
		switch e := ast.Unparen(fun).(type) {
		case *ast.Ident:
			return e
		case *ast.SelectorExpr:
			return e.Sel
		case *ast.IndexExpr:
			fun = e.X
		case *ast.IndexListExpr:
			fun = e.X
		default:
			return nil
		}
	}
}
