package scratch

func golang() ecosystem {
	return ecosystem{
		inputs: func(*Checkout) []string { return []string{"go.work", "go.work.sum"} },
	}
}
