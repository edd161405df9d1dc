package project

import (
	"path"
	"strings"

	"github.com/drill-tui/drill-tui/internal/shell"
)

func rubyRunnable(_ folder, file string) bool {
	name := path.Base(file)
	return name != "test_helper.rb" && (strings.HasSuffix(name, "_spec.rb") || strings.HasSuffix(name, "_test.rb") || strings.HasPrefix(name, "test_"))
}

func rubyTests(p folder, files []testFile) string {
	prefix := ""
	if p.has("Gemfile") {
		prefix = "bundle exec "
	}
	switch {
	case p.hasAny(".rspec", "spec/spec_helper.rb"):
		return prefix + shell.Join(append([]string{"rspec"}, paths(files)...)...)
	case len(files) == 0:
		return ""
	}
	var commands []string
	for _, file := range paths(files) {
		commands = append(commands, prefix+shell.Join("ruby", "-Ilib", "-Itest", "-Ispec", file))
	}
	return chain(commands)
}
