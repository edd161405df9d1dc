package scratch

// cmake recognises a build folder that the user asked for. Its cache and its Makefiles name the source folder and
// the build folder itself, so a plain copy would build the user's code and write into the user's folder.
func cmake() ecosystem {
	return ecosystem{
		rulesFor: func(folder sourceFolder) copyRules {
			if folder.has("CMakeCache.txt") || folder.has("build.ninja") || folder.has("config.status") {
				return buildFolderRules
			}
			return nil
		},
	}
}
