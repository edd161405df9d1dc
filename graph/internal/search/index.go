package search

import (
	"cmp"
	"context"
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"time"
)

const indexTimeout = 10 * time.Minute

// Index is tgrep's trigram index of one repository.
type Index struct {
	Dir      string    `json:"dir"`
	Root     string    `json:"root"`
	Files    int       `json:"files"`
	Trigrams int       `json:"trigrams"`
	Used     time.Time `json:"used"`
}

// Indexes lists the indexes in dir.
func Indexes(dir string) (indexes []Index) {
	entries, _ := os.ReadDir(dir)
	for _, entry := range entries {
		if index := readIndex(filepath.Join(dir, entry.Name())); index != nil {
			indexes = append(indexes, *index)
		}
	}
	return indexes
}

// readIndex is nil for a folder that is no index, which is therefore never pruned.
func readIndex(dir string) *Index {
	var meta struct {
		Root     string `json:"root_path"`
		Files    int    `json:"num_files"`
		Trigrams int    `json:"num_trigrams"`
	}
	content, _ := os.ReadFile(filepath.Join(dir, "meta.json"))
	info, err := os.Stat(dir)
	if err != nil || json.Unmarshal(content, &meta) != nil || meta.Root == "" {
		return nil
	}
	return &Index{Dir: dir, Root: meta.Root, Files: meta.Files, Trigrams: meta.Trigrams, Used: info.ModTime()}
}

// touch marks our own index as used, so that it is not pruned.
func (x *Index) touch() {
	if filepath.Base(x.Dir) != ".tgrep" {
		now := time.Now()
		_ = os.Chtimes(x.Dir, now, now)
	}
}

func (s Searcher) indexDir() string {
	sum := sha256.Sum256([]byte(s.Root))
	return filepath.Join(s.IndexDir, fmt.Sprintf("%s-%x", filepath.Base(s.Root), sum[:6]))
}

// index is ours for the repository, or else one that the user built inside it.
func (s Searcher) index() *Index {
	for _, dir := range []string{s.indexDir(), filepath.Join(s.Root, ".tgrep")} {
		if index := readIndex(dir); index != nil && filepath.Clean(index.Root) == filepath.Clean(s.Root) {
			return index
		}
	}
	return nil
}

// CanIndex reports whether tgrep is installed and may be used.
func (s Searcher) CanIndex() bool {
	return s.Engine != Ripgrep && s.Engine != Builtin && s.IndexDir != "" && findProgram(s.Tgrep, Tgrep) != ""
}

// BuildIndex builds or refreshes the index, outside the repository.
func (s Searcher) BuildIndex(ctx context.Context, force bool) (*Index, error) {
	ctx, cancel := context.WithTimeout(ctx, indexTimeout)
	defer cancel()
	if err := os.MkdirAll(s.indexDir(), 0o700); err != nil {
		return nil, err
	}
	args := []string{"index", "--index-path", s.indexDir()}
	if force {
		args = append(args, "--force")
	}
	output, err := exec.CommandContext(ctx, findProgram(s.Tgrep, Tgrep), append(args, s.Root)...).CombinedOutput()
	index := readIndex(s.indexDir())
	if err != nil || index == nil {
		_ = os.RemoveAll(s.indexDir())
		cause := cmp.Or(err, errors.New("it left no meta.json that can be read"))
		return nil, errors.New(strings.TrimSpace(fmt.Sprintf("tgrep built no index: %v\n%s", cause, output)))
	}
	index.touch()
	return index, nil
}
