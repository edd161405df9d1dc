package scratch

import (
	"context"
	"fmt"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"

	"github.com/drill-tui/drill-tui/internal/project"
)

// ignoredInput is a file or folder that is no part of the code, but that the tests need.
type ignoredInput struct {
	// path is relative to the top of the checkout.
	path string
	// realPath is where the user has it, with every symbolic link followed.
	realPath string
	// reason tells the user why it is copied.
	reason string
	// isSibling means that path starts with "..".
	isSibling bool
}

// ignoredInputs lists what to copy from the user's checkout. No input lies within another.
func (c *Checkout) ignoredInputs(ctx context.Context, named []namedPath) ([]ignoredInput, error) {
	wanted, err := c.wantedInputs(named)
	if err != nil {
		return nil, err
	}
	inputs, err := c.withoutCode(ctx, c.existing(wanted))
	if err != nil {
		return nil, err
	}
	slices.SortStableFunc(inputs, func(a, b ignoredInput) int { return strings.Compare(a.path, b.path) })
	var outermost []ignoredInput
	taken := map[string]bool{}
	for _, input := range inputs {
		if !hasSelfOrParent(taken, input.path) {
			taken[input.path] = true
			outermost = append(outermost, input)
		}
	}
	return outermost, nil
}

// siblings lists the folders beside the user's checkout that its manifests name. Their copies lie beside this one.
func (c *Checkout) siblings() []ignoredInput {
	var wanted []ignoredInput
	for _, name := range c.forEcosystems().Siblings() {
		wanted = append(wanted, ignoredInput{path: name, reason: "a manifest names it as a dependency", isSibling: true})
	}
	return slices.DeleteFunc(c.existing(wanted), func(input ignoredInput) bool { return within(c.user.Top, input.realPath) })
}

func (c *Checkout) wantedInputs(named []namedPath) ([]ignoredInput, error) {
	wanted, err := c.matching(c.forEcosystems().Inputs(), "tests may need it")
	if err != nil {
		return nil, err
	}
	matches, err := c.matching(c.options.Files, "scratch.files lists it")
	if err != nil {
		return nil, fmt.Errorf("scratch.files: %w", err)
	}
	wanted = append(wanted, matches...)

	buildFolders := c.forEcosystems().BuildFolders()
	for _, place := range named {
		isBuiltHere := slices.ContainsFunc(buildFolders, func(folder string) bool { return within(folder, place.path) })
		if !place.isParent && !isBuiltHere {
			wanted = append(wanted, ignoredInput{path: place.path, reason: "the variable " + place.variable + " names it"})
		}
	}
	return wanted, nil
}

func (c *Checkout) matching(globs []string, reason string) ([]ignoredInput, error) {
	var inputs []ignoredInput
	for _, glob := range globs {
		glob = path.Clean(glob)
		matches, err := doublestar.Glob(os.DirFS(c.user.Top), glob, doublestar.WithNoFollow())
		if err != nil || !filepath.IsLocal(glob) {
			return nil, fmt.Errorf("%q is not a glob within the repository", glob)
		}
		for _, match := range matches {
			inputs = append(inputs, ignoredInput{path: match, reason: reason})
		}
	}
	return inputs, nil
}

// existing finds where each input really is. One that links to another place in the checkout needs that place too.
func (c *Checkout) existing(wanted []ignoredInput) []ignoredInput {
	var inputs []ignoredInput
	for _, input := range wanted {
		realPath, exists := c.redirector.resolve(filepath.Join(c.user.Top, input.path))
		if !exists || c.isAroundACheckout(realPath) || isInGitDir(input.path) {
			continue
		}
		input.realPath = realPath
		inputs = append(inputs, input)
		if target, inside := below(c.user.Top, realPath); inside && target != input.path && !isInGitDir(target) {
			input.path = target
			inputs = append(inputs, input)
		}
	}
	return inputs
}

// isAroundACheckout reports whether a folder holds the user's checkout or this one. Such a folder is never copied.
func (c *Checkout) isAroundACheckout(folder string) bool {
	return within(folder, c.user.Top) || within(folder, c.Dir)
}

func isInGitDir(name string) bool { return slices.Contains(strings.Split(name, "/"), ".git") }

// withoutCode drops what git would store: the tree has its own version of that, or lacks it because the fix added it.
// The exception is a link out of the checkout. A copy takes its place, since a run would write through it.
func (c *Checkout) withoutCode(ctx context.Context, candidates []ignoredInput) ([]ignoredInput, error) {
	var inputs, undecided []ignoredInput
	for _, input := range candidates {
		switch {
		case slices.Contains(c.layout.links, input.path) && !within(c.user.Top, input.realPath):
			inputs = append(inputs, input)
		case c.layout.holds(input.path):
			continue
		case c.isStray(input):
			inputs = append(inputs, input)
		default:
			undecided = append(undecided, input)
		}
	}
	if len(undecided) == 0 {
		return inputs, nil
	}
	names, err := c.user.Ignored(ctx)
	if err != nil {
		return nil, err
	}
	ignored := map[string]bool{}
	for _, name := range names {
		ignored[path.Clean(name)] = true
	}
	for _, input := range undecided {
		if hasSelfOrParent(ignored, input.path) {
			inputs = append(inputs, input)
		}
	}
	return inputs, nil
}

func (c *Checkout) isStray(input ignoredInput) bool {
	name := input.path
	if info, err := os.Stat(input.realPath); err == nil && info.IsDir() {
		name += "/"
	}
	_, stray := project.Stray(c.user.Top, name)
	return stray
}

// hasSelfOrParent reports whether the set has a relative path, or a folder that it lies in.
func hasSelfOrParent(set map[string]bool, name string) bool {
	for ; name != "."; name = path.Dir(name) {
		if set[name] {
			return true
		}
	}
	return false
}

// newRedirector leads from the user's checkout, and from the inputs that really lie outside it, to this checkout.
func (c *Checkout) newRedirector(inputs []ignoredInput) *redirector {
	redirects := []redirect{{Original: c.user.Top, Copy: c.Dir}}
	for _, input := range inputs {
		if !within(c.user.Top, input.realPath) {
			redirects = append(redirects, redirect{Original: input.realPath, Copy: filepath.Join(c.Dir, input.path)})
		}
	}
	return &redirector{redirects: redirects}
}
