package scratch

import "path/filepath"

const (
	cargoManifest = "Cargo.toml"
	cargoTarget   = "target"
)

func cargo() ecosystem {
	return ecosystem{inputs: cargoInputs, buildFolders: cargoBuildFolders, variables: cargoVariables, rulesFor: cargoRulesFor}
}

func cargoInputs(c *Checkout) []string {
	var globs []string
	for _, folder := range c.layout.foldersWith(cargoManifest) {
		globs = append(globs, globIn(folder, "Cargo.lock"))
	}
	return globs
}

func usesCargo(c *Checkout) bool { return len(c.layout.foldersWith(cargoManifest)) > 0 }

func cargoBuildFolders(c *Checkout) []string {
	if !usesCargo(c) {
		return nil
	}
	return []string{cargoTarget}
}

// cargoVariables give the checkout its own build folder. In a shared one, Cargo runs the other checkout's binary.
func cargoVariables(c *Checkout) map[string]string {
	if !usesCargo(c) {
		return nil
	}
	target := filepath.Join(c.Dir, cargoTarget)
	return map[string]string{"CARGO_TARGET_DIR": target, "CARGO_BUILD_BUILD_DIR": target}
}

func cargoRulesFor(folder sourceFolder) copyRules {
	if folder.has(".rustc_info.json") {
		return buildFolderRules
	}
	return nil
}
