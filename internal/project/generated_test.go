package project

import (
	"slices"
	"strings"
	"testing"

	"github.com/drill-tui/drill-tui/internal/testrepo"
)

func TestABuildFolderIsKnownByItsPlace(t *testing.T) {
	manifests := strings.Fields("go.mod pyproject.toml web/package.json crate/Cargo.toml app/pom.xml web/coverage/lcov-report/index.html")
	generated := strings.Fields("dist/a.py web/dist/a.js web/Target/a.js web/coverage/a.js crate/target/debug/a.rs app/target/A.java a/__pycache__/a.py a/a.pb.go")
	source := strings.Fields("coverage/report.py target/arm.go cmd/dist/build.go crate/src/target/mod.rs web/src/coverage/a.js web/src/dist/a.js dist.go")

	all := slices.Sorted(slices.Values(slices.Concat(manifests, generated, source)))
	repo := testrepo.New(t, nil)
	for _, file := range all {
		repo.Write(testrepo.Files{file: ""})
	}
	for name, tree := range map[string]Tree{"on disk": OnDisk(repo.Dir), "listed": Listed(all)} {
		for _, file := range slices.Concat(generated, source) {
			if want := slices.Contains(generated, file); tree.IsGenerated(file) != want {
				t.Errorf("%s, %s: want %v", name, file, want)
			}
		}
	}
}

func TestAnIgnoredFolderWithABuildNameIsExpendable(t *testing.T) {
	top := t.TempDir()
	for ignored, want := range map[string]bool{"cmd/dist/": true, "cmd/dist/local.go": false, "lib/": false, "node_modules/": true} {
		if IsExpendable(top, ignored) != want {
			t.Errorf("%s: want %v", ignored, want)
		}
	}
}
