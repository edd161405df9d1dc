package pathmap

import (
	"maps"
	"slices"
	"strings"
	"testing"

	"github.com/drill-tui/drill-tui/graph/internal/trace"
)

var shop = map[string]string{
	"go.mod":              "// The shop.\nmodule \"example.com/shop\" // its name\n\ngo 1.22\n",
	"tools/go.mod":        "module example.com/shop/generators// nested\n",
	"tools/store.go":      "package generators\n",
	"cart/store.go":       "package cart\nfunc Add() {}\n",
	"stock/store.go":      "package stock\nfunc Take() {}\n",
	"web/index.js":        "function render() {}\n",
	"src/shop/Cart.java":  "package shop;\n",
	"billing/__init__.py": "",
	"billing/invoice.py":  "",
}

// place writes where each frame lies: a file, "dependency NAME", "either A B" or "unknown".
func place(t *testing.T, frames ...trace.Frame) (places []string) {
	repo := Repo{
		Top: "/here", Files: slices.Sorted(maps.Keys(shop)),
		Text:     func(file string) string { return shop[file] },
		Function: func(string, int) string { return "" },
	}
	for _, match := range Place(t.Context(), repo, frames) {
		switch {
		case match.File != "":
			places = append(places, match.File)
		case match.Dependency != "":
			places = append(places, "dependency "+match.Dependency)
		case match.Choices != nil:
			places = append(places, "either "+strings.Join(match.Choices, " "))
		default:
			places = append(places, "unknown")
		}
	}
	return places
}

func TestPlace(t *testing.T) {
	for name, tc := range map[string]struct {
		frame trace.Frame
		want  string
	}{
		"on this machine":          {trace.Frame{Path: "/here/cart/store.go"}, "cart/store.go"},
		"in a container":           {trace.Frame{Path: "/app/cart/store.go"}, "cart/store.go"},
		"on Windows":               {trace.Frame{Path: `C:\work\stock\store.go`}, "stock/store.go"},
		"a bundler's URL":          {trace.Frame{Path: "webpack://shop/./web/index.js?1"}, "web/index.js"},
		"a bare name":              {trace.Frame{Path: "store.go"}, "either cart/store.go stock/store.go tools/store.go"},
		"a name and a function":    {trace.Frame{Path: "store.go", Name: "Take"}, "stock/store.go"},
		"a name and a package":     {trace.Frame{Path: "store.go", Package: "example.com/shop/cart"}, "cart/store.go"},
		"a nested module":          {trace.Frame{Path: "store.go", Package: "example.com/shop/generators"}, "tools/store.go"},
		"a name in another folder": {trace.Frame{Path: "/app/other/index.js"}, "unknown"},
		"Go's module cache":        {trace.Frame{Path: "/go/pkg/mod/example.com/!big@v1.0.0/cart/store.go"}, "dependency example.com/Big"},
		"an npm package":           {trace.Frame{Path: "/app/node_modules/@a/b/web/index.js"}, "dependency @a/b"},
		"this project, installed":  {trace.Frame{Path: "/venv/lib/site-packages/billing/invoice.py"}, "billing/invoice.py"},
		"our class":                {trace.Frame{Path: "Cart.java", Package: "shop"}, "src/shop/Cart.java"},
		"a library's class":        {trace.Frame{Path: "Cart.java", Package: "org.other"}, "dependency org.other"},
	} {
		if got := place(t, tc.frame)[0]; got != tc.want {
			t.Errorf("%s: got %q, want %q", name, got, tc.want)
		}
	}
}

func TestASureFrameShowsWhereTheRepositoryWas(t *testing.T) {
	got := place(t,
		trace.Frame{Path: "/app/cart/store.go", Name: "Add"},
		trace.Frame{Path: "/app/dist/web/index.js", Name: "minified"},
		trace.Frame{Path: "/opt/tool/run.js", Func: "run"},
	)
	if want := []string{"cart/store.go", "unknown", "dependency /opt/tool"}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}
