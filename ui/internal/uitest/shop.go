package uitest

import (
	"strings"
	"testing"

	"github.com/drill-tui/drill-tui/internal/testrepo"
	"github.com/drill-tui/drill-tui/model"
)

// ShopTest is the command that fails on the shop's main branch and passes with its fix.
const ShopTest = "sh tests/cart.sh"

const shopCart = `package main

func average(total, count int) int {
	return total / count
}

func checkout() int { return average(1, 0) }

func serve() int { return checkout() }

func listen() int { return serve() }

func start() int { return listen() }

func main() { println(start()) }
`

const shopTestScript = `echo 'TAP version 13'; echo 'ok 1 - sums the prices'
if grep -q max cart.go; then echo 'ok 2 - averages an empty cart'; echo 1..2; exit; fi
echo 'not ok 2 - averages an empty cart'; echo '# cart.go:4: division by zero'; echo 1..2; exit 1
`

// ShopPanic is how the shop fails without its fix.
const ShopPanic = "panic: runtime error: integer divide by zero\n\ngoroutine 1 [running]:\nmain.average()\n\t/app/cart.go:4 +0x1\n"

// BuggyShop returns a small project on its main branch. It has no fix and no task.
func BuggyShop(t *testing.T) *testrepo.Repo {
	t.Helper()
	return testrepo.New(t, testrepo.Files{"go.mod": "module shop\n\ngo 1.21\n", "cart.go": shopCart})
}

// ShopFix is the fix and its test.
func ShopFix() testrepo.Files {
	return testrepo.Files{"cart.go": strings.Replace(shopCart, "/ count", "/ max(count, 1)", 1), "tests/cart.sh": shopTestScript}
}

// Shop returns a small project on a branch named fix, which has a commit with a fix and its test. It has no task.
func Shop(t *testing.T) *testrepo.Repo {
	t.Helper()
	repo := BuggyShop(t)
	repo.Git("checkout", "-qb", "fix")
	repo.Write(ShopFix())
	repo.Commit("Average an empty cart to zero\n\nChecking out an empty cart divided by zero.")
	return repo
}

// StartedShop is Shop with a task named fix.
func StartedShop(t *testing.T) *testrepo.Repo {
	t.Helper()
	repo := Shop(t)
	if _, err := OpenDrill(t, repo).Start(t.Context(), model.StartRequest{}); err != nil {
		t.Fatal(err)
	}
	return repo
}

// ProvenShop is StartedShop with red and green recorded.
func ProvenShop(t *testing.T) *testrepo.Repo {
	t.Helper()
	repo := StartedShop(t)
	if proof, err := OpenDrill(t, repo).Prove(t.Context(), model.ProveRequest{Cmd: ShopTest}); err != nil || !proof.Proven {
		t.Fatalf("not proven: %v %v", err, proof.Hints)
	}
	return repo
}

// OpenDrill opens the repository until the test ends.
func OpenDrill(t *testing.T, repo *testrepo.Repo) *model.Drill {
	t.Helper()
	drill, err := model.Open(t.Context(), model.Options{Dir: repo.Dir})
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = drill.Close() })
	return drill
}
