package ecosystem

import (
	"slices"
	"strings"
)

// InPlaceEnv returns the variables for a run in the user's own checkout. files lists the files below top; nil means
// that they are unknown, and then no cache is trusted.
func InPlaceEnv(top string, files []string, environ []string) []string {
	env := slices.Clone(environ)
	for _, eco := range table {
		if eco.inPlaceEnv != nil {
			env = eco.inPlaceEnv(top, files, env)
		}
	}
	return env
}

// lookupVariable returns a variable's value from a list of NAME=value entries. The last entry wins.
func lookupVariable(env []string, name string) (value string, isSet bool) {
	for _, entry := range slices.Backward(env) {
		if value, found := strings.CutPrefix(entry, name+"="); found {
			return value, true
		}
	}
	return "", false
}

func unsetVariable(env []string, name string) []string {
	return slices.DeleteFunc(env, func(entry string) bool { return strings.HasPrefix(entry, name+"=") })
}

func setVariable(env []string, name, value string) []string {
	return append(unsetVariable(env, name), name+"="+value)
}
