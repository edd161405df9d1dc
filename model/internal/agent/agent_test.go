package agent

import (
	"fmt"
	"testing"
)

func TestOnlyACertainSuccessIsAReceipt(t *testing.T) {
	const plain = `{"command":"go vet ./..."}`
	for _, tc := range []struct {
		tool, input, response string
		want                  bool
	}{
		{"bash", plain, `""`, true},
		{"pwsh", plain, `"printed [exit code: 1] on the way\nok"`, true},
		{"Bash", plain, `{"stdout":"","stderr":"","interrupted":false}`, true},
		{"read", plain, `""`, false},
		{"bash", plain, ``, false},
		{"bash", plain, `"no\n[exit code: 1]"`, false},
		{"bash", plain, `"[killed by signal: SIGKILL]\n"`, false},
		{"bash", plain, `"x\n[timed out after 5ms]"`, false},
		{"bash", plain, `"[sandbox: file access denied]"`, false},
		{"bash", plain, `"Error: denied by policy"`, false},
		{"Bash", plain, `{"stdout":"","interrupted":true}`, false},
		{"Bash", plain, `{"stdout":"","backgroundTaskId":"b1"}`, false},
		{"Bash", plain, `{"stdout":"","returnCodeInterpretation":"No matches found"}`, false},
		{"Bash", plain, `{"something":"new"}`, false},
		{"bash", `{"command":"make","run_in_background":true}`, `""`, false},
		{"bash", `{"command":"make || true"}`, `""`, false},
		{"bash", `{"command":"make; true"}`, `""`, false},
		{"bash", `{"command":"make\ntrue"}`, `""`, false},
		{"bash", `{"command":"echo $(make)"}`, `""`, false},
		{"bash", `{"command":"! make"}`, `""`, false},
	} {
		if _, got := CleanCommand(Call{"1", tc.tool, []byte(tc.input), []byte(tc.response)}); got != tc.want {
			t.Errorf("%s %s answered %s: got %v", tc.tool, tc.input, tc.response, got)
		}
	}
}

func TestAReplayedCallGivesNoSecondReceipt(t *testing.T) {
	var p Progress
	for i := range 2 * maxReceipts {
		p.AddReceipt(fmt.Sprint(i), Receipt{Cmd: fmt.Sprint("step ", i)})
	}
	p.AddReceipt("0", Receipt{Cmd: "step 0"})
	if last := p.Receipts[len(p.Receipts)-1]; len(p.Receipts) != maxReceipts || last.Cmd != "step 39" {
		t.Errorf("got %v", p.Receipts)
	}
}

func TestToolWords(t *testing.T) {
	for advice, want := range map[string]string{
		"Run `drill-tui review`, or record a person's with `--verdict`.":     "Run drill_review.",
		"Or accept it with `drill-tui waive red build-error --reason TEXT`.": "Or accept it with a person's waiver.",
		"`drill-tui run --arm fix`, then `drill-tui run --hygiene`":          "drill_run arm=fix, then drill_run kind=hygiene",
		"Run `drill-tui record edge --text CASE` or `drill-tui verify`.":     "Run drill_record kind=edge or `drill-tui verify`.",
	} {
		if got := ToolWords(advice); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}
