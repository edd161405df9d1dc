package scratch

func php() ecosystem {
	return ecosystem{inputs: phpInputs}
}

func phpInputs(c *Checkout) []string {
	var globs []string
	for _, folder := range c.layout.foldersWith("composer.json") {
		globs = append(globs, globIn(folder, "vendor"))
	}
	return globs
}
