package resolve

import (
	"slices"

	"github.com/drill-tui/drill-tui/graph/internal/syntax"
)

// Generated code may give thousands of types a method of the same name. To judge every mention of that name for each
// of those methods would take minutes, so the mentions of such a crowded name are sorted once by what they mean.

const (
	// crowded is how many mentions in one file, and how many quick searches there, make a name crowded.
	crowded = 32
	// MaxCandidates is how many candidates a quick search is sure to list. If there are more, it lists at least one more.
	MaxCandidates = 200
)

// mentions are the references to one name in one file, as indexes of its Refs.
type mentions struct {
	searches int
	// byMeaning has the references that lead only to definitions, under each definition and the type that declares it.
	byMeaning map[Symbol][]int
	// vague references lead to no definition, so they can only be candidates.
	vague []int
	// others must be judged in every search.
	others []int
}

// judgeMentions judges those references to a name in u that could lead to the target.
func (s *search) judgeMentions(u *Unit, name string) {
	refs := u.refsTo(name)
	var vague []int
	if m := s.crowdedMentions(u, name, refs); m != nil {
		refs = slices.Clone(m.others)
		for _, target := range s.targets {
			refs = append(refs, m.byMeaning[target.Symbol]...)
		}
		for _, supertype := range s.supertypes() {
			refs = append(refs, m.byMeaning[supertype]...)
		}
		slices.Sort(refs)
		refs = slices.Compact(refs)
		vague = m.vague
	}
	for _, i := range refs {
		s.judge(u, u.Refs[i])
	}
	for _, i := range vague {
		if s.candidates > MaxCandidates {
			break
		}
		s.judge(u, u.Refs[i])
	}
}

// crowdedMentions returns nil unless the name is crowded in u.
func (s *search) crowdedMentions(u *Unit, name string, refs []int) *mentions {
	if !s.quick || len(refs) < crowded {
		return nil
	}
	if u.names.mentions == nil {
		u.names.mentions = map[string]*mentions{}
	}
	if u.names.mentions[name] == nil {
		u.names.mentions[name] = &mentions{}
	}
	m := u.names.mentions[name]
	m.searches++
	if m.searches < crowded {
		return nil
	}
	if m.byMeaning == nil {
		s.sortMentions(m, u, refs)
	}
	return m
}

func (r *Resolver) sortMentions(m *mentions, u *Unit, refs []int) {
	// An interface's method may be that of any type, and a call of a type may be that of an inherited constructor.
	leadsFurther := func(v value) bool { return !v.isDef() || v.kind().IsType() || v.parent().kind() == syntax.Interface }
	m.byMeaning = map[Symbol][]int{}
	for _, i := range refs {
		found := r.referents(u, u.Refs[i])
		switch {
		case !slices.ContainsFunc(found, value.isDef):
			m.vague = append(m.vague, i)
		case slices.ContainsFunc(found, leadsFurther):
			m.others = append(m.others, i)
		default:
			for _, v := range found {
				m.byMeaning[v.Symbol] = append(m.byMeaning[v.Symbol], i)
				m.byMeaning[v.parent()] = append(m.byMeaning[v.parent()], i)
			}
		}
	}
}
