package ledger

import (
	"encoding/json"
	"math"
	"slices"
	"strings"
	"time"

	"github.com/tidwall/gjson"
)

// A line this long could nest deeply enough to exhaust the stack of a parser without a depth limit.
const shallowLine = 64 << 10

func isJSON(line string) bool {
	if len(line) > shallowLine {
		return json.Valid([]byte(line))
	}
	return gjson.Valid(line)
}

// decoder decodes many lines. A ledger repeats its commands and their results, so the records share each such value.
type decoder struct {
	exits       byText[*int]
	tests       byText[*Tests]
	invocations byText[[]Invocation]
}

func newDecoder() decoder { return decoder{byText[*int]{}, byText[*Tests]{}, byText[[]Invocation]{}} }

// byText holds decoded values by their JSON.
type byText[T any] map[string]T

func (known byText[T]) decodeOnce(value gjson.Result, decode func(gjson.Result) T) T {
	decoded, isKnown := known[value.Raw]
	if !isKnown {
		decoded = decode(value)
		known[value.Raw] = decoded
	}
	return decoded
}

// decode reads a record's line as the plugin's JavaScript does, which encoding/json would not: keys are case-sensitive,
// no type is refused, and a line that is no object is a record of no kind.
func (d decoder) decode(r *Record) {
	if r.raw[0] != '{' {
		return
	}
	gjson.Parse(r.raw).ForEach(func(key, value gjson.Result) bool {
		if field := r.textField(key.Str); field != nil {
			*field = truthyText(value)
		} else {
			d.decodeOther(r, key.Str, value)
		}
		return true
	})
}

func (r *Record) textField(key string) *string {
	switch key {
	case "ts":
		return &r.TS
	case "task":
		return &r.Task
	case "kind":
		return (*string)(&r.Kind)
	case "stage":
		return (*string)(&r.Stage)
	case "arm":
		return (*string)(&r.Arm)
	case "cmd":
		return &r.Cmd
	case "verdict":
		return (*string)(&r.Verdict)
	case "note":
		return &r.Note
	case "text":
		return &r.Text
	case "bodyPath":
		return &r.BodyPath
	case "base":
		return &r.Base
	case "repo":
		return &r.Repo
	case "worktree":
		return &r.Worktree
	case "issue":
		return &r.Issue
	case "branch":
		return &r.Branch
	case "role":
		return &r.Role
	case "sha256":
		return &r.SHA256
	case "log":
		return &r.Log
	case "tree":
		return &r.Tree
	case "treeAfter":
		return &r.TreeAfter
	case "outcome":
		return &r.Outcome
	case "proof":
		return &r.Proof
	case "scratch":
		return &r.Scratch
	case "check":
		return &r.Check
	case "junit":
		return &r.JUnit
	case "baseCommit":
		return &r.BaseCommit
	case "title":
		return &r.EditRare().Title
	case "goal":
		return &r.Goal
	case "carriedFrom":
		return &r.CarriedFrom
	case "by":
		return &r.By
	case "prev":
		return &r.Prev
	}
	return nil
}

func (d decoder) decodeOther(r *Record, key string, value gjson.Result) {
	switch key {
	case "v":
		r.V = int(value.Num)
	case "exit":
		r.Exit = d.exits.decodeOnce(value, integer)
	case "blockers":
		r.Blockers = integer(value)
		if r.Blockers == nil && value.Type != gjson.Null {
			r.Blockers = new(-1)
		}
	case "head":
		r.Head = truthyText(value)
		r.emptyHead = r.Head == "" && value.Type != gjson.Null
	case "files":
		r.Files = texts(value)
	case "symbols":
		r.Symbols = texts(value)
	case "durationMs":
		r.DurationMs = int64(value.Num)
	case "selfReviewed":
		r.SelfReviewed = value.Type == gjson.True
	case "noVerdict":
		r.NoVerdict = value.Type == gjson.True
	case "resolves":
		if numbers := nested[[]int](value); numbers != nil {
			r.EditRare().Resolves = *numbers
		}
	case "guessed":
		r.Guessed = value.Type == gjson.True
	case "ignored":
		r.Ignored = texts(value)
	case "treeWithIgnoredTests":
		r.EditRare().TreeWithIgnoredTests = value.Str
	case "strays":
		if strays := nested[map[string]string](value); strays != nil {
			r.EditRare().Strays = *strays
		}
	case "sides":
		if sides := nested[map[string]Side](value); sides != nil {
			r.Sides = *sides
		}
	case "hunks":
		if hunks := nested[[]Hunk](value); hunks != nil {
			r.Hunks = *hunks
		}
	case "tests":
		r.Tests = d.tests.decodeOnce(value, decodeTests)
	case "invocations":
		r.Invocations = d.invocations.decodeOnce(value, decodeInvocations)
	case "cases":
		if value.IsObject() {
			r.Cases = &Artifact{Name: value.Get("name").Str, SHA256: value.Get("sha256").Str}
		}
	case "bisection":
		r.EditRare().Bisection = nested[Bisection](value)
	case "suite":
		r.Suite = nested[Suite](value)
	case "reported":
		r.EditRare().Reported = nested[Failure](value)
	case "rate":
		r.EditRare().Rate = nested[Rate](value)
	case "alsoPassOnBase":
		r.EditRare().AlsoPassOnBase = texts(value)
	case "finished":
		r.Finished = value.Type == gjson.True
	case "waiver":
		r.Waiver = nested[Waiver](value)
	}
}

// truthyText is empty exactly when JavaScript takes the value for false.
func truthyText(value gjson.Result) string {
	switch {
	case value.Type == gjson.String:
		return strings.ToValidUTF8(value.Str, "\ufffd")
	case value.Type == gjson.Null, value.Type == gjson.False, value.Type == gjson.Number && value.Num == 0:
		return ""
	}
	return value.Raw
}

func integer(value gjson.Result) *int {
	if value.Type != gjson.Number || value.Num != math.Trunc(value.Num) || math.IsInf(value.Num, 0) {
		return nil
	}
	return new(int(max(min(value.Num, math.MaxInt32), math.MinInt32)))
}

func texts(value gjson.Result) []string {
	if !value.IsArray() {
		return nil
	}
	list := []string{}
	value.ForEach(func(_, item gjson.Result) bool {
		list = append(list, truthyText(item))
		return true
	})
	return list
}

// decodeTests is on the path of every run's record, where encoding/json would double the time to read a ledger.
func decodeTests(value gjson.Result) *Tests {
	if !value.IsObject() {
		return nil
	}
	tests := &Tests{}
	value.ForEach(func(key, value gjson.Result) bool {
		switch key.Str {
		case "runner":
			tests.Runner = value.Str
		case "passed":
			tests.Passed = int(value.Num)
		case "failed":
			tests.Failed = int(value.Num)
		case "skipped":
			tests.Skipped = int(value.Num)
		case "passing":
			tests.Passing = texts(value)
		case "retried":
			tests.Retried = texts(value)
		case "namesPasses":
			tests.NamesPasses = value.Type == gjson.True
		case "failures":
			for _, failure := range value.Array() {
				tests.Failures = append(tests.Failures, FailedTest{Name: failure.Get("name").Str, Func: failure.Get("func").Str, File: failure.Get("file").Str})
			}
		}
		return true
	})
	return tests
}

// decodeInvocations is on the same path as decodeTests.
func decodeInvocations(value gjson.Result) (run []Invocation) {
	if !value.IsArray() {
		return nil
	}
	value.ForEach(func(_, each gjson.Result) bool {
		run = append(run, Invocation{
			Dir: each.Get("dir").Str, Line: each.Get("line").Str, Env: texts(each.Get("env")),
			Results: each.Get("results").Str, Timeout: time.Duration(each.Get("timeout").Int()),
		})
		return true
	})
	return slices.Clip(run)
}

// nested decodes one of drill-tui's own structured fields; a value of another shape counts as absent.
func nested[T any](value gjson.Result) *T {
	var decoded *T
	if json.Unmarshal([]byte(value.Raw), &decoded) != nil {
		return nil
	}
	return decoded
}
