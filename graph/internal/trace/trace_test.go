package trace

import (
	"fmt"
	"strings"
	"testing"
)

// Output captured from real programs is tested in package graph. These cases show each rule in its smallest form.

func parse(text string) Report { return Parse(strings.Split(text, "\n")) }

// show writes a stack as "PATH:LINE NAME" for each frame.
func show(stack Stack) string {
	var frames []string
	for _, f := range stack.Frames {
		frames = append(frames, strings.TrimSpace(fmt.Sprintf("%s:%d %s", f.Path, f.Line, f.Name)))
	}
	return strings.Join(frames, ", ")
}

func TestEachFormatGivesItsInnermostFrameFirst(t *testing.T) {
	for name, tc := range map[string]struct{ text, message, frames string }{
		"Go": {
			"panic: empty\ngoroutine 1 [running]:\nshop/cart.(*Cart).Total.func1(0x0)\n/app/cart.go:3 +0x1d\nmain.main()\n/app/main.go:9 +0x2",
			"panic: empty", "/app/cart.go:3 Total, /app/main.go:9 main",
		},
		"go test":                  {"--- FAIL: TestTotal (0.00s)\ncart_test.go:7: got 1", "got 1", "cart_test.go:7"},
		"go test, after log.Print": {"=== RUN   TestTotal\nlog.go:2: slow\ncart_test.go:7: got 1", "got 1", "cart_test.go:7"},
		"Python": {
			"Traceback (most recent call last):\nFile \"main.py\", line 9, in <module>\ntotal()\nFile \"cart.py\", line 3, in total\n1 / 0\nZeroDivisionError: division by zero",
			"ZeroDivisionError: division by zero", "cart.py:3 total, main.py:9",
		},
		"pytest": {"___ test_total ___\ntest_cart.py:7: in test_total\ntotal()\ncart.py:3: in total\nE   ValueError: empty", "ValueError: empty", "cart.py:3 total, test_cart.py:7 test_total"},
		"Node":   {"Error: empty\nat Cart.total (/app/cart.js:3:9)\nat /app/main.js:9:1", "Error: empty", "/app/cart.js:3 total, /app/main.js:9"},
		"Rust":   {"thread 'main' panicked at src/cart.rs:3:9:\nempty", "empty", "src/cart.rs:3"},
		"Ruby":   {"cart.rb:3:in 'total': empty (RuntimeError)\nfrom main.rb:9:in '<main>'", "empty (RuntimeError)", "cart.rb:3 total, main.rb:9"},
		"gdb":    {"Program received signal SIGSEGV, Segmentation fault.\n#0  total (n=0) at cart.c:3\n#1  0x01 in main () at main.c:9", "SIGSEGV", "cart.c:3 total, main.c:9 main"},
		"the JVM, root cause first": {
			"java.lang.RuntimeException: failed\nat shop.Main.run(Main.java:9)\nCaused by: java.io.IOException: empty\nat shop.Cart.total(Cart.java:3)",
			"java.io.IOException: empty", "Cart.java:3 total",
		},
		"an error after a warning": {"a.c:1:1: warning: unused\nb.c:2:1: error: undeclared", "error: undeclared", "b.c:2"},
		"prose":                    {"It breaks in cart.go:3 and on line 9 of main.py.", "", "cart.go:3, main.py:9"},
	} {
		report := parse(tc.text)
		if len(report.Stacks) == 0 {
			t.Errorf("%s: no stack", name)
		} else if got := show(report.Stacks[0]); got != tc.frames || !strings.Contains(report.Message, tc.message) {
			t.Errorf("%s: got %q with the message %q", name, got, report.Message)
		}
	}
}

func TestRecursionIsFolded(t *testing.T) {
	stack := parse("RangeError: too deep\n" + strings.Repeat("at even (a.js:1:1)\nat odd (a.js:2:1)\n", 50) + "at main (a.js:9:1)").Stacks[0]
	if got := show(stack); got != "a.js:1 even, a.js:2 odd, a.js:9 main" || stack.Frames[0].Repeats != 49 {
		t.Errorf("got %q, with %d repeats", got, stack.Frames[0].Repeats)
	}
}

func TestIdenticalGoroutinesAreCounted(t *testing.T) {
	var text string
	for id := range 3 {
		text += fmt.Sprintf("goroutine %d [chan receive]:\nmain.work()\n/app/main.go:9 +0x2\n", id)
	}
	if stacks := parse(strings.TrimSpace(text)).Stacks; len(stacks) != 1 || stacks[0].Count != 3 {
		t.Errorf("got %+v", stacks)
	}
}

func TestAHostAndPortIsNoCertainLocation(t *testing.T) {
	if stacks := parse("see http://example.com:8080").Stacks; len(stacks) > 0 {
		t.Errorf("in a URL: %+v", stacks)
	}
	if stacks := parse("cannot reach db.internal:5432").Stacks; len(stacks) != 1 || !stacks[0].Frames[0].Doubtful {
		t.Errorf("bare: %+v", stacks)
	}
}
