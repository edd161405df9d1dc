package ecosystem

import (
	"encoding/json"
	"io/fs"
	"maps"
	"path"
	"slices"

	"go.yaml.in/yaml/v3"

	"github.com/drill-tui/drill-tui/internal/invocation"
)

var nodeRunnerSettings = []string{"vitest.config.*", "vitest.workspace.*", "jest.config.*", "ava.config.*", ".mocharc.*"}

// nodeWholeBuild returns the top of a workspace, for a package that does not say how it is tested. The paths in the
// top's settings break when the runner starts in the package's folder.
func nodeWholeBuild(part folder) folder {
	own := readNodePackage(part)
	hasSettings := own.Jest != nil || own.AVA != nil || own.Mocha != nil || part.hasManifest(nodeRunnerSettings)
	top, isInWorkspace := nodeWorkspaceAround(part)
	if hasSettings || own.dependsOnRunner() || !isInWorkspace {
		return part
	}
	// Beside a runner that is set up at the top, a package's script that calls none often only builds or checks types.
	callsRunner := slices.ContainsFunc(nodeRunners, func(runner nodeRunner) bool { return own.findCall(runner.program).found() })
	if nodeTestAll(part) == "" || !callsRunner && top.hasManifest(nodeRunnerSettings) {
		return top
	}
	return part
}

// nodeWorkspaceAround returns the nearest package above this one that has a test runner.
func nodeWorkspaceAround(p folder) (folder, bool) {
	for outer := range p.parents() {
		if readNodePackage(outer).dependsOnRunner() {
			return outer, true
		}
	}
	return folder{}, false
}

func (pkg nodePackage) dependsOnRunner() bool {
	return slices.ContainsFunc(nodeRunners, func(runner nodeRunner) bool { return pkg.DevDependencies[runner.program] != "" })
}

// nodeOtherWays runs the files from the workspace's top, then from their own package, and last by the test script.
func nodeOtherWays(p folder, files []testFile) [][]invocation.Invocation {
	var ways [][]invocation.Invocation
	runFrom := func(start folder) {
		var moved []testFile
		for _, file := range files {
			moved = append(moved, testFile{path: start.relative(p.fromTop(file.path))})
		}
		if !slices.ContainsFunc(moved, func(file testFile) bool { return !start.has(file.path) }) {
			ways = append(ways, start.run(nodeTestFiles(start, moved)...))
		}
	}
	if top, found := nodeWorkspaceAround(p); found {
		runFrom(top)
	}
	if own, found := nearest(p.repo, p.fromTop(files[0].path), []string{"package.json"}); found {
		runFrom(own)
	}
	return append(ways, p.run(nodeTestAll(p)))
}

func nodeMember(p folder) workspaceMember {
	pkg := readNodePackage(p)
	member := workspaceMember{name: pkg.Name}
	for _, dependencies := range []map[string]string{pkg.Dependencies, pkg.DevDependencies, pkg.PeerDependencies} {
		member.needs = slices.AppendSeq(member.needs, maps.Keys(dependencies))
	}
	return member
}

// nodeWorkspace reads the members' globs where npm, Yarn or pnpm has them. Each names a mistake in its own settings.
func nodeWorkspace(p folder) []folder {
	var declared struct{ Packages []string }
	workspaces := readNodePackage(p).Workspaces
	_ = json.Unmarshal(workspaces, &declared.Packages)
	_ = json.Unmarshal(workspaces, &declared)
	_ = yaml.Unmarshal([]byte(p.read("pnpm-workspace.yaml")), &declared)
	var packages []folder
	for _, glob := range declared.Packages {
		// To fs.Glob, ** is one folder. That keeps it out of node_modules.
		manifests, _ := fs.Glob(p.repo, globIn(p.dir, path.Join(glob, "package.json")))
		for _, manifest := range manifests {
			packages = append(packages, folder{repo: p.repo, dir: path.Dir(manifest)})
		}
	}
	return packages
}
