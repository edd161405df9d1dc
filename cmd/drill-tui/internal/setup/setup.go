// Package setup installs the drill skill, the auditor role, and the MCP and hook entries into an agent host's
// configuration, and takes them out again. It merges into what is there, and backs up what it changes.
package setup

import (
	"bytes"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/drill-tui/drill-tui/internal/atomicfile"
)

// Options say what to install, and where.
type Options struct {
	Host Host
	// Dir is the host's configuration folder; empty is its usual one.
	Dir string
	// Program is how the host is to start drill-tui. Empty installs only the skill and the role.
	Program string
	// Role is the auditor's role file.
	Role      string
	Uninstall bool
	DryRun    bool
}

// Action is what happens to a file.
type Action string

// The actions.
const (
	Create    Action = "create"
	Update    Action = "update"
	Remove    Action = "remove"
	Unchanged Action = "unchanged"
)

// FileEdit is what was done to one file, or in a dry run would be.
type FileEdit struct {
	Host   Host   `json:"host"`
	Part   Part   `json:"part"`
	Path   string `json:"path"`
	Action Action `json:"action"`
	Backup string `json:"backup,omitempty"`

	before, after []byte // nil is no file
}

// Part is one of the things installed.
type Part string

// The parts.
const (
	Skill Part = "skill"
	Role  Part = "role"
	MCP   Part = "mcp"
	Hooks Part = "hooks"
)

// A target is a file and how to put our part into its content or take it out. Nil content is no file.
type target struct {
	part               Part
	path               string
	install, uninstall func(content []byte) ([]byte, error)
}

// Run works out every change before it makes any, so a file that it cannot understand stops it with nothing touched.
func Run(options Options) ([]FileEdit, error) {
	targets, err := options.targets()
	if err != nil {
		return nil, err
	}
	changes := make([]FileEdit, len(targets))
	for i, t := range targets {
		if changes[i], err = plan(t, options); err != nil {
			return nil, fmt.Errorf("%s: %w; nothing was changed. Fix the file or move it away, then run setup again", t.path, err)
		}
	}
	if options.DryRun {
		return changes, nil
	}
	for _, change := range changes {
		if err := change.apply(); err != nil {
			return nil, fmt.Errorf("%s %s: %w; setup is safe to run again", change.Action, change.Path, err)
		}
	}
	return changes, nil
}

func plan(t target, options Options) (change FileEdit, err error) {
	change = FileEdit{Host: options.Host, Part: t.part, Path: t.path, Action: Update}
	if change.before, err = read(t.path); err != nil {
		return change, err
	}
	edit := t.install
	if options.Uninstall {
		edit = t.uninstall
	}
	if change.after, err = edit(change.before); err != nil {
		return change, err
	}
	switch {
	case bytes.Equal(change.before, change.after):
		change.Action = Unchanged
		return change, nil
	case change.before == nil:
		change.Action = Create
		return change, nil
	case change.after == nil:
		change.Action = Remove
	}
	// What a fresh install would write again needs no backup.
	if fresh, _ := t.install(nil); !bytes.Equal(change.before, fresh) {
		change.Backup, err = backupName(t.path, change.before)
	}
	return change, err
}

func read(path string) ([]byte, error) {
	content, err := os.ReadFile(path)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	}
	return content, err
}

func nthBackup(path string, n int) string { return fmt.Sprintf("%s.drill-tui.%d.bak", path, n) }

// backupName is the first backup that is free or already holds the content. None is ever overwritten.
func backupName(path string, content []byte) (string, error) {
	for n := 1; ; n++ {
		held, err := read(nthBackup(path, n))
		if err != nil || held == nil || bytes.Equal(held, content) {
			return nthBackup(path, n), err
		}
	}
}

func (c FileEdit) apply() error {
	if c.Backup != "" {
		// Private, because a host's configuration may hold tokens.
		if err := os.WriteFile(c.Backup, c.before, 0o600); err != nil {
			return err
		}
	}
	switch c.Action {
	case Unchanged:
		return nil
	case Remove:
		err := os.Remove(c.Path)
		if err == nil && c.Part == Skill {
			_ = os.Remove(filepath.Dir(c.Path)) // the skill's own folder stays if it holds anything else
		}
		return err
	}
	if err := os.MkdirAll(filepath.Dir(c.Path), 0o755); err != nil {
		return err
	}
	return atomicfile.Write(c.Path, c.after)
}

// signature marks the whole files that setup wrote.
const signature = "# Installed by drill-tui setup."

// document is a Markdown file that is wholly ours. Uninstalling brings back the one that it replaced.
func document(part Part, path, text string) target {
	signed := bytes.Replace([]byte(text), []byte("---\n"), []byte("---\n"+signature+"\n"), 1)
	return target{
		part: part, path: path,
		install: func([]byte) ([]byte, error) { return signed, nil },
		uninstall: func(content []byte) ([]byte, error) {
			if !bytes.Contains(content, []byte(signature)) {
				return content, nil
			}
			var replaced []byte
			for n := 1; ; n++ {
				held, err := read(nthBackup(path, n))
				if err != nil || held == nil {
					return replaced, err
				}
				if !bytes.Contains(held, []byte(signature)) {
					replaced = held
				}
			}
		},
	}
}
