package gate

// Warning is something that an honest drill may well show, but that whoever relies on its gates should know.
type Warning struct {
	// Text is for the user of drill-tui.
	Text string
	// ForMaintainer says the same to someone who has only the pull request. It is "" for a warning that is about the
	// author's own set-up.
	ForMaintainer string
	// IsAboutSuite marks a warning that the suite's own line repeats.
	IsAboutSuite bool
}

// Warn adds warnings to a verdict.
func Warn(v *Verdict, warnings ...Warning) {
	v.warnings = append(v.warnings, warnings...)
	for _, warning := range warnings {
		v.Warnings = append(v.Warnings, warning.Text)
	}
}

// WarningsOf returns a verdict's warnings with both of their wordings.
func WarningsOf(v *Verdict) []Warning { return v.warnings }
