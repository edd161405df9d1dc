package main

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/drill-tui/drill-tui/internal/testrepo"
)

const shopSource = "def average(prices):\n    return 1\n\ndef checkout():\n    return average([])\n"

func brokenShop() testrepo.Files {
	return testrepo.Files{"cart.sh": "echo 1\n", "módulo de caja/cart.py": shopSource}
}

// moved is the same repository, worked on in another folder.
func moved(repo *testrepo.Repo, dir string) *testrepo.Repo {
	elsewhere := *repo
	elsewhere.Dir = dir
	return &elsewhere
}

func cloneOf(t *testing.T, name string, flags ...string) *testrepo.Repo {
	origin := testrepo.New(t, testrepo.Files{"README": "old\n"})
	origin.Write(brokenShop())
	origin.Commit("Add the cart")
	parent, _ := filepath.EvalSymlinks(t.TempDir())
	clone := moved(origin, filepath.Join(parent, name))
	origin.Git(append([]string{"clone", "-q", "-c", "user.name=Dev", "-c", "user.email=dev@example.com", "file://" + origin.Dir, clone.Dir}, flags...)...)
	return clone
}

var shapes = map[string]func(t *testing.T) *testrepo.Repo{
	"no remote, on the default branch": func(t *testing.T) *testrepo.Repo { return testrepo.New(t, brokenShop()) },
	"SHA-256":                          func(t *testing.T) *testrepo.Repo { return testrepo.New(t, brokenShop(), "--object-format=sha256") },
	"spaces and non-ASCII":             func(t *testing.T) *testrepo.Repo { return cloneOf(t, "Zoë's 店 [v2]: $new") },
	"shallow":                          func(t *testing.T) *testrepo.Repo { return cloneOf(t, "shop", "--depth=1") },
	"a branch that is not ASCII": func(t *testing.T) *testrepo.Repo {
		repo := cloneOf(t, "shop")
		repo.Git("checkout", "-qb", "修正/空")
		return repo
	},
	"detached HEAD": func(t *testing.T) *testrepo.Repo {
		repo := testrepo.New(t, brokenShop())
		repo.Git("checkout", "-q", "--detach")
		return repo
	},
	"a linked worktree": func(t *testing.T) *testrepo.Repo {
		repo := testrepo.New(t, brokenShop())
		dir, _ := filepath.EvalSymlinks(t.TempDir())
		repo.Git("worktree", "add", "-qb", "fix", dir)
		return moved(repo, dir)
	},
	"with a submodule": func(t *testing.T) *testrepo.Repo {
		repo := testrepo.New(t, brokenShop())
		repo.Git("submodule", "add", "-q", testrepo.New(t, testrepo.Files{"lib.sh": "true\n"}).Dir, "third party")
		repo.Commit("Add a library")
		return repo
	},
	"inside a submodule": func(t *testing.T) *testrepo.Repo {
		outer := testrepo.New(t, testrepo.Files{"README": "outer\n"})
		outer.Git("submodule", "add", "-q", testrepo.New(t, brokenShop()).Dir, "shop")
		repo := moved(outer, outer.Path("shop"))
		repo.Git("config", "user.name", "Dev")
		repo.Git("config", "user.email", "dev@example.com")
		return repo
	},
	"reached through a link": func(t *testing.T) *testrepo.Repo {
		repo, link := testrepo.New(t, brokenShop()), filepath.Join(t.TempDir(), "link")
		if err := os.Symlink(repo.Dir, link); err != nil {
			t.Fatal(err)
		}
		return moved(repo, link)
	},
}

func TestAWholeDrillInEveryShapeOfRepository(t *testing.T) {
	testrepo.Long(t)
	t.Parallel()
	for name, shape := range shapes {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			o := newOperator(t, shape(t))
			o.wrapper = []string{"env", `DRILL_REVIEW_COMMAND=grep -q '^+echo 0' && ` + shopTest + ` && echo '{"verdict":"PASS","blockers":[],"unverified":[],"summary":""}'`}
			o.exits(0, "start")
			if said := o.exits(0, "blast", "average"); !strings.Contains(said, "módulo de caja/cart.py:5") {
				t.Errorf("the caller is missing from\n%s", said)
			}
			o.repo.Write(testrepo.Files{"cart.sh": "echo 0\n", "tests/cart.sh": "echo \"in $PWD\"\n" + shopTestCode, "módulo de caja/ñ.py": "pass\n"})
			o.exits(0, "prove", "--", shopTest)
			o.repo.Commit("Average an empty cart to zero")
			o.exits(0, "run", "--hygiene")
			o.exits(0, "review")
			body := o.exits(0, "pr")
			if !strings.Contains(body, "`módulo de caja/ñ.py`") || !strings.Contains(body, "```text\nin .\ngot 1\n") {
				t.Errorf("a file is missing, or a path shows, in\n%s", body)
			}
			for _, check := range [][]string{{"gate"}, {"gate", "--ledger-only"}, {"verify"}, {"doctor"}} {
				o.exits(0, check...)
			}
			if status := o.repo.Git("status", "--porcelain"); status != "" {
				t.Errorf("git sees %s", status)
			}
			o.repo.Write(testrepo.Files{"módulo de caja/ñ.py": "edited\n"})
			o.lacks("green", "hygiene", "review")
		})
	}
}

func TestADrillBeforeTheFirstCommit(t *testing.T) {
	t.Parallel()
	o := newOperator(t, testrepo.New(t, nil))
	o.repo.Write(testrepo.Files{"cart.sh": "echo 1\n", "tests/cart.sh": shopTestCode})
	o.refuses([]string{"commit"}, "prove", "--", shopTest)
	o.exits(1, "run", "--arm", "base", "--", shopTest)
	o.repo.Write(testrepo.Files{"cart.sh": "echo 0\n"})
	o.exits(0, "run", "--arm", "fix")
	o.exits(0, "run", "--hygiene")
	for _, reading := range [][]string{{"status"}, {"diff"}, {"brief"}, {"report"}, {"craft", "plan"}, {"doctor"}, {"pr", "--preview", "--title", "Add the cart"}} {
		o.exits(0, reading...)
	}
	o.refuses([]string{"commit"}, "review", "--verdict", "PASS")
	o.repo.Commit("Add the cart")
	o.exits(0, "review", "--verdict", "PASS")
	o.lacks("red") // no commit shows that it ran on the old code
	o.exits(0, "waive", "red", "not-base", "--reason", "There was no commit yet.")
	o.exits(0, "gate")
	if body := o.exits(0, "pr", "--title", "Add the cart"); !strings.Contains(body, "`cart.sh` (new") {
		t.Errorf("the first commit's files are missing from\n%s", body)
	}
}
