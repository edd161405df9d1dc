package runner

import (
	"context"

	"github.com/drill-tui/drill-tui/internal/git"
	"github.com/drill-tui/drill-tui/runner/internal/scratch"
)

type (
	// Scratch is a locked checkout of a repository in the cache. Load a tree or commit into it, run commands in its
	// Dir with its Env, ask what they Changed, and Close it.
	Scratch = scratch.Checkout
	// ScratchOptions say where scratch checkouts live and which ignored files they need.
	ScratchOptions = scratch.Options
	// KeptScratch is a scratch checkout as it stays in the cache between uses.
	KeptScratch = scratch.Kept
)

// KeptScratches lists the scratch checkouts of every repository.
func KeptScratches(cacheDir string) []KeptScratch { return scratch.List(cacheDir) }

// OpenScratch locks a scratch checkout of the repository that dir lies in.
func OpenScratch(ctx context.Context, dir string, options ScratchOptions) (*Scratch, error) {
	repo, err := git.Open(ctx, dir)
	if err != nil {
		return nil, err
	}
	return scratch.Open(ctx, repo.Borrowing(options.Objects...), options)
}
