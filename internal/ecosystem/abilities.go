package ecosystem

// Abilities says which of the optional tools an ecosystem has. The README's table is made from it.
type Abilities struct {
	Name string
	// Extension is the usual one of its source files.
	Extension string
	Coverage  bool
	Debugger  bool
}

// AllAbilities has an entry for each ecosystem.
func AllAbilities() []Abilities {
	var all []Abilities
	for _, eco := range table {
		all = append(all, Abilities{Name: eco.name, Extension: eco.extensions[0], Coverage: eco.coverage != nil, Debugger: eco.debug != nil})
	}
	return all
}
