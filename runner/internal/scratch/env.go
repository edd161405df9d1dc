package scratch

import (
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/drill-tui/drill-tui/internal/git"
)

// shellVariables record where the user's shell has been and what it ran. No test needs what they name.
var shellVariables = []string{"PWD", "OLDPWD", "_"}

// Env is the whole environment for a command in the checkout, as last loaded: this process's, with every path to the
// user's files turned to lead here.
func (c *Checkout) Env() []string {
	fixed := c.fixedVariables()
	var env []string
	for _, entry := range git.Environ() {
		name, value, _ := strings.Cut(entry, "=")
		if _, isFixed := fixed[name]; isFixed {
			continue
		}
		if !isOwnVariable(name) {
			value = c.redirector.text(value)
		}
		env = append(env, name+"="+value)
	}
	for _, name := range slices.Sorted(maps.Keys(fixed)) {
		env = append(env, name+"="+fixed[name])
	}
	return env
}

// isOwnVariable reports whether a variable is a setting of drill-tui, which means the user's checkout on purpose.
func isOwnVariable(name string) bool { return strings.HasPrefix(name, "DRILL_") }

// fixedVariables are those that a run gets in place of the user's.
func (c *Checkout) fixedVariables() map[string]string {
	variables := c.forEcosystems().Variables()
	variables["PWD"] = c.Dir
	return variables
}

// namedPath is a place in the checkout that a variable names.
type namedPath struct {
	variable string
	// path is relative to the top. It exists in the user's checkout.
	path string
	// isParent is true when the variable names something in this folder that does not exist yet.
	isParent bool
}

// pathsInVariables lists what a run's variables name, once they are redirected.
func (c *Checkout) pathsInVariables() []namedPath {
	fixed := c.fixedVariables()
	var named []namedPath
	for _, entry := range git.Environ() {
		name, value, _ := strings.Cut(entry, "=")
		_, isFixed := fixed[name]
		isDropped := isFixed && !strings.Contains(fixed[name], c.redirector.text(value))
		if isDropped || isOwnVariable(name) || slices.Contains(shellVariables, name) {
			continue
		}
		for _, mention := range c.redirector.mentions(value) {
			if path, inside := below(c.Dir, mention.existing); inside {
				named = append(named, namedPath{variable: name, path: path, isParent: !mention.complete})
			}
		}
	}
	return named
}

// makeNamedFolders lets a run create files where a variable points, as it could in the user's checkout.
func (c *Checkout) makeNamedFolders(named []namedPath) error {
	for _, place := range named {
		info, err := os.Stat(filepath.Join(c.user.Top, place.path))
		if err != nil || !info.IsDir() || isInGitDir(place.path) {
			continue
		}
		if _, err := c.makeFolder(place.path); err != nil {
			return err
		}
	}
	return nil
}

// nameOfUsersPath returns an absolute path relative to the top of the user's checkout, if it leads there.
func (c *Checkout) nameOfUsersPath(path string) (string, bool) {
	if !filepath.IsAbs(path) {
		return "", false
	}
	counterpart, found := c.redirector.path(filepath.Clean(path))
	if !found {
		return "", false
	}
	return below(c.Dir, counterpart)
}
