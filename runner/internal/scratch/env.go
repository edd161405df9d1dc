package scratch

import (
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/drill-tui/drill-tui/internal/git"
)

// Env is the whole environment for a command in the checkout, as last loaded: this process's, with every way back to
// the user's code turned to lead here.
func (c *Checkout) Env() []string {
	env := git.Environ()
	for i, entry := range env {
		if name, value, _ := strings.Cut(entry, "="); strings.Contains(value, c.user.Top) && !strings.HasPrefix(name, "DRILL_") {
			env[i] = name + "=" + c.redirect(value)
		}
	}
	set := func(name, value string) {
		env = append(slices.DeleteFunc(env, func(entry string) bool { return strings.HasPrefix(entry, name+"=") }), name+"="+value)
	}
	set("PWD", c.Dir)
	set("PYTHONPYCACHEPREFIX", "") // bytecode goes beside the source, and Load removes it
	set("UV_NO_SYNC", "1")         // or uv would install this checkout into the user's environment
	if roots := c.importRoots(); len(roots) > 0 {
		if own := os.Getenv("PYTHONPATH"); own != "" {
			roots = slices.Insert(roots, 0, c.redirect(own))
		}
		set("PYTHONPATH", strings.Join(roots, string(os.PathListSeparator)))
	}
	if len(c.layout.cargo) > 0 { // in a shared folder, Cargo runs the other checkout's binary
		set("CARGO_TARGET_DIR", filepath.Join(c.Dir, cargoTarget))
		set("CARGO_BUILD_BUILD_DIR", filepath.Join(c.Dir, cargoTarget))
	}
	return env
}

// redirect turns the paths in a list to this checkout, where it has them.
func (c *Checkout) redirect(list string) string {
	paths := filepath.SplitList(list)
	for i, path := range paths {
		if inner, inside := below(c.user.Top, path); inside && !slices.Contains(c.virtualEnvs(), inner) {
			if _, err := os.Lstat(filepath.Join(c.Dir, inner)); err == nil {
				paths[i] = filepath.Join(c.Dir, inner)
			}
		}
	}
	return strings.Join(paths, string(os.PathListSeparator))
}

// importRoots puts this checkout ahead of an editable install of the user's: where the environment's .pth files
// point, and where such an install usually does.
func (c *Checkout) importRoots() []string {
	envs := []string{os.Getenv("VIRTUAL_ENV"), os.Getenv("CONDA_PREFIX")}
	for _, env := range c.virtualEnvs() {
		envs = append(envs, filepath.Join(c.user.Top, env))
	}
	var inner []string
	for _, env := range slices.DeleteFunc(envs, func(env string) bool { return env == "" }) {
		files, _ := filepath.Glob(filepath.Join(env, "lib", "python*", "site-packages", "*.pth"))
		for _, file := range files {
			data, _ := os.ReadFile(file)
			for line := range strings.Lines(string(data)) {
				if dir, inside := below(c.user.Top, strings.TrimSpace(line)); inside {
					inner = append(inner, dir)
				}
			}
		}
	}
	var roots []string
	for _, dir := range append(inner, c.layout.importRoots()...) {
		if root := filepath.Join(c.Dir, dir); !slices.Contains(roots, root) {
			roots = append(roots, root)
		}
	}
	return roots
}
