package testrepo

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
)

// Isolate points this process's configuration, caches and git settings at a temporary folder, for a TestMain.
// It returns the function that removes the folder.
func Isolate() (cleanUp func()) {
	dir, err := os.MkdirTemp("", "drill-test-")
	if err != nil {
		panic(err)
	}
	settings := map[string]string{
		"XDG_CACHE_HOME":      filepath.Join(dir, "cache"),
		"XDG_CONFIG_HOME":     filepath.Join(dir, "config"),
		"XDG_STATE_HOME":      filepath.Join(dir, "state"),
		"DSH_HOME":            filepath.Join(dir, "dsh"),
		"GIT_CONFIG_GLOBAL":   os.DevNull,
		"GIT_CONFIG_NOSYSTEM": "1",
	}
	// Go's build cache would move with XDG_CACHE_HOME, and every test that builds Go would start cold.
	if cache, err := exec.Command("go", "env", "GOCACHE").Output(); err == nil {
		settings["GOCACHE"] = strings.TrimSpace(string(cache))
	}
	for _, entry := range os.Environ() {
		name, _, _ := strings.Cut(entry, "=")
		for _, prefix := range []string{"DRILL_", "GIT_", "TMUX", "NO_COLOR", "GITHUB_", "VISUAL", "EDITOR"} {
			if strings.HasPrefix(name, prefix) {
				_ = os.Unsetenv(name)
			}
		}
	}
	// No test uses the network, and reading certificates more than doubles the time that Node.js takes to start.
	_ = os.Unsetenv("NODE_EXTRA_CA_CERTS")
	for name, value := range settings {
		_ = os.Setenv(name, value)
	}
	return func() { _ = os.RemoveAll(dir) }
}
