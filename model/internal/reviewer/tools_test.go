package reviewer

import (
	"strings"
	"testing"
)

func TestOffered(t *testing.T) {
	for want, role := range map[string]Role{
		"read search":                            {Tools: []string{"Read", "grep", "bash"}},
		"blast":                                  {Tools: []string{"mcp__drill__drill_blast", "drill_run"}},
		"read glob search":                       {Tools: []string{"bash"}},
		"read locate blast diff error suggest":   {Tools: []string{"*"}, DeniedTools: []string{"glob", "drill_search"}},
		"glob search locate blast error suggest": {DeniedTools: []string{"read", "drill_diff"}},
		"":                                       {DeniedTools: []string{"*"}},
	} {
		if got := strings.ReplaceAll(strings.Join(Offered(role), " "), "drill_", ""); got != want {
			t.Errorf("%+v: got %q, want %q", role, got, want)
		}
	}
}
