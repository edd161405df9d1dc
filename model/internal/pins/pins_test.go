package pins

import (
	"strings"
	"testing"

	"github.com/drill-tui/drill-tui/internal/invocation"
	"github.com/drill-tui/drill-tui/internal/testcase"
	"github.com/drill-tui/drill-tui/model/internal/tasktest"
)

func TestMain(m *testing.M) { tasktest.Main(m) }

func goTest(line string, path ...string) Test {
	id := testcase.ID{Path: append([]string{"shop/cart"}, path...)}
	return Test{ID: id, Name: strings.Join(path, "/"), RanBy: invocation.Invocation{Line: line}}
}

func TestPinsLastAndAreTakenBack(t *testing.T) {
	p := tasktest.Started(t, nil)
	first := goTest("go test ./cart", "TestTotal", "#706")
	second := goTest("go test -run TestTotal ./cart", "TestTotal", "#707")
	_, err := Toggle(p.Task(), []Test{first})
	p.Must(err)
	line, err := Toggle(p.Task(), []Test{first, second})
	p.Must(err)
	if strings.Count(line, "go test") != 1 || !strings.Contains(line, "#706") || !strings.Contains(line, "#707") {
		t.Errorf("two rows of one test run as %s", line)
	}
	if !Of(p.Task()).Has(second) {
		t.Error("the pin was not kept")
	}
	line, err = Toggle(p.Task(), []Test{first, second})
	p.Must(err)
	if left := Of(p.Task()).Tests; line != "" || len(left) > 0 {
		t.Errorf("still pinned: %v, as %q", left, line)
	}
}

func TestATestThatCannotRunAloneIsNotPinned(t *testing.T) {
	p := tasktest.Started(t, nil)
	_, err := Toggle(p.Task(), []Test{goTest("make test", "TestTotal")})
	if err == nil || !strings.Contains(err.Error(), "`make test`") || len(Of(p.Task()).Tests) > 0 {
		t.Errorf("got %v, and the pins %v", err, Of(p.Task()))
	}
}
