package outcome

import (
	"slices"
	"strings"

	"github.com/drill-tui/drill-tui/internal/testcase"
)

// maxOpenFailures is how many failing tests of one session can wait for their text. Further ones are cases too, but
// only with the text that comes directly after their name.
const maxOpenFailures = 5_000

// session is one start of a runner that lists its tests first and explains the failures later. A failing test stays
// open, and becomes a case when the session is closed.
type session struct {
	*tally
	failed []*failure
	byPath map[string]*failure
	// extra is the latest failure for which there was no room.
	extra *failure
	// explaining is set by the parser while the runner goes through the failures that it may have listed before.
	explaining bool
	// listedExtra says that the list had failures for which there was no room. They must not become cases twice.
	listedExtra bool
}

func newSession(t *tally) session { return session{tally: t} }

func pathKey(path []string) string { return strings.Join(path, "\x00") }

// find returns the test's open failure, or nil.
func (s *session) find(c testcase.Case) *failure {
	if s.extra != nil && slices.Equal(s.extra.test.ID.Path, c.ID.Path) {
		return s.extra
	}
	if len(s.byPath) == 0 {
		return nil
	}
	return s.byPath[pathKey(c.ID.Path)]
}

// fail returns the test's open failure, and counts it the first time.
func (s *session) fail(c testcase.Case, at int64) *failure {
	f := s.track(c, at)
	if !f.counted {
		f.Offset = at
		s.countFailure(f)
	}
	return f
}

// track returns the test's open failure without counting it.
func (s *session) track(c testcase.Case, at int64) *failure {
	if f := s.find(c); f != nil {
		return f
	}
	f := newFailure(c, at)
	s.add(f)
	return f
}

// add opens a failure, even if another one has the same name.
func (s *session) add(f *failure) {
	switch {
	case len(s.failed) < maxOpenFailures:
		if s.byPath == nil {
			s.byPath = map[string]*failure{}
		}
		s.failed = append(s.failed, f)
		s.byPath[pathKey(f.test.ID.Path)] = f
	case s.explaining && s.listedExtra:
		f.counted = true // when it was listed
	default:
		s.emitExtra()
		s.extra = f
		s.listedExtra = !s.explaining
	}
}

// withdraw takes back the failure of a test that passed when it was tried again.
func (s *session) withdraw(f *failure) {
	isIt := func(other *failure) bool { return other == f }
	s.failures = slices.DeleteFunc(s.failures, isIt)
	s.failed = slices.DeleteFunc(s.failed, isIt)
	delete(s.byPath, pathKey(f.test.ID.Path))
	if s.extra == f {
		s.extra = nil
	}
}

func (s *session) emitExtra() {
	if s.extra != nil {
		s.emitFailure(s.extra)
		s.extra = nil
	}
}

// close turns the open failures into cases.
func (s *session) close() {
	for _, f := range s.failed {
		s.emitFailure(f)
	}
	s.emitExtra()
	*s = newSession(s.tally)
}
