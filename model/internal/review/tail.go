package review

// tail is a writer that keeps the last bytes that it was given.
type tail struct {
	size int
	kept []byte
}

func (t *tail) Write(chunk []byte) (int, error) {
	t.kept = append(t.kept, chunk...)
	if len(t.kept) > 2*t.size {
		t.kept = append(t.kept[:0], t.kept[len(t.kept)-t.size:]...)
	}
	return len(chunk), nil
}

func (t *tail) String() string { return string(t.kept[max(len(t.kept)-t.size, 0):]) }
