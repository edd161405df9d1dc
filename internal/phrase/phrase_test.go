package phrase

import (
	"testing"
	"time"
)

func TestPhrases(t *testing.T) {
	for _, tc := range [][2]string{
		{Count(1, "file"), "1 file"},
		{Count(0, "file"), "0 files"},
		{List([]string{"a"}, 2), "a"},
		{List([]string{"a", "b"}, 2), "a and b"},
		{List([]string{"a", "b", "c", "d"}, 2), "a, b and 2 more"},
		{Cut("größe", 5), "größe"},
		{Cut("größer", 5), "größ…"},
		{Age(90 * time.Minute), "1h"},
		{Ago(22 * 24 * time.Hour), "3 weeks ago"},
		{Duration(185 * time.Second), "3m5s"},
	} {
		if tc[0] != tc[1] {
			t.Errorf("got %q, want %q", tc[0], tc[1])
		}
	}
}
