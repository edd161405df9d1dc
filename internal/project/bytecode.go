package project

import (
	"encoding/binary"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"golang.org/x/sys/unix"
)

// HasStaleBytecode reports whether Python might run an old version of one of the files. It trusts bytecode by the
// source's size and whole second, so a quick edit can go unseen.
func HasStaleBytecode(top string, files []string) bool {
	var folders []string
	for _, file := range files {
		if strings.HasSuffix(file, ".py") {
			folders = append(folders, filepath.Join(top, path.Dir(file)))
		}
	}
	return slices.ContainsFunc(unique(folders), func(dir string) bool {
		entries, _ := os.ReadDir(filepath.Join(dir, "__pycache__"))
		return slices.ContainsFunc(entries, func(entry os.DirEntry) bool {
			module, _, _ := strings.Cut(entry.Name(), ".")
			return trustedThoughOlder(filepath.Join(dir, "__pycache__", entry.Name()), filepath.Join(dir, module+".py"))
		})
	})
}

func trustedThoughOlder(bytecode, source string) bool {
	var compiled, edited unix.Stat_t
	if unix.Stat(bytecode, &compiled) != nil || unix.Stat(source, &edited) != nil ||
		time.Unix(edited.Ctim.Unix()).Before(time.Unix(compiled.Mtim.Unix())) {
		return false
	}
	file, err := os.Open(bytecode)
	if err != nil {
		return false
	}
	defer file.Close()
	var header struct{ Magic, Flags, Seconds, Size uint32 }
	if binary.Read(file, binary.LittleEndian, &header) != nil {
		return false
	}
	const uncheckedHash = 1
	return header.Flags == uncheckedHash || header.Flags == 0 && header.Seconds == uint32(edited.Mtim.Sec) && header.Size == uint32(edited.Size)
}
