package workspace

import (
	"errors"
	"fmt"
	"os/exec"
	"slices"
	"strings"
	"testing"

	"github.com/drill-tui/drill-tui/internal/testrepo"
)

func TestMain(m *testing.M) {
	defer testrepo.Isolate()()
	m.Run()
}

func open(t *testing.T, dir string) *Workspace {
	t.Helper()
	w, err := Open(t.Context(), Options{Dir: dir})
	if err != nil {
		t.Fatal(err)
	}
	return w
}

func TestWhatIsTypedInASubfolderMeansTheSameFromTheTop(t *testing.T) {
	t.Parallel()
	repo := testrepo.New(t, testrepo.Files{"my cart/total.sh": "echo 1\n"})
	w := open(t, repo.Path("my cart"))
	cmd := exec.Command("sh", "-c", w.CommandFromHere("sh total.sh"))
	cmd.Dir = w.Top()
	if output, err := cmd.CombinedOutput(); string(output) != "1\n" {
		t.Errorf("%q printed %q, %v", cmd.Args, output, err)
	}
	got := w.PathsFromHere([]string{"*.sh", "../api", repo.Path("tests")})
	if want := []string{"my cart/*.sh", "api", "tests"}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
	if status := repo.Git("status", "--porcelain", "--ignored"); status != "" {
		t.Errorf("opening the workspace wrote %s", status)
	}
}

func TestOpenSaysWhatIsWrong(t *testing.T) {
	t.Parallel()
	repo := testrepo.New(t, testrepo.Files{".drill.toml": "thme = 'dark'\n"})
	for want, options := range map[string]Options{
		"is not a folder": {Dir: repo.Path(".drill.toml")},
		".drill.toml:1":   {Dir: repo.Dir},
		"../other":        {Dir: repo.Dir, Task: "../other"},
	} {
		if _, err := Open(t.Context(), options); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

func TestAChangedSettingMakesAnotherWorkspace(t *testing.T) {
	t.Parallel()
	repo := testrepo.New(t, nil)
	first := open(t, repo.Dir)
	if !first.IsSameAs(open(t, repo.Dir)) {
		t.Error("two openings differ, though nothing changed")
	}
	repo.Write(testrepo.Files{".drill.toml": "[test]\ncommand = 'make check'\n"})
	if first.IsSameAs(open(t, repo.Dir)) {
		t.Error("the new setting was not noticed")
	}
}

func TestTrustIsForOneCommandInOneWorkspace(t *testing.T) {
	t.Parallel()
	dir := t.TempDir()
	open(t, dir).Trust("make test")
	if got := open(t, dir).Untrusted("make test", "", "make lint"); !slices.Equal(got, []string{"make lint"}) {
		t.Errorf("got %q", got)
	}
	if got := open(t, t.TempDir()).Untrusted("make test"); len(got) != 1 {
		t.Error("another workspace trusts the command too")
	}
}

func TestAMemoKeepsAnswersButNoFailures(t *testing.T) {
	t.Parallel()
	var memo Memo[int]
	failure := errors.New("git failed")
	if _, err := memo.Get("key", func() (int, error) { return 1, failure }); !errors.Is(err, failure) {
		t.Errorf("got %v", err)
	}
	for _, answer := range []int{2, 3} {
		if got, err := memo.Get("key", func() (int, error) { return answer, nil }); got != 2 || err != nil {
			t.Errorf("got %d, %v; want the first answer that did not fail", got, err)
		}
	}
	for i := range 2 * memoEntries {
		_, _ = memo.Get(fmt.Sprint(i), func() (int, error) { return i, nil })
	}
	if len(memo.answers) > memoEntries {
		t.Errorf("it has grown to %d answers", len(memo.answers))
	}
}
