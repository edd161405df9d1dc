package action

// pastTheEnd is more rows than any view has.
const pastTheEnd = 1 << 30

// Step is how many rows a motion moves in a view of that height. It is 0 for any other action.
func (id ID) Step(height int) int {
	page := max(height-2, 1)
	switch id {
	case Up:
		return -1
	case Down:
		return 1
	case PageUp:
		return -page
	case PageDown:
		return page
	case Top:
		return -pastTheEnd
	case Bottom:
		return pastTheEnd
	}
	return 0
}

// DetailStep is how many rows DetailUp or DetailDown scrolls. It is 0 for any other action.
func (id ID) DetailStep() int {
	const rows = 3
	switch id {
	case DetailUp:
		return -rows
	case DetailDown:
		return rows
	}
	return 0
}
