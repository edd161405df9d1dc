package graph

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/drill-tui/drill-tui/internal/testrepo"
)

// summary lists the frames in order: the repository's by place, the others by what they are.
func summary(frames []Frame) string {
	parts := make([]string, len(frames))
	for i, f := range frames {
		switch f.Origin {
		case OriginRepo:
			parts[i] = fmt.Sprintf("%s:%d", f.File, f.Line)
		case OriginExternal:
			parts[i] = "<" + f.Dependency + ">"
		case OriginUnknown:
			parts[i] = "?" + strings.Join(f.Choices, "|")
		}
	}
	return strings.Join(parts, " ")
}

func TestFormatsOutsideTheCorpus(t *testing.T) {
	graphs := map[string]*Graph{}
	for _, tc := range []struct{ name, repo, text, message, frames string }{
		{"testify", "ledger", "--- FAIL: TestShare (0.00s)\n    store_test.go:16: \n\tError Trace:\t/ci/internal/cache/store_test.go:16\n\tError:\tNot equal: \n\texpected: 34\n\tactual  : 33\n\tTest:\tTestShare\n",
			"Not equal: expected: 34 actual  : 33", "internal/cache/store_test.go:16"},
		{"zap's stack", "ledger", `{"level":"error","msg":"share failed","error":"no heads","stacktrace":"example.com/ledger/internal/cache.Share\n\t/app/internal/cache/store.go:21\nruntime.main\n\t/usr/lib/go-1.22/src/runtime/proc.go:271"}`,
			"no heads", "internal/cache/store.go:21 <runtime>"},
		{"a prefix on the first line only", "ledger", "api ERROR panic: nil pointer\n[signal SIGSEGV]\ngoroutine 1 [running]:\nmain.main()\n\t/app/cmd/ledger/main.go:36 +0x4b0\n",
			"api ERROR panic: nil pointer", "cmd/ledger/main.go:36"},
		{"logfmt", "ledger", `time=1 level=ERROR msg=crashed stack="goroutine 1 [running]:\nmain.main()\n\t/app/cmd/ledger/main.go:36 +0x4b0\n"`,
			"time=1 level=ERROR msg=crashed stack=", "cmd/ledger/main.go:36"},
		{"a JSON line cut short", "shopcart", `{"msg":"failed","exc":"Traceback (most recent call last):\n  File \"/app/main.py\", line 13, in logged\n    job()\n  File \"/app/sh`,
			"", "main.py:13"},
		{"syslog's octal", "shopcart", `Mar  4 12:30:45 h shop[1]: Traceback (most recent call last):#012  File "/app/main.py", line 13, in logged#012    job()#012KeyError: 1`,
			"KeyError: 1", "main.py:13"},
		{"a program's own prefix", "shopcart", "W 9 [worker/3] Traceback (most recent call last):\nW 10 [worker/3]   File \"/app/main.py\", line 13, in logged\nW 11 [worker/3]     job()\nW 12 [worker/3] shop.Refused: no\n",
			"shop.Refused: no", "main.py:13"},
		{"Rich", "shopcart", "╭─ Traceback (most recent call last) ─╮\n│ /app/main.py:13 in logged   │\n│ ❱ 13 │ job() │\n│ /app/shop/catalog/utils.py:14 in price │\n╰──╯\nKeyError: 1\n",
			"KeyError: 1", "shop/catalog/utils.py:14 main.py:13"},
		{"colour codes without their escapes", "mailbox", "[1m[91merror[E0308][0m[1m: mismatched types[0m\n [1m[94m--> [0msrc/main.rs:5:22\n",
			"error[E0308]: mismatched types", "src/main.rs:5"},
		{"a stack on one line", "orders", "java.lang.IllegalStateException: no \tat com.example.orders.db.Handler.insert(Handler.java:9) \tat com.example.orders.App.main(App.java:10)",
			"java.lang.IllegalStateException: no", "src/main/java/com/example/orders/db/Handler.java:9 src/main/java/com/example/orders/App.java:10"},
		{"logback and Maven", "orders", "[ERROR] org.opentest4j.AssertionFailedError: no\n\tat app//com.example.orders.db.Handler.insert(Handler.java:9) ~[classes/:na]\n\tat a.B.c(Native Method)\n\tat a.B.d(B.kt:3) [b.jar:1]\n[ERROR] /ci/src/main/java/com/example/orders/App.java:[10,5] cannot find symbol\n",
			"org.opentest4j.AssertionFailedError: no", "src/main/java/com/example/orders/db/Handler.java:9 <a> src/main/java/com/example/orders/App.java:10"},
		{"Jest", "notifier", "FAIL test/subject.test.js\n  ● subject › plural\n\n    expect(received).toBe(expected)\n\n    > 6 |   assert.strictEqual(subject(count), want);\n        |   ^\n\n      at expectSubject (test/subject.test.js:6:10)\n",
			"expect(received).toBe(expected)", "test/subject.test.js:6"},
		{"a browser", "notifier", "TypeError: user is undefined\nlookup@http://localhost:3000/lib/send/index.js?t=17:3:23\n", "TypeError: user is undefined", "lib/send/index.js:3"},
		{"webpack", "notifier", "Error: no\n    at lookup (webpack://notifier/./lib/send/index.js:3:23)\n", "Error: no", "lib/send/index.js:3"},
		{"tsc --pretty", "chartkit", "src/axis/scale.ts:5:5 - error TS2322: Wrong.\n", "error TS2322: Wrong.", "src/axis/scale.ts:5"},
		{"an old Rust assertion", "tally", "thread 't' panicked at 'assertion failed: `(left == right)`\n  left: `2`,\n right: `3`', crates/parse/src/lib.rs:20:9\n",
			"assertion failed: `(left == right)` left: `2`, right: `3`", "crates/parse/src/lib.rs:20"},
		{"anyhow", "tally", "Error: cannot count\n\nCaused by:\n    0: bad ballot\n    1: bad digit\n\nStack backtrace:\n   0: tally_parse::vote\n             at ./src/lib.rs:2:19\n", "bad digit", "crates/parse/src/lib.rs:2"},
		{"gdb's threads and wrapped lines", "packet", "Thread 2 \"p\" received signal SIGSEGV, Segmentation fault.\nThread 3 (LWP 3):\n#0  relay (m=0x1) at src/main.c:7\nThread 2 (LWP 2):\n#0  0x0000555 in checksum (f=0x0,\n    seed=1)\n    at src/hash/util.c:8\n",
			`Thread 2 "p" received signal SIGSEGV, Segmentation fault.`, "src/hash/util.c:8 src/main.c:7"},
		{"lldb", "packet", "  * frame #0: 0x0000000100003f50 packet`checksum(f=0x0) at util.c:8:9\n", "", "src/hash/util.c:8"},
		{"a Ruby cause", "roster", "bin/roster.rb:4:in 'Object#plan': no plan (RuntimeError)\nlib/roster/staff/base.rb:7:in 'Staff::Base#hours_for': no hours (KeyError)\n",
			"no hours (KeyError)", "lib/roster/staff/base.rb:7 bin/roster.rb:4"},
		{"Ruby, outermost first", "roster", "Traceback (most recent call last):\n\t2: from bin/roster.rb:7:in `<main>'\n\t1: from bin/roster.rb:4:in `plan'\nlib/roster/staff/base.rb:7:in `hours_for': no (KeyError)\n",
			"no (KeyError)", "lib/roster/staff/base.rb:7 bin/roster.rb:4 bin/roster.rb:7"},
		{"RSpec", "roster", "  1) Roster plans\n     Failure/Error: plan\n\n     KeyError:\n       no hours\n     # ./lib/roster/staff/base.rb:7:in `hours_for'\n     # /usr/local/bundle/gems/rspec-core-3.12.0/lib/base.rb:7:in `run'\n",
			"KeyError: no hours", "lib/roster/staff/base.rb:7 <rspec-core>"},
		{"links and words", "ledger", "See https://example.com/o/ledger/blob/main/cmd/ledger/main.go#L38, `cache/store.go`, line 21, go.mod:1 and line 14 of store/store.go.",
			"", "cmd/ledger/main.go:38 internal/cache/store.go:21 go.mod:1 internal/store/store.go:14"},
		{"a message alone", "ledger", "panic: out of heads\n", "panic: out of heads", ""},

		{"equal names are not guessed", "ledger", "look at store.go:14", "", "?internal/cache/store.go|internal/store/store.go"},
		{"a module built from a folder", "ledger", "example.org/kvlite/internal/store.Walk(...)\n\t/src/kvlite/internal/store/store.go:14\n", "", "<example.org/kvlite/internal/store>"},
		{"a vendored module", "ledger", "example.org/kvlite/internal/store.Walk(...)\n\t/app/vendor/example.org/kvlite/internal/store/store.go:14\n", "", "<example.org/kvlite/internal/store>"},
		{"the standard library under -trimpath", "depot", "errors.New(...)\n\terrors/errors.go:5\n", "", "<errors>"},
		{"this module, installed", "ledger", "example.com/ledger/internal/cache.Share(...)\n\t/go/pkg/mod/example.com/ledger@v1.0.0/internal/cache/store.go:21\n", "", "internal/cache/store.go:21"},
		{"this package, installed", "shopcart", `File "/usr/lib/python3/dist-packages/shop/catalog/utils.py", line 14, in price`, "", "shop/catalog/utils.py:14"},
		{"a folder mounted as the root", "shopcart", `File "/srv/utils.py", line 14, in price`, "", "shop/catalog/utils.py:14"},
		{"another program's file of that name", "shopcart", `File "/opt/tool/export.py", line 2, in dump_everything`, "", "?"},
		{"built output is not its source", "notifier", "Error: no\n at lookup (/app/lib/send/index.js:3:23)\n at t (/app/dist/index.js:1:9)\n at /opt/agent/index.js:2:1\n at wrap (/opt/agent/index.js:3:1)\n",
			"Error: no", "lib/send/index.js:3 ? </opt/agent> </opt/agent>"},
	} {
		if graphs[tc.repo] == nil {
			graphs[tc.repo] = signalRepo(t, tc.repo)
		}
		got := mustTrace(t, graphs[tc.repo], tc.text)
		if diff := cmp.Diff([]string{tc.message, tc.frames}, []string{got.Message, summary(got.Frames)}); diff != "" {
			t.Errorf("%s (-want +got):\n%s", tc.name, diff)
		}
	}
}

func TestTraceOfOtherCodeIsFlagged(t *testing.T) {
	g := signalRepo(t, "ledger")
	got := mustTrace(t, g, "example.com/ledger/internal/cache.Split(...)\n\t/app/internal/cache/store.go:21\nmain.main.func1()\n\t/app/cmd/ledger/main.go:36\n")
	if got.Top.Symbol != "Share" || got.Top.TraceName != "example.com/ledger/internal/cache.Split" || got.Frames[1].TraceName != "" {
		t.Errorf("frames: %+v", got.Frames)
	}
	if len(got.Warnings) != 1 || !strings.Contains(got.Warnings[0], "other code") {
		t.Errorf("warnings: %q", got.Warnings)
	}
	got = mustTrace(t, g, "cmd/ledger/main.go:9000")
	if len(got.Warnings) != 1 || !strings.Contains(got.Warnings[0], "has no line 9000") {
		t.Errorf("warnings: %q", got.Warnings)
	}
}

func TestTenThousandGoroutinesFold(t *testing.T) {
	var dump strings.Builder
	dump.WriteString("panic: stuck\n\n")
	for i := range 10_001 {
		state := fmt.Sprintf("chan receive, %d minutes", i%7)
		if i == 0 {
			state = "running"
		}
		fmt.Fprintf(&dump, "goroutine %d [%s]:\nmain.main(0x%x)\n\t/app/cmd/ledger/main.go:36 +0x1\n\n", i+1, state, i)
	}
	var got []string
	for _, stack := range mustTrace(t, signalRepo(t, "ledger"), dump.String()).Stacks {
		got = append(got, fmt.Sprint(stack.Count, " ", stack.Title))
	}
	if want := []string{"1 goroutine 1 [running]", "10000 goroutine 2 [chan receive]"}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestRecursionFolds(t *testing.T) {
	for _, tc := range []struct {
		repo, name string
		repeats    []int
	}{
		{"shopcart", "python-recursion", []int{997, 0, 0}},
		{"depot", "depot-go-overflow", []int{48, 47, 0}},
	} {
		got := mustTrace(t, signalRepo(t, tc.repo), readFixture(t, signalsDir+"/cases/"+tc.name+".txt"))
		for i, want := range tc.repeats {
			if f := got.Stacks[0].Frames[i]; f.Repeats != want {
				t.Errorf("%s: frame %d repeats %d times, want %d", tc.name, i, f.Repeats, want)
			}
		}
	}
}

func TestExternalSourceIsFoundOnDisk(t *testing.T) {
	cache := t.TempDir()
	t.Setenv("GOMODCACHE", cache)
	inCache := filepath.Join(cache, "example.org/kv@v1.0.0/kv.go")
	if err := errors.Join(os.MkdirAll(filepath.Dir(inCache), 0o755), os.WriteFile(inCache, []byte("package kv\n"), 0o644)); err != nil {
		t.Fatal(err)
	}
	repo := testrepo.New(t, testrepo.Files{".gitignore": "node_modules\n", "node_modules/walk/index.js": "\n"})
	got := mustTrace(t, openForTrace(t, repo.Dir), "/ci/go/pkg/mod/example.org/kv@v1.0.0/kv.go:1 /ci/node_modules/walk/index.js:1 /ci/node_modules/gone/index.js:1")
	var paths []string
	for _, f := range got.Frames {
		paths = append(paths, f.Path)
	}
	if want := []string{inCache, repo.Path("node_modules/walk/index.js"), ""}; !slices.Equal(paths, want) {
		t.Errorf("got %q, want %q", paths, want)
	}
}

func TestOversizedSignalIsRefused(t *testing.T) {
	_, err := openForTrace(t, t.TempDir()).Trace(t.Context(), make([]byte, MaxSignalBytes+1))
	if !errors.Is(err, errSignalTooLarge) {
		t.Errorf("got %v", err)
	}
}
