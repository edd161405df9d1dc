package scratch

import (
	"os"
	"testing"

	"github.com/drill-tui/drill-tui/internal/git"
)

// BenchmarkLoad loads HEAD of the checkout that BENCH_CHECKOUT names, with its node_modules and Python environment.
func BenchmarkLoad(b *testing.B) {
	dir := os.Getenv("BENCH_CHECKOUT")
	if dir == "" {
		b.Skip("set BENCH_CHECKOUT to a checkout that has its dependencies installed")
	}
	user := must(git.Open(b.Context(), dir))
	head := must(user.Commit(b.Context(), "HEAD"))
	loadInto := func(b *testing.B, cacheDir string) {
		c := must(Open(b.Context(), user, Options{CacheDir: cacheDir}))
		defer c.Close()
		if err := c.Load(b.Context(), head); err != nil {
			b.Fatal(err)
		}
	}
	b.Run("cold", func(b *testing.B) {
		for b.Loop() {
			loadInto(b, b.TempDir())
		}
	})
	b.Run("warm", func(b *testing.B) {
		cacheDir := b.TempDir()
		loadInto(b, cacheDir)
		for b.Loop() {
			loadInto(b, cacheDir)
		}
	})
}
