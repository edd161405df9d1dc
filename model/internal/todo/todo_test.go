package todo

import "testing"

func TestAListThatBreaksARuleIsRefusedOrBent(t *testing.T) {
	for name, todos := range map[string][]Todo{
		"empty":           {{" ", Pending}},
		"twice":           {{"a b", Pending}, {"a  b", Completed}},
		"two in progress": {{"a", InProgress}, {"b", InProgress}},
		"unknown status":  {{"a", "blocked"}},
	} {
		if _, err := Check(todos); err == nil {
			t.Errorf("%s: accepted", name)
		}
		if _, err := Check(Follow(todos)); err != nil {
			t.Errorf("%s, once followed: %v", name, err)
		}
	}
}
