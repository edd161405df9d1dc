package reviewer

import (
	"slices"
	"strings"
)

// tools are the read-only tools that a reviewer can be offered. A role may also call some by an agent host's name for them.
var tools = []struct{ name, alias string }{
	{"drill_read", "read"}, {"drill_glob", "glob"}, {"drill_search", "grep"},
	{name: "drill_locate"}, {name: "drill_blast"}, {name: "drill_diff"}, {name: "drill_error"}, {name: "drill_suggest"},
}

// Offered lists the tools that the role allows. One that names none of them gets read, glob and grep, as in dsh-drill.
func Offered(r Role) []string {
	offered := named(r.Tools)
	if len(r.Tools) == 0 {
		offered = named([]string{"*"})
	} else if len(offered) == 0 {
		offered = named([]string{"read", "glob", "grep"})
	}
	denied := named(r.DeniedTools)
	return slices.DeleteFunc(offered, func(name string) bool { return slices.Contains(denied, name) })
}

func named(list []string) (names []string) {
	for _, tool := range tools {
		if slices.ContainsFunc(list, func(entry string) bool {
			entry = strings.ToLower(strings.TrimPrefix(entry, "mcp__drill__"))
			return entry == "*" || entry == tool.name || (entry == tool.alias && entry != "")
		}) {
			names = append(names, tool.name)
		}
	}
	return names
}
