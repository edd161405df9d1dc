package project

import (
	"strings"
	"testing"
)

func TestIsTest(t *testing.T) {
	for want, files := range map[bool]string{
		true:  "a_test.go pkg/testdata/x.json tests/cart.rs test_cart.py conftest.py src/a.spec.tsx src/snapshots/a.snap internal/testutil/db.go CartTest.java src/test_lib/main.cpp",
		false: "contest.go latest.py src/testing.rs attestation/x.js tests src/test_runner/a.js latest_tools/a.c",
	} {
		for file := range strings.FieldsSeq(files) {
			if IsTest(file) != want {
				t.Errorf("%s: want %v", file, want)
			}
		}
	}
}

func BenchmarkIsTest(b *testing.B) {
	files := strings.Fields("pkg/kubelet/server/stats_provider.go pkg/a/handler_test.go web/src/components/Button.tsx docs/guide/index.md django/db/models/query.py lib/tests/a.py")
	for b.Loop() {
		for _, file := range files {
			IsTest(file)
		}
	}
}
