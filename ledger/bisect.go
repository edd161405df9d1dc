package ledger

// Bisection is what carrying a failing test back through history showed.
type Bisection struct {
	Result BisectResult `json:"result"`
	// Test is the one that was carried back. It is "" when its runner names no tests.
	Test string `json:"test,omitempty"`
	// Commit has the failure, and its parent does not. It is set, with Subject and FirstTag, for BisectIntroduced and
	// BisectSinceAdded.
	Commit  string `json:"commit,omitempty"`
	Subject string `json:"subject,omitempty"`
	// FirstTag is the earliest tag that contains Commit.
	FirstTag string `json:"firstTag,omitempty"`
	// Lacks is the name that the test uses and that the parent does not have.
	Lacks string `json:"lacks,omitempty"`
	// EarlierFailure is how the test fails on the parent, if it does.
	EarlierFailure string `json:"earlierFailure,omitempty"`
	// From and To are set for BisectRange. To is the oldest commit that is known to have the failure. From is the newest
	// before it that is known not to have it, or with OpenEnded the oldest commit that is here.
	From      string `json:"from,omitempty"`
	To        string `json:"to,omitempty"`
	OpenEnded bool   `json:"openEnded,omitempty"`
	// Runs counts every run of the test.
	Runs int `json:"runs"`
}

// BisectResult is the kind of a bisection's answer.
type BisectResult string

// The kinds of answer.
const (
	// BisectIntroduced means that the test passed once, and that a commit brought this failure.
	BisectIntroduced BisectResult = "introduced"
	// BisectSinceAdded means that the failure came with a commit before which the test could not pass either.
	BisectSinceAdded BisectResult = "since-added"
	// BisectRange means that the commits which would decide it cannot be tested.
	BisectRange BisectResult = "range"
	// BisectAlways means that the first commit has the failure.
	BisectAlways BisectResult = "always"
)
