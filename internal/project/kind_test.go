package project

import (
	"strings"
	"testing"
)

func TestIsTest(t *testing.T) {
	for want, files := range map[bool]string{
		true:  "a_test.go pkg/testdata/x.json tests/cart.rs test_cart.py conftest.py src/a.spec.tsx src/snapshots/a.snap internal/testutil/db.go CartTest.java",
		false: "contest.go latest.py src/testing.rs attestation/x.js tests",
	} {
		for file := range strings.FieldsSeq(files) {
			if IsTest(file) != want {
				t.Errorf("%s: want %v", file, want)
			}
		}
	}
}
