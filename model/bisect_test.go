package model

import (
	"strings"
	"testing"
)

func TestABisectionReachesTheBriefTheTimelineAndThePR(t *testing.T) {
	t.Parallel()
	s := newStory(t, sampleNamed("go"), nil)
	s.repo.Git("checkout", "-q", "main")
	s.setCode(s.fixed)
	s.repo.Commit("Handle an empty list")
	s.setCode(s.buggy)
	culprit := s.repo.Commit("Simplify (#9)")
	s.repo.Git("checkout", "-qB", "empty")
	s.addTest()
	found, err := s.drill.Bisect(s.Context(), BisectRequest{})
	s.must(err)
	if found.Commit != culprit {
		t.Fatalf("got %q", found.Line)
	}
	status, err := s.drill.Status(s.Context())
	s.must(err)
	if events := status.LatestEvents(); len(events) != 2 || events[1].Text != found.Line {
		t.Errorf("its runs and its answer are not one event after the start: %+v", events)
	}
	brief, err := s.drill.Brief(s.Context())
	s.must(err)
	if !strings.Contains(brief.Text, found.Line) {
		t.Errorf("the brief lacks it:\n%s", brief.Text)
	}
	s.setCode(s.fixed)
	_, err = s.drill.Prove(s.Context(), ProveRequest{Suite: WithoutSuite})
	s.must(err)
	pr, err := s.drill.PreviewPR(s.Context(), PRRequest{})
	s.must(err)
	if want := "introduced by " + culprit[:7] + " (#9)"; !strings.Contains(pr.Body, want) {
		t.Errorf("the body lacks %q:\n%s", want, pr.Body)
	}
}
