package runner

import (
	"bytes"
	"os"
	"os/exec"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/pelletier/go-toml/v2"
	"golang.org/x/tools/txtar"

	"github.com/drill-tui/drill-tui/internal/ecosystem"
	"github.com/drill-tui/drill-tui/internal/testrepo"
)

// sample is a small project of one ecosystem, read from a txtar file. The file starts with the exported fields, in
// TOML. Its files lie in layers, each a folder:
//
//	base     the project, with a bug
//	fix      the code without the bug
//	test     one test, which fails because of the bug
//	typo     that test with a typing mistake
//	skipped  that test, marked to be skipped
//	empty    that test's file without any test
//	two      optional: that test, and a second one that fails too
type sample struct {
	// Needs lists the programs that it cannot run without, and NeedsFolders the folders. $TEST_TOOLS is where
	// .ci/run puts what Debian does not have.
	Needs        []string `toml:"needs"`
	NeedsFolders []string `toml:"needs_folders"`
	// Setup is a bash script that runs once, in a folder of its own. In Env, $SETUP stands for that folder.
	Setup string   `toml:"setup"`
	Env   []string `toml:"env"`
	// Install is a bash script that runs in each copy of the project, to give it its dependencies.
	Install string `toml:"install"`
	// Test is the test's own name, without its groups.
	Test string `toml:"test"`
	// Wrapper is a test that only starts the others. It ends as they do, and the stories leave it out.
	Wrapper string `toml:"wrapper"`
	// SkipsUnnamed is set for a runner that counts a skipped test without naming it.
	SkipsUnnamed bool `toml:"skips_unnamed"`
	// Place is where the test fails, as FILE:LINE, and Message is a part of what it says then.
	Place   string `toml:"place"`
	Message string `toml:"message"`
	// Stories, if set, names the only stories to tell. It is for a toolchain that is slow, or that has another sample.
	Stories []string `toml:"stories"`

	files []txtar.File
}

func loadSample(t *testing.T, file string) sample {
	t.Helper()
	archive, err := txtar.ParseFile(file)
	if err != nil {
		t.Fatal(err)
	}
	s := sample{files: archive.Files}
	if err := toml.NewDecoder(bytes.NewReader(archive.Comment)).DisallowUnknownFields().Decode(&s); err != nil {
		t.Fatal(err)
	}
	testrepo.Need(t, s.Needs...)
	for _, folder := range s.NeedsFolders {
		testrepo.NeedFolders(t, os.ExpandEnv(folder))
	}

	setupDir := t.TempDir()
	runScript(t, setupDir, s.Setup)
	for i, entry := range s.Env {
		s.Env[i] = strings.ReplaceAll(entry, "$SETUP", setupDir)
	}
	return s
}

func runScript(t *testing.T, dir, script string) {
	t.Helper()
	if script == "" {
		return
	}
	command := exec.Command("bash", "-ec", script)
	command.Dir = dir
	if out, err := command.CombinedOutput(); err != nil {
		t.Fatalf("%s: %v\n%s", script, err, out)
	}
}

// layer returns the files of a layer as they lie in a project at dir.
func (s sample) layer(t *testing.T, name, dir string) testrepo.Files {
	t.Helper()
	files := testrepo.Files{}
	for _, file := range s.files {
		if inLayer, found := strings.CutPrefix(file.Name, name+"/"); found {
			files[path.Join(dir, inLayer)] = string(file.Data)
		}
	}
	if len(files) == 0 {
		t.Fatalf("the sample has no files in %s/", name)
	}
	return files
}

func (s sample) hasLayer(name string) bool {
	return slices.ContainsFunc(s.files, func(file txtar.File) bool { return strings.HasPrefix(file.Name, name+"/") })
}

// sampleRepo is a repository that holds copies of a sample project.
type sampleRepo struct {
	sample
	t       *testing.T
	repo    *testrepo.Repo
	changed []string
	before  map[string]string
}

func (s sample) newRepo(t *testing.T) *sampleRepo {
	return &sampleRepo{sample: s, t: t, repo: testrepo.New(t, nil), before: map[string]string{}}
}

// addProject writes the base to a folder, and then changes it by the layers.
func (r *sampleRepo) addProject(dir string, layers ...string) {
	base := r.layer(r.t, "base", dir)
	r.repo.Write(base)
	runScript(r.t, filepath.Join(r.repo.Dir, dir), r.Install)
	for _, layer := range layers {
		files := r.layer(r.t, layer, dir)
		r.repo.Write(files)
		for file := range files {
			r.changed = append(r.changed, file)
			r.before[file] = base[file]
		}
	}
}

// sampleRun is what a run in a sampleRepo showed.
type sampleRun struct {
	Result
	invocations []Invocation
	cases       []Case
}

// runGuess runs the tests that are guessed from the changed files. If the test fails, it prints the log.
func (r *sampleRepo) runGuess() sampleRun {
	t := r.t
	t.Helper()
	slices.Sort(r.changed)
	guess := ecosystem.GuessTests(os.DirFS(r.repo.Dir), r.changed, func(file string) string { return r.before[file] })
	if len(guess) == 0 {
		t.Fatalf("no command is guessed for %q", r.changed)
	}
	return r.run(guess...)
}

func (r *sampleRepo) run(invocations ...Invocation) sampleRun {
	t := r.t
	t.Helper()
	run := sampleRun{invocations: invocations}
	log, err := os.Create(filepath.Join(t.TempDir(), "log"))
	if err != nil {
		t.Fatal(err)
	}
	defer log.Close()
	run.Result, err = Run(t.Context(), Spec{
		Invocations: run.invocations,
		Dir:         r.repo.Dir,
		Env:         append(ecosystem.WithoutAgentVariables(os.Environ()), r.Env...),
		Log:         log,
		OnCase:      func(c Case) { run.cases = append(run.cases, c) },
	})
	if err != nil {
		t.Fatal(err)
	}
	if at := slices.IndexFunc(run.cases, func(c Case) bool { return slices.Contains(c.ID.Path, r.Wrapper) }); at >= 0 && r.Wrapper != "" {
		run.cases = slices.Delete(run.cases, at, at+1)
	}
	output, err := os.ReadFile(log.Name())
	if err != nil {
		t.Fatal(err)
	}
	t.Logf("%+v\n%s\n%+v\n%+v", run.invocations, output, run.Report, run.cases)
	return run
}
