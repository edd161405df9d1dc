// Package config holds every setting in one typed table, and reads it from the user's file, the repository's file and
// the environment, in rising order of precedence.
package config

import (
	"os"
	"path/filepath"
	"time"
)

// RepoFile is the name of a repository's own configuration, at its top.
const RepoFile = ".drill.toml"

// Config is the value of every setting. The table in table.go names and describes the fields.
type Config struct {
	StateRoot    string
	RunTimeoutMs int

	TestCommand    string
	TestPaths      []string
	SuiteCommand   string
	SuiteBudget    time.Duration
	SuiteRequired  bool
	DebugCommand   string
	HygieneCommand string
	ScratchFiles   []string
	ScratchSetup   string

	ReviewCommand      string
	Model              string
	DefaultRole        string
	MaxReviewToolCalls int
	PRLint             bool

	ErrorMaxResolve int
	C2GEnabled      bool
	C2GCacheDir     string
	C2GDepth        int
	RippleDepth     int
	EmbedEnabled    bool
	EmbedStore      string
	EmbedRepoMap    string
	SearchEngine    string
	AutoIndex       bool
	SearchMaxHits   int
	RgBin           string
	TgrepBin        string
	TgrepIndexDir   string
	CacheDir        string
	CacheTTLDays    int

	Reminder               bool
	SuggestEnabled         bool
	SuggestThreshold       float64
	SuggestCooldownCalls   int
	SuggestMaxNotesPerTurn int

	Theme  string
	ASCII  bool
	Mouse  bool
	Editor string
	// Keys rebinds the cockpit's actions, by their names.
	Keys map[string]Binding

	// Warnings name settings that were read but not applied.
	Warnings []string
	fromRepo map[string]bool
}

// Binding is the keys given to one action, and where that was written.
type Binding struct {
	Keys  []string
	Place string // file:line
}

// RunTimeout is the time limit of a run; zero means none.
func (c *Config) RunTimeout() time.Duration {
	return time.Duration(max(c.RunTimeoutMs, 0)) * time.Millisecond
}

// FromRepo reports whether the repository's own file set the key, in which case someone else may have written the command in it.
func (c *Config) FromRepo(key string) bool { return c.fromRepo[key] }

// UserDir holds the user's configuration and themes.
func UserDir() string { return xdgDir("XDG_CONFIG_HOME", ".config") }

// UserFile is the user's own configuration.
func UserFile() string { return filepath.Join(UserDir(), "config.toml") }

// StateDir holds what drill-tui remembers about repositories, outside them.
func StateDir() string { return xdgDir("XDG_STATE_HOME", ".local/state") }

func xdgDir(variable, belowHome string) string {
	base := os.Getenv(variable)
	if !filepath.IsAbs(base) {
		base = filepath.Join(home(), belowHome)
	}
	return filepath.Join(base, "drill-tui")
}

func home() string {
	dir, err := os.UserHomeDir()
	if err != nil {
		return os.TempDir()
	}
	return dir
}
