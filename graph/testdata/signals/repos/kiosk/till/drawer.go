package till

func Open(coins map[int]int) {
	count(coins)
}

func count(coins map[int]int) {
	coins[1]++
}
