package workspace

import "sync"

// A cockpit that stays open for days must not grow, and forgetting costs only time.
const memoEntries = 256

// Memo remembers answers that cannot change, such as the difference between two trees.
type Memo[T any] struct {
	mutex   sync.Mutex
	answers map[string]T
}

// Get returns the answer for the key, working it out if need be. A failure is not remembered.
func (m *Memo[T]) Get(key string, workOut func() (T, error)) (T, error) {
	m.mutex.Lock()
	answer, known := m.answers[key]
	m.mutex.Unlock()
	if known {
		return answer, nil
	}
	answer, err := workOut()
	if err != nil {
		return answer, err
	}
	m.mutex.Lock()
	defer m.mutex.Unlock()
	if m.answers == nil || len(m.answers) >= memoEntries {
		m.answers = map[string]T{}
	}
	m.answers[key] = answer
	return answer, nil
}
