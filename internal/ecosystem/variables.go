package ecosystem

import (
	"slices"
	"strings"

	"github.com/drill-tui/drill-tui/internal/lazyre"
)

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

// setDefault sets a variable unless it is set already.
func setDefault(env []string, name, value string) []string {
	if _, isSet := lookupVariable(env, name); isSet {
		return env
	}
	return setVariable(env, name, value)
}

// prependFlags puts flags before those that the variable has, since later flags win.
func prependFlags(env []string, name, flags string) []string {
	own, _ := lookupVariable(env, name)
	if strings.HasPrefix(own, flags) {
		return env
	}
	return setVariable(env, name, strings.TrimSpace(flags+" "+own))
}

// assignment matches a word of a shell line that sets a variable.
var assignment = lazyre.New(`^\w+=`)
