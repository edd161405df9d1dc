package ecosystem

import (
	"encoding/binary"
	"os"
	"path"
	"path/filepath"
	"strings"
	"time"

	"github.com/drill-tui/drill-tui/internal/distinct"
	"github.com/drill-tui/drill-tui/internal/filestamp"
)

// bytecodeVariable says where Python keeps bytecode. If it is empty, the bytecode lies beside the source.
//
// Python trusts bytecode if the source has the same size and was changed in the same second, so it can miss a quick
// edit. A run therefore uses no bytecode at all, unless this variable is set for it.
const bytecodeVariable = "PYTHONPYCACHEPREFIX"

func pythonRunEnv(env []string) []string {
	env = prependFlags(env, "PYTEST_ADDOPTS", "-rpfER")
	env = setDefault(env, "PYTHONUNBUFFERED", "1")
	return setDefault(env, bytecodeVariable, filepath.Join(os.DevNull, "pycache")) // nothing can be stored there
}

// pythonInPlaceEnv lets Python use the bytecode beside the source if none of it is stale. That makes a run faster.
func pythonInPlaceEnv(top string, files []string, env []string) []string {
	if own, _ := lookupVariable(env, bytecodeVariable); own != "" {
		return env
	}
	if files == nil || hasStaleBytecode(top, files) {
		return unsetVariable(env, bytecodeVariable)
	}
	return setVariable(env, bytecodeVariable, "")
}

// hasStaleBytecode reports whether Python might run an old version of one of the files.
func hasStaleBytecode(top string, files []string) bool {
	var dirs []string
	for _, file := range files {
		if strings.HasSuffix(file, ".py") {
			dirs = append(dirs, filepath.Join(top, path.Dir(file)))
		}
	}
	for _, dir := range distinct.Sorted(dirs) {
		cache := filepath.Join(dir, "__pycache__")
		entries, _ := os.ReadDir(cache)
		for _, entry := range entries {
			module, _, _ := strings.Cut(entry.Name(), ".")
			if isStaleButTrusted(filepath.Join(cache, entry.Name()), filepath.Join(dir, module+".py")) {
				return true
			}
		}
	}
	return false
}

// isStaleButTrusted says whether the source was changed after the bytecode was written, in a way that Python cannot see.
func isStaleButTrusted(bytecode, source string) bool {
	compiled, err := filestamp.Of(bytecode)
	if err != nil {
		return false
	}
	edited, err := filestamp.Of(source)
	if err != nil || edited.Changed < compiled.Modified {
		return false
	}
	file, err := os.Open(bytecode)
	if err != nil {
		return false
	}
	defer file.Close()
	var header struct{ Magic, Flags, Seconds, Size uint32 } // see PEP 552
	if binary.Read(file, binary.LittleEndian, &header) != nil {
		return false
	}
	const checkedByTime, neverChecked = 0, 1
	looksUnchanged := header.Seconds == uint32(time.Unix(0, edited.Modified).Unix()) && header.Size == uint32(edited.Size)
	return header.Flags == neverChecked || header.Flags == checkedByTime && looksUnchanged
}
