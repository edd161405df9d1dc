package scratch

import (
	"path"
	"slices"
	"strings"
)

const nodeModules = "node_modules"

// nodeToolCaches are folders in node_modules that hold a tool's results and no package.
var nodeToolCaches = []string{".cache", ".vite", ".vite-temp", ".vitest", ".tmp"}

func node() ecosystem {
	return ecosystem{inputs: nodeInputs, rulesFor: nodeRulesFor}
}

func nodeInputs(c *Checkout) []string {
	globs := []string{nodeModules}
	for _, folder := range c.layout.foldersWith("package.json") {
		globs = append(globs, globIn(folder, nodeModules))
	}
	return globs
}

func nodeRulesFor(folder sourceFolder) copyRules {
	if folder.name == nodeModules {
		return nodeModulesRules
	}
	return nil
}

// nodeModulesRules leave packages as they are. What names the checkout is in entries that start with a dot: pnpm's
// scripts in .bin, a package manager's state, and generated code such as .prisma. The packages in .pnpm lie in
// node_modules folders of their own, where these rules start again.
func nodeModulesRules(file string) treatment {
	switch {
	case slices.Contains(nodeToolCaches, file):
		return treatment{IsSkipped: true, IsCache: true}
	case path.Dir(file) == ".bin", strings.HasPrefix(file, ".prisma/"):
		return treatment{RedirectsPaths: true}
	case path.Dir(file) == "." && strings.HasPrefix(file, "."):
		return treatment{RedirectsPaths: true}
	}
	return treatment{}
}
