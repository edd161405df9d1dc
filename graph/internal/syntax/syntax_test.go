package syntax

import (
	"crypto/sha256"
	"errors"
	"fmt"
	"math/rand/v2"
	"path/filepath"
	"reflect"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/txtar"
)

func samples(t testing.TB) (files []txtar.File) {
	names, _ := filepath.Glob("../../testdata/callers/*.txtar")
	for _, name := range names {
		archive, err := txtar.ParseFile(name)
		if err != nil {
			t.Fatal(err)
		}
		for _, file := range archive.Files {
			if LanguageOf(file.Name) != None {
				files = append(files, file)
			}
		}
	}
	return files
}

// check parses anything and requires facts that are consistent and survive encoding.
func check(t *testing.T, lang Language, src []byte) []byte {
	t.Helper()
	f, err := Parse(lang, src)
	if err != nil {
		t.Fatal(err)
	}
	for id, d := range f.Defs {
		if int(d.Parent) >= id || d.Span.Start > d.Span.End || d.Span.End > len(src) || d.FirstLine > d.Line {
			t.Fatalf("%+v in:\n%s", d, src)
		}
	}
	for id, e := range f.Exprs {
		if e.Op == OpDef && (e.A < 0 || int(e.A) >= len(f.Defs)) || e.Op >= OpSelect && int(e.A) >= id {
			t.Fatalf("%+v in:\n%s", e, src)
		}
	}
	encoded := f.Encode()
	if decoded, err := Decode(encoded); err != nil || !reflect.DeepEqual(f, decoded) {
		t.Fatalf("decoding gave %+v, %v", decoded, err)
	}
	return encoded
}

// A cache outlives the program that wrote it, so different facts need a different Version.
func TestVersionFollowsTheFacts(t *testing.T) {
	hash := sha256.New()
	for _, file := range samples(t) {
		hash.Write(check(t, LanguageOf(file.Name), file.Data))
	}
	if got, want := fmt.Sprintf("%d %.6x", Version, hash.Sum(nil)), "4 f1e0f5d5c4e4"; got != want {
		t.Errorf("got %q, want %q: unless only the samples changed, raise Version; then update this test", got, want)
	}
}

func TestHalfWrittenCode(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for _, file := range samples(t) {
		for range 25 {
			from := random.IntN(len(file.Data))
			to := min(len(file.Data), from+random.IntN(40))
			check(t, LanguageOf(file.Name), file.Data[:from])
			check(t, LanguageOf(file.Name), append(file.Data[:from:from], file.Data[to:]...))
		}
	}
}

func TestDeepNesting(t *testing.T) {
	for _, lang := range []Language{Rust, Python, JavaScript, Java, C, Ruby} {
		check(t, lang, []byte("x = "+strings.Repeat("f(", 3000)+strings.Repeat(")", 3000)))
	}
	check(t, Go, []byte("package a\nvar x = a"+strings.Repeat(".b()", 30000)))
}

func TestRubyThatWouldAbortItsScanner(t *testing.T) {
	for _, line := range []string{
		`text <<"` + strings.Repeat("word ", 80) + `"`,
		"f(<<~" + strings.Repeat("A", 300) + ")",
		"f(" + strings.Repeat("<<-AB, ", 300) + ")",
	} {
		check(t, Ruby, []byte("def first\n  "+line+"\nend\n"))
	}
}

func TestDamageIsDetected(t *testing.T) {
	encoded := check(t, Python, []byte("def a(): b()\n"))
	for i := range encoded {
		encoded[i] ^= 1
		if _, err := Decode(encoded); !errors.Is(err, errDamaged) {
			t.Fatalf("byte %d changed: %v", i, err)
		}
		if _, err := Decode(encoded[:i]); !errors.Is(err, errDamaged) {
			t.Fatalf("cut at %d: %v", i, err)
		}
		encoded[i] ^= 1
	}
}

func FuzzParse(f *testing.F) {
	for _, file := range samples(f) {
		f.Add(uint8(LanguageOf(file.Name)), file.Data)
	}
	f.Fuzz(func(t *testing.T, lang uint8, src []byte) {
		if lang := Language(lang); lang != None && lang <= Ruby {
			check(t, lang, src)
		}
	})
}
