package follow

import "testing"

func TestTagOf(t *testing.T) {
	for _, c := range []struct {
		tags []string
		want string
	}{
		{[]string{"v1.3.0", "v1.2.0"}, "v1.2.0"},
		{[]string{"release-1.2.0"}, "release-1.2.0"},
		{[]string{"REL_1_2_0"}, "REL_1_2_0"},
		{[]string{"v1.2.0", "@bakery/oven@1.2.0"}, "@bakery/oven@1.2.0"},
		{[]string{"mixer-v1.2.0", "oven-v1.2.0"}, "oven-v1.2.0"},
		{[]string{"mixer-v1.2.0", "v11.2.0", "v1.2.0-rc1"}, ""},
	} {
		if got := TagOf(c.tags, "1.2.0", "@bakery/oven"); got != c.want {
			t.Errorf("among %q: got %q, want %q", c.tags, got, c.want)
		}
	}
}
