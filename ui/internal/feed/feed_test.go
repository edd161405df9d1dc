package feed

import (
	"testing"
	"testing/synctest"
	"time"
)

type event func(*Feed) Effects

func ended(result Result) event  { return func(f *Feed) Effects { return f.ReadingEnded(result) } }
func timer(which Timer) event    { return func(f *Feed) Effects { return f.TimerEnded(which) } }
func logsGrew(shown Shown) event { return func(f *Feed) Effects { return f.LogsGrew(shown) } }

func TestTransitions(t *testing.T) {
	type step struct {
		event event
		want  Effects
	}
	changed, wrote := (*Feed).Changed, (*Feed).UserWrote
	nothing, read, caughtUp := Effects{}, Effects{Read: true}, Effects{CaughtUp: true}
	for name, steps := range map[string][]step{
		"each change is read": {{changed, read}, {ended(Succeeded), caughtUp}, {changed, read}},
		"changes during a reading are read once, after a rest": {
			{changed, read}, {changed, nothing}, {changed, nothing}, {ended(Succeeded), Effects{Start: Rest, CaughtUp: true}},
			{changed, nothing}, {timer(Rest), read}, {ended(Succeeded), caughtUp},
		},
		"the user's write is read without a rest, and is waited for": {
			{changed, read}, {wrote, nothing}, {ended(Succeeded), read}, {ended(Succeeded), caughtUp},
		},
		"a reading of the old task is repeated": {{changed, read}, {ended(Discarded), read}, {ended(Succeeded), caughtUp}},
		"a failure waits for a change":          {{wrote, read}, {ended(Failed), nothing}, {changed, read}},
		"with nothing to watch, a timer retries": {
			{changed, read}, {ended(NeverOpened), Effects{Start: Retry}}, {timer(Retry), read}, {ended(Succeeded), caughtUp},
		},
		"a run's output is not a reason to read": {{logsGrew(Shown{Running: true}), nothing}},
		"other logs are read once for each timer": {
			{logsGrew(Shown{}), Effects{Start: Recheck}}, {logsGrew(Shown{}), nothing}, {timer(Recheck), read},
			{logsGrew(Shown{}), Effects{Start: Recheck}}, {timer(Recheck), nothing}, {ended(Succeeded), Effects{Start: Rest, CaughtUp: true}},
		},
		"READY is checked at once": {{logsGrew(Shown{Ready: true, Running: true}), Effects{Read: true, Start: Recheck}}},
	} {
		var feed Feed
		for i, step := range steps {
			if got := step.event(&feed); got != step.want {
				t.Errorf("%s, step %d: got %+v, want %+v", name, i+1, got, step.want)
			}
		}
	}
}

func TestTheFeedIsBehindUntilAReadingHasTheUsersWrite(t *testing.T) {
	var feed Feed
	feed.Changed()
	feed.UserWrote()
	feed.ReadingEnded(Succeeded)
	if !feed.Behind() {
		t.Error("a reading from before the write was enough")
	}
	feed.ReadingEnded(Failed)
	if feed.Behind() {
		t.Error("a failed reading left the keys waiting")
	}
}

func TestOnlyASlowReadingIsOverdue(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var feed Feed
		feed.Changed()
		if feed.Overdue() {
			t.Error("overdue at once")
		}
		time.Sleep(slowReading)
		if !feed.Overdue() {
			t.Error("not overdue after a wait")
		}
		feed.ReadingEnded(Succeeded)
		time.Sleep(time.Hour)
		if feed.Overdue() {
			t.Error("overdue while idle")
		}
	})
}
