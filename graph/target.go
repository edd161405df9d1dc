package graph

import (
	"errors"
	"fmt"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/drill-tui/drill-tui/internal/lazyre"
)

var (
	placePattern      = lazyre.New(`^(.+?):(\d+)(?::\d+)?:?$`)
	fileSymbolPattern = lazyre.New(`^([^:]+\.\w+):([^:].*)$`)
)

// target is what a lookup asks for: a place, or a name with optional qualifiers and file.
type target struct {
	file       string
	line       int
	qualifiers []string
	name       string
	written    string // the name with its qualifiers, as it was typed
}

// parseTarget reads FILE:LINE, FILE:SYMBOL or SYMBOL, which may be written
// Cart.Average, Cart::average, Cart#average, (*Cart).Average or average().
func parseTarget(root, text string) (t target, err error) {
	text = strings.TrimSpace(text)
	if m := placePattern().FindStringSubmatch(text); m != nil {
		t.line, err = strconv.Atoi(m[2])
		if err != nil || t.line == 0 {
			return t, fmt.Errorf("%s is not a line number; lines count from 1", m[2])
		}
		t.file, err = repositoryFile(root, m[1])
		return t, err
	}
	if m := fileSymbolPattern().FindStringSubmatch(text); m != nil {
		t.file, err = repositoryFile(root, m[1])
		if err != nil {
			return t, err
		}
		text = m[2]
	}
	parts := strings.FieldsFunc(text, func(r rune) bool { return strings.ContainsRune(".:()*/", r) })
	if len(parts) == 0 || strings.ContainsAny(text, "\n\x00") {
		return t, errors.New("name a symbol, such as Cart.Average, or a place, such as cart/total.go:42")
	}
	t.written = strings.TrimSuffix(text, "()")
	t.qualifiers = parts[:len(parts)-1]
	t.name = parts[len(parts)-1]
	if owner, member, _ := strings.Cut(t.name, "#"); owner != "" && owner != "r" && member != "" {
		t.qualifiers = append(t.qualifiers, owner)
		t.name = member
	}
	return t, nil
}

func repositoryFile(root, name string) (string, error) {
	file := filepath.Clean(name)
	if filepath.IsAbs(file) {
		if dir, err := filepath.EvalSymlinks(filepath.Dir(file)); err == nil && !strings.HasPrefix(file, root+"/") {
			file = filepath.Join(dir, filepath.Base(file))
		}
		file, _ = filepath.Rel(root, file)
	}
	if !filepath.IsLocal(file) {
		return "", fmt.Errorf("%s is outside the repository; give a path inside %s", name, root)
	}
	if info, err := os.Stat(filepath.Join(root, file)); err != nil || !info.Mode().IsRegular() {
		return "", fmt.Errorf("there is no file %s; give its path from the repository's top", name)
	}
	return filepath.ToSlash(file), nil
}

// accepts reports whether a definition of the name fits the rest of the target.
// A qualifier is a name around the definition, or a folder or file on its path.
func (t target) accepts(d Definition) bool {
	if t.file != "" && d.File != t.file {
		return false
	}
	around := strings.FieldsFunc(strings.TrimSuffix(d.File, path.Ext(d.File))+"/"+strings.TrimSuffix(d.Qualified, d.Symbol),
		func(r rune) bool { return r == '/' || r == '.' })
	for _, qualifier := range t.qualifiers {
		if qualifier != "crate" && !slices.ContainsFunc(around, func(name string) bool {
			return strings.ReplaceAll(name, "-", "_") == strings.ReplaceAll(qualifier, "-", "_")
		}) {
			return false
		}
	}
	return true
}
