package ecosystem

import (
	"io/fs"
	"maps"
	"path"
	"slices"
	"strconv"
	"strings"

	"github.com/drill-tui/drill-tui/internal/distinct"
	"github.com/drill-tui/drill-tui/internal/lazyre"
	"github.com/drill-tui/drill-tui/internal/shell"
)

// resultRules say how to get JUnit XML from a runner whose log is not read. It is asked for when a command starts, going
// by its words alone. So it is no part of the shell line, and comes with every line that calls the runner: a guessed, a
// typed, a narrowed or a repeated one.
type resultRules struct {
	// ask returns nil for a command that is not one of this ecosystem's.
	ask func(c testCommand) *asking
	// locate returns the file that a results file names, relative to repo, or "" if it cannot tell.
	locate func(repo fs.FS, resultsFile, named string) string
	// missingName reports whether an error says that a name does not exist.
	missingName func(message string) bool
}

// testCommand is one simple command of a line that is about to run.
type testCommand struct {
	// program is without its folder, and without a launcher such as `bundle exec`.
	program string
	args    []string
	// here is the folder that the line starts in.
	here fs.FS
	// temp is the absolute path of a folder that lasts as long as the line runs. All XML in it is read.
	temp string
	// resultsFile is a path in temp that no other command gets.
	resultsFile string
}

// asking is what one command needs to write its results. Paths are absolute, or relative to where the line starts.
type asking struct {
	// flags go directly after the program, or with flagsGoLast at the end.
	flags       []string
	flagsGoLast bool
	env         func(env []string) []string
	// write holds the content of files to write first, and remove lists files to remove first.
	write  map[string]string
	remove []string
	// results is a glob, for a runner that cannot be told to write into the temporary folder.
	results string
	role    commandRole
}

// commandRole says what it means when a command writes no results.
type commandRole int

const (
	// runsTests: then no test ran.
	runsTests commandRole = iota
	// mayRunTests is for a command such as rake, which may do other work or call any runner. Its log is read too.
	mayRunTests
	// onlyPrepares is for a command that never runs a test.
	onlyPrepares
)

// ResultsRequest is how to run a line so that its runners write JUnit XML. Paths are absolute, or relative to where the
// line starts.
type ResultsRequest struct {
	Line string
	Env  []string
	// Write holds the content of files to write first, and Remove lists files to remove first.
	Write  map[string]string
	Remove []string
	// Results are the folders and globs to read afterwards. There are none if the line calls no such runner.
	Results []string
	// IsRequired means that without results no test ran.
	IsRequired bool
	// LogCounts means that the line may also call a runner whose tests are read from the log.
	LogCounts bool
}

// AskForResults returns how to run a line that starts in the folder here. temp is the absolute path of a folder that the
// caller makes if there are Results, and removes after reading them.
func AskForResults(line string, env []string, here fs.FS, temp string) ResultsRequest {
	request := ResultsRequest{Env: slices.Clone(env), Write: map[string]string{}}
	commands := 0
	request.Line = shell.InsertArguments(line, func(words []string) (int, []string) {
		commands++
		at := programIndex(words)
		asked := askRows(testCommand{
			program: path.Base(words[at]), args: words[at+1:], here: here,
			temp: temp, resultsFile: path.Join(temp, strconv.Itoa(commands)+".xml"),
		})
		request.add(asked, temp)
		if asked.flagsGoLast {
			return len(words) - 1, asked.flags
		}
		return at, asked.flags
	})
	request.Results = distinct.Sorted(request.Results)
	return request
}

func (r *ResultsRequest) add(asked *asking, temp string) {
	if asked.env != nil {
		r.Env = asked.env(r.Env)
	}
	maps.Copy(r.Write, asked.write)
	r.Remove = append(r.Remove, asked.remove...)
	if asked.results != "" {
		r.Results = append(r.Results, asked.results)
	} else if asked.env != nil || asked.flags != nil {
		r.Results = append(r.Results, temp)
	}
	r.IsRequired = r.IsRequired || asked.role == runsTests
	r.LogCounts = r.LogCounts || asked.role == mayRunTests
}

func askRows(c testCommand) *asking {
	for _, eco := range table {
		if eco.results.ask == nil {
			continue
		}
		if asked := eco.results.ask(c); asked != nil {
			return asked
		}
	}
	return &asking{role: mayRunTests}
}

var (
	// launchers start another program on this machine. One such as `docker run` could not write to our folder.
	launchers = []string{"env", "exec", "nice", "time", "timeout", "bundle", "php"}
	// launcherArgument matches an option, a variable or a time limit.
	launcherArgument = lazyre.New(`^-|=|^[\d.]+[smh]?$`)
)

// programIndex returns which word is the program that does the work.
func programIndex(words []string) int {
	for i, word := range words {
		isLauncher := slices.Contains(launchers, path.Base(word)) || i > 0 && launcherArgument().MatchString(word)
		if !isLauncher {
			return i
		}
	}
	return 0
}

// programOf returns the name of the program that does a command's work.
func programOf(words []string) string { return path.Base(words[programIndex(words)]) }

// hasFlag reports whether the words have one of the flags, alone or with an equals sign and a value.
func hasFlag(words []string, flags ...string) bool {
	return slices.ContainsFunc(words, func(word string) bool {
		name, _, _ := strings.Cut(word, "=")
		return slices.Contains(flags, name)
	})
}

// LocateSource returns the file that a results file names, where its runner leaves out the folder. Otherwise it returns
// "". Both paths are relative to repo.
func LocateSource(repo fs.FS, resultsFile, named string) string {
	if locate := ofFile(named).results.locate; locate != nil {
		return locate(repo, resultsFile, named)
	}
	return ""
}

// SaysMissingName reports whether an error that was raised in this file says that a name does not exist.
func SaysMissingName(file, message string) bool {
	missingName := ofFile(file).results.missingName
	return missingName != nil && missingName(message)
}
