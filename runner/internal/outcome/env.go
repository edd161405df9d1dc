package outcome

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
)

// Env returns environ plus what asks test runners for unbuffered, uncached
// output that names each test. The user's own values win.
func Env(environ []string) []string {
	env := slices.Clone(environ)
	// -test.v, unlike -v, leaves `go build` and `go vet` quiet.
	env = prepend(env, "GOFLAGS", "-count=1 -test.v=true", savedGoFlags(environ))
	env = prepend(env, "PYTEST_ADDOPTS", "-rpfE", "")
	env = setDefault(env, "PYTHONUNBUFFERED", "1")
	// Bytecode is trusted by the source's size and whole second, so a quick
	// edit can go unseen. Nothing can be cached below this path.
	return setDefault(env, "PYTHONPYCACHEPREFIX", filepath.Join(os.DevNull, "pycache"))
}

func lookup(env []string, key string) (string, bool) {
	for _, entry := range slices.Backward(env) {
		if value, ok := strings.CutPrefix(entry, key+"="); ok {
			return value, true
		}
	}
	return "", false
}

func setDefault(env []string, key, value string) []string {
	if _, set := lookup(env, key); set {
		return env
	}
	return append(env, key+"="+value)
}

// prepend puts flags before the variable's own, since later flags win.
func prepend(env []string, key, flags, fallback string) []string {
	own, _ := lookup(env, key)
	if strings.HasPrefix(own, flags) {
		return env
	}
	if own == "" {
		own = fallback
	}
	env = slices.DeleteFunc(env, func(entry string) bool { return strings.HasPrefix(entry, key+"=") })
	return append(env, key+"="+strings.TrimSpace(flags+" "+own))
}

// savedGoFlags returns what `go env -w` stored, which the variable would hide.
func savedGoFlags(environ []string) string {
	file, _ := lookup(environ, "GOENV")
	if dir, err := os.UserConfigDir(); file == "" && err == nil {
		file = filepath.Join(dir, "go", "env")
	}
	saved, _ := os.ReadFile(file) // most people have none
	flags, _ := lookup(strings.Split(string(saved), "\n"), "GOFLAGS")
	return flags
}
