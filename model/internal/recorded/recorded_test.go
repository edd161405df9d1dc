package recorded

import (
	"reflect"
	"testing"
	"time"

	"github.com/drill-tui/drill-tui/internal/invocation"
	"github.com/drill-tui/drill-tui/ledger"
)

func TestARunIsRepeatedWholeButNeverAsSomethingElseThanItShows(t *testing.T) {
	whole := []invocation.Invocation{{Dir: "a", Line: "make", Results: "out", Timeout: time.Minute}}
	for name, c := range map[string]struct {
		record ledger.Record
		want   []invocation.Invocation
	}{
		"stored":            {ledger.Record{Cmd: "cd ./a && make", Invocations: whole}, whole},
		"the first release": {ledger.Record{Cmd: "make", JUnit: "out.xml"}, []invocation.Invocation{{Line: "make", Results: "out.xml"}}},
		"new findings only": {ledger.Record{Cmd: "lint # marked", Check: "lint"}, []invocation.Invocation{{Line: "lint"}}},
		"a forged ledger":   {ledger.Record{Cmd: "true", Invocations: whole}, []invocation.Invocation{{Line: "true"}}},
	} {
		if got := AsRun(&c.record).ToRepeat(); !reflect.DeepEqual(got, c.want) {
			t.Errorf("%s: got %+v, want %+v", name, got, c.want)
		}
	}
}

func TestOnlyWhatSomeoneWroteIsAnOwnNote(t *testing.T) {
	if !IsOwnNote(&ledger.Record{Kind: ledger.KindNote, Text: "try UTF-16"}) {
		t.Error("a person's note is not one")
	}
	for _, record := range []ledger.Record{
		{Text: StartText}, {Text: CacheText + "clear"}, {Text: IndexText, Repo: "/r"}, {Text: "why", Waiver: &ledger.Waiver{}}, {Cmd: "make"},
	} {
		record.Kind = ledger.KindNote
		if IsOwnNote(&record) {
			t.Errorf("%+v counts as someone's note", record)
		}
	}
}
