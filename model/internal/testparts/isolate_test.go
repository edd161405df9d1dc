package testparts

import (
	"go/format"
	"slices"
	"strings"
	"testing"
)

// code returns the lines that are not empty.
func code(source string) string {
	lines := strings.Split(source, "\n")
	return strings.Join(slices.DeleteFunc(lines, func(line string) bool { return strings.TrimSpace(line) == "" }), "\n")
}

func lineOf(source, text string) int {
	before, _, _ := strings.Cut(source, text)
	return strings.Count(before, "\n")
}

func TestAGoTestIsCutOutOfItsPackage(t *testing.T) {
	home := Parse("cart_test.go", `package cart

import (
	_ "embed"
	"strings"
	"testing"
	"time"
)

//go:embed fees.txt
var fees string
var (
	empty = ""
	full  = strings.Repeat("x", 3)
)

func TestFee(t *testing.T) { Fee(time.Now(), fees, full) }

func TestTotal(t *testing.T) {
	time := clock{}
	check(t, time.hour)
}

type clock struct{ hour int }

func want() string { return empty }
`)
	helpers := Parse("helpers_test.go", `package cart

import "testing"
import "os"

func check(t *testing.T, n int) { t.Log(want()) }

func (clock) String() string { return "noon" }

func TestOther(t *testing.T) { os.Exit(1) }
`)
	isolated := Isolate(Test{Title: "TestTotal"}, home, []*File{helpers})
	for file, want := range map[string]string{
		"cart_test.go": `package cart
import (
	_ "embed"
	"testing"
)
var (
	empty = ""
)
func TestTotal(t *testing.T) {
	time := clock{}
	check(t, time.hour)
}
type clock struct{ hour int }
func want() string { return empty }`,
		"helpers_test.go": `package cart
import "testing"
func check(t *testing.T, n int) { t.Log(want()) }
func (clock) String() string { return "noon" }`,
	} {
		formatted, err := format.Source([]byte(isolated.Sources[file]))
		if got := code(string(formatted)); err != nil || got != want {
			t.Errorf("%s (%v):\n%s", file, err, got)
		}
	}
	if got, want := lineOf(isolated.Sources[home.Path], "check("), lineOf(home.Source, "check("); got != want {
		t.Errorf("the check moved from line %d to %d", want, got)
	}
	if !slices.Contains(isolated.Words, "want") || slices.Contains(isolated.Words, "Fee") {
		t.Errorf("its words are %v", isolated.Words)
	}
}

func TestAPythonTestIsCutOutOfItsFile(t *testing.T) {
	home := Parse("tests/test_cart.py", `from __future__ import annotations
import os.path, json as codec
from cart import (
    fee,
    total,
    LIMIT,
)
FEES = [fee(1)]
class TestFees:
    def test_total(self): fee(2)
class TestCart:
    limit = LIMIT
    @mark(FEES)
    def test_fee(self):
        codec.dumps(1)
    def test_total(self, items):
        assert total(items) == os.path.sep
`)
	conftest := Parse("tests/conftest.py", `import pytest
from cart import Item, Coupon
@pytest.fixture
def items(): return [Item()]
@pytest.fixture
def coupon(): return Coupon()
`)
	isolated := Isolate(Test{Title: "test_total", FullName: "TestCart test_total"}, home, []*File{conftest})
	for file, want := range map[string]string{
		home.Path: `from __future__ import annotations
import os.path
from cart import total; from cart import LIMIT
pass
pass
class TestCart:
    limit = LIMIT
    pass
    def test_total(self, items):
        assert total(items) == os.path.sep`,
		conftest.Path: `import pytest
from cart import Item
@pytest.fixture
def items(): return [Item()]
pass`,
	} {
		if got := code(isolated.Sources[file]); got != want {
			t.Errorf("%s:\n%s", file, got)
		}
	}
	if got, want := lineOf(isolated.Sources[home.Path], "assert"), lineOf(home.Source, "assert"); got != want {
		t.Errorf("the assertion moved from line %d to %d", want, got)
	}
}
