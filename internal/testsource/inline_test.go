package testsource

import (
	"strings"
	"testing"
)

func TestCutInlineTests(t *testing.T) {
	// Lines that start with T are the tests.
	const marked = ` //! Docs that mention #[cfg(test)] {
 #![allow(unused)]
T#[cfg(test)]
Tuse std::{fmt, io};
 #[cfg(not(test))]
 fn open<'a>(s: &'a str) -> char { if s == "}\"" { '}' } else { '\'' } }
T
T/// A /* nested /* */ */ comment.
T#[cfg(all(feature = "x", test))]
Tmod tests {
T    /* } /* } */ } */
T    const RAW: &str = r#"}" mod x {"#;
T} // the end
 #[cfg(any(test, unix))]
 struct Kept;
T#[tokio::test]
Tasync fn alone() {}
`
	var source, wantCode, wantTests string
	for line := range strings.Lines(marked) {
		if source += line[1:]; line[0] == 'T' {
			wantTests += line[1:]
		} else {
			wantCode += line[1:]
		}
	}
	if code, tests := CutInlineTests("src/lib.rs", source); code != wantCode || tests != wantTests {
		t.Errorf("code:\n%s\ntests:\n%s", code, tests)
	}
	for end := range source {
		if code, tests := CutInlineTests("src/lib.rs", source[:end]); len(code)+len(tests) != end {
			t.Fatalf("lost text of a file cut at %d", end)
		}
	}
}

func TestSyntaxThatTheGrammarDoesNotKnowStaysInItsItem(t *testing.T) {
	for _, item := range []string{
		"unsafe extern \"C\" { pub safe fn f(); }\n",
		"fn f<'a>(x: &'a u8) -> impl Sized + use<'a> { &raw const x }\n",
		"fn f() { let g = async |x| { c\"}\" }; }\n",
		"pub macro m($a:expr) { $a }\n",
	} {
		wantTests := "#[cfg(test)]\nmod tests {\n" + item + "}\n"
		code, tests := CutInlineTests("lib.rs", item+wantTests+item)
		if code != item+item || tests != wantTests {
			t.Errorf("code:\n%s\ntests:\n%s", code, tests)
		}
	}
}
