package agent

import (
	"fmt"
	"testing"
)

func TestPlanFollowsEachCall(t *testing.T) {
	var plan Plan
	for _, step := range []struct {
		session, tool, input, response string
		want                           string
		fails                          bool
	}{
		{"a", "todo_write", `{"todos":[{"content":"old","status":"completed"}]}`, `""`, "[[x] old]", false},
		{"a", "todo_write", `{"items":[]}`, `""`, "[[x] old]", true},
		{"b", "TaskCreate", `{"subject":"test"}`, `{"task":{"id":"1"}}`, "[[ ] test]", false},
		{"b", "TaskCreate", `{"subject":"test again"}`, `{"task":{"id":"1"}}`, "[[ ] test]", false},
		{"b", "TaskCreate", `{"subject":"fix"}`, `{"task":{"id":"2"}}`, "[[ ] test [ ] fix]", false},
		{"b", "TaskCreate", `{"subject":"no id"}`, `{}`, "[[ ] test [ ] fix]", true},
		{"b", "TaskUpdate", `{"taskId":"2","status":"in_progress"}`, `{"success":true}`, "[[ ] test [>] fix]", false},
		{"b", "TaskUpdate", `{"taskId":"2","subject":"fix it"}`, `{"success":true}`, "[[ ] test [>] fix it]", false},
		{"b", "TaskUpdate", `{"taskId":"2","status":"completed"}`, `{"success":false}`, "[[ ] test [>] fix it]", false},
		{"b", "TaskUpdate", `{"taskId":"9","status":"completed"}`, `{"success":true}`, "[[ ] test [>] fix it]", true},
		{"b", "TaskUpdate", `{"taskId":"1","status":"deleted"}`, `{"success":true}`, "[[>] fix it]", false},
	} {
		var err error
		if call := (Call{Tool: step.tool, Input: []byte(step.input), Response: []byte(step.response)}); call.ChangesPlan() {
			err = plan.Apply(step.session, call)
		}
		if got := fmt.Sprint(plan.Todos()); got != step.want || (err != nil) != step.fails {
			t.Errorf("%s %s: got %s, %v; want %s", step.tool, step.input, got, err, step.want)
		}
	}
}

func TestIsNotice(t *testing.T) {
	for prompt, want := range map[string]bool{
		"background job bash-1 (bash: make) finished [status: completed].": true,
		"background job bash-1\n[notice truncated]\nDone; job_output.":     true,
		"Background subagent 4f2 was stopped before it finished.":          true,
		"<task-notification>\n<task-id>b1</task-id>":                       true,
		"background job handling is broken":                                false,
		"Why did background job bash-1 (bash: make) fail?":                 false,
	} {
		if got := IsNotice(prompt); got != want {
			t.Errorf("%q: got %t", prompt, got)
		}
	}
}
