// Package doctor checks the programs and folders that a drill relies on, and says how to fix each.
package doctor

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/drill-tui/drill-tui/internal/lazyre"
)

// State is how a check came out.
type State string

// The states of a check.
const (
	OK     State = "ok"
	Warned State = "warn"
	Failed State = "fail"
)

// Check is one thing that was looked at.
type Check struct {
	Name   string `json:"name"`
	State  State  `json:"state"`
	Detail string `json:"detail"`
	Fix    string `json:"fix,omitempty"`
}

// Fine is a check that passed.
func Fine(name, detail string) Check { return Check{name, OK, detail, ""} }

// Warn is something that works, but not as well as it could.
func Warn(name, detail, fix string) Check { return Check{name, Warned, detail, fix} }

// Fail is something that prevents a drill.
func Fail(name, detail, fix string) Check { return Check{name, Failed, detail, fix} }

// Broken fails with one of our own errors, which end with the next step.
func Broken(name string, err error) Check {
	detail, fix := splitAdvice(err.Error())
	return Fail(name, detail, fix)
}

// Warnings makes a check of each warning. Like our errors, each may end with the next step.
func Warnings(name string, warnings []string) []Check {
	var checks []Check
	for _, warning := range warnings {
		detail, fix := splitAdvice(warning)
		checks = append(checks, Warn(name, detail, fix))
	}
	return checks
}

func splitAdvice(message string) (detail, fix string) {
	at := strings.LastIndex(message, "; ")
	if at < 0 || at+2 == len(message) {
		return message, "Fix or remove that."
	}
	fix = strings.ToUpper(message[at+2:at+3]) + message[at+3:]
	if !strings.ContainsAny(fix[len(fix)-1:], ".?") {
		fix += "."
	}
	return message[:at], fix
}

// ask returns what a program prints, or "" if it fails or hangs.
func ask(ctx context.Context, program string, args ...string) string {
	ctx, cancel := context.WithTimeout(ctx, 5*time.Second)
	defer cancel()
	out, err := exec.CommandContext(ctx, program, args...).Output()
	if err != nil {
		return ""
	}
	return strings.TrimSpace(string(out))
}

var versionNumber = lazyre.New(`(\d+)\.(\d+)`)

// olderThan is false for a version that has no number, such as a development build's.
func olderThan(version string, major, minor int) bool {
	match := versionNumber().FindStringSubmatch(version)
	if match == nil {
		return false
	}
	first, _ := strconv.Atoi(match[1])
	second, _ := strconv.Atoi(match[2])
	return slices.Compare([]int{first, second}, []int{major, minor}) < 0
}

// Git checks for git 2.25 or later, the oldest that is known to work.
func Git(ctx context.Context) Check {
	switch version := ask(ctx, "git", "--version"); {
	case version == "":
		return Fail("git", "not installed, or not on PATH", "Install git 2.25 or later.")
	case olderThan(version, 2, 25):
		return Fail("git", version+" is too old", "Install git 2.25 or later.")
	default:
		return Fine("git", version)
	}
}

// Bash checks for the shell that every run goes through.
func Bash() Check {
	path, err := exec.LookPath("bash")
	if err != nil {
		return Fail("bash", "not installed, or not on PATH", "Install it; every run goes through it.")
	}
	return Fine("bash", path)
}

// GH says what `pr --create` will do.
func GH() Check {
	path, err := exec.LookPath("gh")
	if err != nil {
		return Fine("gh", "not installed; `pr --create` copies the body and prints the address instead")
	}
	return Fine("gh", path)
}

// Writable writes a byte in a folder or, if that is yet to be made, in the nearest one above.
func Writable(name, folder, fix string) Check {
	existing := folder
	for _, err := os.Stat(existing); err != nil && existing != filepath.Dir(existing); _, err = os.Stat(existing) {
		existing = filepath.Dir(existing)
	}
	probe, err := os.CreateTemp(existing, ".tmp-*")
	if err == nil {
		defer os.Remove(probe.Name())
		defer probe.Close()
		_, err = probe.WriteString("x")
	}
	if failure, ok := errors.AsType[*os.PathError](err); ok {
		return Fail(name, fmt.Sprintf("%s cannot be written: %v", folder, failure.Err), fix)
	}
	return Fine(name, folder)
}

var firstProgram = lazyre.New(`^\s*(?:\w+=[^\s"']*\s+)*([\w./+-]+)(?:\s|$)`)

// MissingProgram names the program that a shell line starts with, if that program is not installed.
// It returns "" for a line that is too complex to tell.
func MissingProgram(line, dir string) string {
	match := firstProgram().FindStringSubmatch(line)
	if match == nil {
		return ""
	}
	// Bash knows its builtins and keywords, and runs nothing here.
	lookUp := exec.Command("bash", "-c", `command -v -- "$0"`, match[1])
	lookUp.Dir = dir
	_ = lookUp.Run()
	if lookUp.ProcessState.ExitCode() > 0 {
		return match[1]
	}
	return ""
}
