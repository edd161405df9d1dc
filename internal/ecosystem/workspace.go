package ecosystem

import (
	"slices"
	"strings"
)

// workspaceMember is a project among others that are built together.
type workspaceMember struct {
	name string
	// needs has the names of what it uses. A name may go on with a slash and a part of that project.
	needs []string
}

func (m workspaceMember) uses(other workspaceMember) bool {
	return other.name != "" && slices.ContainsFunc(m.needs, func(need string) bool { return strings.HasPrefix(need+"/", other.name+"/") })
}

// dependents returns the further members of their workspaces that use the changed projects, the nearest first.
func (e Ecosystem) dependents(changed []folder) []folder {
	if e.suite.workspace == nil {
		return nil
	}
	var candidates []folder
	for _, p := range changed {
		for _, around := range p.andParents() {
			candidates = append(candidates, e.suite.workspace(around)...)
		}
	}
	if len(candidates) == 0 {
		return nil
	}
	members := map[string]workspaceMember{}
	for _, p := range slices.Concat(changed, candidates) {
		if _, isRead := members[p.dir]; !isRead {
			members[p.dir] = e.suite.member(p)
		}
	}
	affected := slices.Clone(changed)
	for i := 0; i < len(affected); i++ {
		for _, p := range candidates {
			isKnown := slices.ContainsFunc(affected, func(known folder) bool { return known.dir == p.dir })
			if !isKnown && members[p.dir].uses(members[affected[i].dir]) {
				affected = append(affected, p)
			}
		}
	}
	return affected[len(changed):]
}
