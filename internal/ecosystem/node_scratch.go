package ecosystem

import (
	"path"
	"slices"
	"strings"
)

// nodeToolCaches are folders in node_modules that hold a tool's results and no package.
var nodeToolCaches = []string{".cache", ".vite", ".vite-temp", ".vitest", ".tmp"}

func nodeCopyRules(source SourceFolder) CopyRules {
	if source.Name == nodeModules {
		return nodeModulesRules
	}
	return nil
}

// nodeModulesRules leave packages as they are. What names the checkout is in entries that start with a dot: pnpm's
// scripts in .bin, a package manager's state, and generated code such as .prisma. The packages in .pnpm lie in
// node_modules folders of their own, where these rules start again.
func nodeModulesRules(file string) Treatment {
	switch {
	case slices.Contains(nodeToolCaches, file):
		return Treatment{IsSkipped: true, IsCache: true}
	case path.Dir(file) == ".bin", strings.HasPrefix(file, ".prisma/"):
		return Treatment{RedirectsPaths: true}
	case path.Dir(file) == "." && strings.HasPrefix(file, "."):
		return Treatment{RedirectsPaths: true}
	}
	return Treatment{}
}
