package invocation

import (
	"os"
	"os/exec"
	"path/filepath"
	"reflect"
	"testing"
)

func TestParseTakesOnlyASafeCdAsTheFolder(t *testing.T) {
	for line, want := range map[string]Invocation{
		"cd a && pytest":                {Dir: "a", Line: "pytest"},
		"cd './a b/' && make && ./t":    {Dir: "a b", Line: "make && ./t"},
		`cd "a" && go test | tee log`:   {Dir: "a", Line: "go test | tee log"},
		"cd ./a || exit 127; make; ./t": {Dir: "a", Line: "make; ./t"},
	} {
		if got := Parse(line); !reflect.DeepEqual(got, want) {
			t.Errorf("Parse(%q) = %+v, want %+v", line, got, want)
		}
	}
	for _, line := range []string{
		"pytest", "cd a", "cd a && x || y", "cd a && x; y", "cd a && x &", "cd $DIR && x", "cd ~/a && x", "cd a* && x",
		"cd ../a && x", "cd /a && x", "cd . && x", "cd - && x", "cd a >log && x", "cd a && 'x", "(cd a && x) && y", "",
	} {
		if got := Parse(line); !reflect.DeepEqual(got, Invocation{Line: line}) {
			t.Errorf("Parse(%q) = %+v, want the line unchanged", line, got)
		}
	}
}

func TestShellLineDoesWhatTheInvocationsSay(t *testing.T) {
	top := t.TempDir()
	if err := os.Mkdir(filepath.Join(top, "-a b"), 0o755); err != nil {
		t.Fatal(err)
	}
	const where = `echo "${PWD##*/}:$X"`
	for want, run := range map[string][]Invocation{
		"-a b:\n": {{Dir: "-a b", Line: where}},
		"-a b:it's\n" + filepath.Base(top) + ":\n": {{Dir: "-a b", Line: where, Env: []string{"X=it's"}}, {Line: where}},
		"": {{Dir: "missing", Line: "true; echo ran in the wrong folder"}},
	} {
		bash := exec.Command("bash", "-c", ShellLine(run))
		bash.Dir = top
		if got, _ := bash.Output(); string(got) != want {
			t.Errorf("%s printed %q, want %q", ShellLine(run), got, want)
		}
	}
}
