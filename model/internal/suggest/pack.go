package suggest

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"syscall"
	"time"

	"github.com/dlclark/regexp2/v2"
	"go.yaml.in/yaml/v3"

	"github.com/drill-tui/drill-tui/internal/git"
	"github.com/drill-tui/drill-tui/internal/project"
	"github.com/drill-tui/drill-tui/internal/textfile"
)

// matchTimeout bounds a pattern that backtracks; a pack comes with the repository.
const matchTimeout = 100 * time.Millisecond

// testFamily starts the key of each family that is about tests.
const testFamily = "test/"

// Pack is a repository's own knowledge of its tests.
type Pack struct {
	// Signature is the paths that must exist for the pack to apply.
	Signature []string
	Intents   []Intent

	ignored []string // what was left out when the files were read
	// tree tells which targets are generated.
	tree project.Tree
}

// Intent is one thing that someone may be looking for.
type Intent struct {
	ID        string   `yaml:"id"`
	Priority  *float64 `yaml:"priority"` // the lower wins a tie
	Threshold *float64 `yaml:"threshold"`
	Note      string   `yaml:"note"`
	Signals   []Signal `yaml:"signals"`
	Targets   []Target `yaml:"targets"`
}

// Signal is a pattern that speaks for an intent.
type Signal struct {
	Rule    string  `yaml:"rule"`
	Pattern string  `yaml:"pattern"`
	Weight  float64 `yaml:"weight"`

	compiled *regexp2.Regexp
	timedOut bool
}

// Target is a file that serves an intent.
type Target struct {
	Path   string  `yaml:"path" json:"path"`
	Kind   string  `yaml:"kind" json:"kind,omitempty"`
	Prior  float64 `yaml:"prior" json:"prior,omitempty"`
	Reason string  `yaml:"reason" json:"reason"`
}

// layer is one pack file.
type layer struct {
	Signature []string          `yaml:"signature"`
	Slug      string            `yaml:"slug"`
	Families  map[string]Intent `yaml:"families"`

	ignored []string
}

// LoadPack reads the repository's pack over the user's one for it in userDir. With neither it returns nil.
func LoadPack(root, userDir string) (*Pack, error) {
	own, err := readLayer(filepath.Join(root, ".dsh/pack.yml"), filepath.Join(root, ".dsh/pack.json"))
	if err != nil {
		return nil, err
	}
	slug := strings.ToLower(filepath.Base(root))
	if own != nil && own.Slug != "" {
		slug = filepath.Base(own.Slug)
	}
	var user *layer
	if userDir != "" {
		user, err = readLayer(filepath.Join(userDir, slug+".yml"))
	}
	if err != nil || own == nil && user == nil {
		return nil, err
	}
	pack := &Pack{tree: treeAt(root)}
	families := map[string]Intent{}
	for _, l := range []*layer{user, own} {
		if l == nil {
			continue
		}
		pack.ignored = append(pack.ignored, l.ignored...)
		if l.Signature != nil {
			pack.Signature = l.Signature
		}
		for key, family := range l.Families {
			families[key] = families[key].overlaid(family)
		}
	}
	for _, key := range slices.Sorted(maps.Keys(families)) {
		if name, ok := strings.CutPrefix(key, testFamily); ok {
			intent := families[key]
			intent.ID = cmp.Or(intent.ID, name)
			if err := intent.compile(); err != nil {
				return nil, err
			}
			pack.Intents = append(pack.Intents, intent)
		}
	}
	return pack, nil
}

// treeAt describes the repository at root. A pack can name any path, so git is asked which folders it ignores.
func treeAt(root string) project.Tree {
	tree := project.OnDisk(root)
	tree.Ignores = func(dir string) bool { return git.Ignores(context.Background(), root, dir+"/") }
	return tree
}

// readLayer reads the first of the files that exists. It returns nil if none does.
func readLayer(files ...string) (*layer, error) {
	var first *layer
	for _, file := range files {
		info, err := os.Stat(file)
		switch {
		case errors.Is(err, fs.ErrNotExist), errors.Is(err, syscall.ENOTDIR):
			continue
		case first != nil:
			first.ignored = append(first.ignored, fmt.Sprintf("%s is ignored because %s exists; keep one of them", file, filepath.Base(files[0])))
			continue
		case err == nil && !info.Mode().IsRegular():
			err = errors.New("it is not a regular file")
		case err == nil:
			first, err = parseLayer(file)
		}
		if err != nil {
			return nil, fmt.Errorf("the pack %s cannot be read: %w", file, err)
		}
	}
	return first, nil
}

// parseLayer reads YAML, which includes JSON.
func parseLayer(file string) (*layer, error) {
	text, err := textfile.Read(file)
	if err != nil {
		return nil, err
	}
	var l layer
	if err := yaml.Unmarshal([]byte(text), &l); err != nil {
		return nil, err
	}
	l.ignored = ignoredKeys(file, text, l)
	return &l, nil
}

func (i Intent) overlaid(over Intent) Intent {
	i.ID = cmp.Or(over.ID, i.ID)
	i.Note = cmp.Or(over.Note, i.Note)
	i.Priority = cmp.Or(over.Priority, i.Priority)
	i.Threshold = cmp.Or(over.Threshold, i.Threshold)
	if over.Signals != nil {
		i.Signals = over.Signals
	}
	i.Targets = append(i.Targets, over.Targets...)
	return i
}

func (i Intent) compile() (err error) {
	for n := range i.Signals {
		signal := &i.Signals[n]
		signal.compiled, err = regexp2.Compile(signal.Pattern, regexp2.ECMAScript)
		if err != nil {
			return fmt.Errorf("the pack's intent %s has a bad pattern in its rule %q: %w", i.ID, signal.Rule, err)
		}
		signal.compiled.MatchTimeout = matchTimeout
	}
	return nil
}

// Applies reports whether the repository is the one that the pack was written for.
func (p *Pack) Applies(exists func(path string) bool) bool {
	return p != nil && !slices.ContainsFunc(p.Signature, func(path string) bool { return !exists(path) })
}
