package outcome

import "github.com/drill-tui/drill-tui/internal/lazyre"

var (
	pythonNoModule = lazyre.New(`^(?:ModuleNotFoundError: |ImportError: cannot import name )`)
	pythonNoName   = lazyre.New(`^(?:NameError: |AttributeError: (?:module '|type object '|'\w+' object has no attribute)|TypeError: .* got an unexpected keyword argument)`)
	// A built-in value in place of the expected object is a wrong result, not a new name.
	pythonWrongValue = lazyre.New(`^AttributeError: '(?:NoneType|bool|int|float|str|bytes|list|tuple|dict|set|generator)' object`)
)

// pythonMissingName says whether an exception only shows that a name does not
// exist. Raised by the code under test, the same exception is a real bug.
func pythonMissingName(exception string, raisedByTest bool) bool {
	return pythonNoModule().MatchString(exception) ||
		raisedByTest && pythonNoName().MatchString(exception) && !pythonWrongValue().MatchString(exception)
}
