package main

import (
	"strings"
	"testing"

	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/unicode"

	"github.com/drill-tui/drill-tui/internal/testrepo"
)

func replacingLineEnds(with string) func(string) (string, error) {
	return func(text string) (string, error) { return strings.ReplaceAll(text, "\n", with), nil }
}

// savedForms are what editors, shells and web pages make of a text file.
var savedForms = map[string]func(clean string) (string, error){
	"CRLF":             replacingLineEnds("\r\n"),
	"CR":               replacingLineEnds("\r"),
	"blank lines":      replacingLineEnds("\n\n"),
	"stray spaces":     replacingLineEnds(" \t\n"),
	"no final newline": func(text string) (string, error) { return strings.TrimSuffix(text, "\n"), nil },
	"a BOM":            unicode.UTF8BOM.NewEncoder().String,
	"UTF-16":           unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String,
	"UTF-16BE":         unicode.UTF16(unicode.BigEndian, unicode.UseBOM).NewEncoder().String,
	"Windows-1252":     charmap.Windows1252.NewEncoder().String,
}

// savedFile is a file that people write, and a command that shows how it was understood.
type savedFile struct {
	path, clean string
	args        []string
	shows       string
	// refused maps the forms that cannot be read to the cause that the message must name.
	refused map[string]string
}

var savedFiles = map[string]savedFile{
	"config": {
		path: ".drill.toml", clean: "pr_lint = false\n[test]\ncommand = \"echo café\"\n",
		args: []string{"doctor"}, shows: "`echo café` (configured)",
	},
	"role": {
		path: ".dsh/roles/drill-auditor.md", clean: "---\ntools:\n  - read\nrôle: strict\n---\nBe strict.\n",
		args: []string{"doctor"}, shows: `unknown key "rôle"`,
	},
	"signal": {
		path: "crash.txt", clean: "Traceback (most recent call last):\n  File \"/app/módulo de caja/cart.py\", line 2, in average\n    return 1\nValueError: café\n",
		args: []string{"error", "--json", "--no-record", "crash.txt"}, shows: `"message":"ValueError: café","top":{"file":"módulo de caja/cart.py","line":2,`,
	},
	"pack": {
		path: ".dsh/pack.yml", clean: "families:\n  test/Smoke:\n    targets:\n      - path: tests/test_smoke.py\n        reason: orders a café\n",
		args: []string{"suggest"}, shows: "orders a café",
	},
	"template": {
		path: ".github/pull_request_template.md", clean: "## Résumé of the problem\n<!-- Say why. -->\n## Checklist\n",
		args: []string{"pr", "--preview", "--title", "Handle an empty cart", "--why", "It crashed."}, shows: "## Résumé of the problem\n\nIt crashed.\n",
	},
	"description": {
		path: "description.txt", clean: "Handle café orders\n\nBecause they crashed (#1). Tested.\n",
		args: []string{"craft", "lint-desc", "--json", "description.txt"}, shows: `"score":100,"subject":"Handle café orders"`,
	},
	"ledger": {
		path: ".drill/fix/ledger.jsonl", clean: `{"v":1,"kind":"note","text":"drill-start"}` + "\n" + `{"v":1,"kind":"edge","text":"a café order"}` + "\n",
		args: []string{"--task", "fix", "log", "--kind", "edge"}, shows: "a caf", // by the shared format, a byte that is not UTF-8 reads as U+FFFD
		refused: map[string]string{"CR": "CR alone", "UTF-16": "UTF-16", "UTF-16BE": "UTF-16"},
	},
}

func TestFilesAsPeopleSaveThem(t *testing.T) {
	testrepo.Long(t)
	t.Parallel()
	for name, file := range savedFiles {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			o := newOperator(t, testrepo.New(t, brokenShop()))
			o.repo.Write(testrepo.Files{"tests/test_smoke.py": "def test_smoke(): pass\n"})
			o.repo.Commit("Add a smoke test")
			o.repo.Write(testrepo.Files{"cart.sh": "echo 0\n"})
			for form, save := range savedForms {
				content, err := save(file.clean)
				if err != nil {
					t.Fatal(err)
				}
				o.repo.Write(testrepo.Files{file.path: content})
				if cause, refused := file.refused[form]; refused {
					o.refuses([]string{file.path + ":1", cause}, file.args...)
				} else if said := o.exits(0, file.args...); !strings.Contains(said, file.shows) {
					t.Errorf("with %s, %q is missing from\n%s", form, file.shows, said)
				}
			}
		})
	}
}
