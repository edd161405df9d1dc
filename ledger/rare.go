package ledger

// Rare has the fields that few records use. In a line they stand beside the others. In memory they lie behind one
// pointer, which makes each record an eighth smaller.
type Rare struct {
	// Bisection is the answer to which commit brought a failure. It is on a note.
	Bisection *Bisection `json:"bisection,omitempty"`
	// Rate is on each run of a proof of an intermittent bug.
	Rate *Rate `json:"rate,omitempty"`
	// Reported sums up a failure that someone pasted. Its whole text is the record's Log.
	Reported *Failure `json:"reported,omitempty"`
	// AlsoPassOnBase names the new tests that passed in a proof's red, and so show nothing.
	AlsoPassOnBase []string `json:"alsoPassOnBase,omitempty"`
	// TreeWithIgnoredTests is the record's Tree with the test code that git ignores, if a run in place had any.
	TreeWithIgnoredTests string `json:"treeWithIgnoredTests,omitempty"`
	// Strays has git's id of each untracked file that the record's Tree leaves out as clutter. It is capped.
	Strays map[string]string `json:"strays,omitempty"`
	// Title is the name that a person gave the task. It is on a start record, or on a note of its own.
	Title string `json:"title,omitempty"`
	// Resolves has the numbers of the earlier blockers that a review names as resolved.
	Resolves []int `json:"resolves,omitempty"`
}

// EditRare returns the record's rare fields, to be set. Earlier copies of the record keep theirs.
func (r *Record) EditRare() *Rare {
	r.Rare = new(r.rare())
	return r.Rare
}

func (r *Record) rare() Rare {
	if r.Rare == nil {
		return Rare{}
	}
	return *r.Rare
}

// Bisection reads [Rare.Bisection].
func (r *Record) Bisection() *Bisection { return r.rare().Bisection }

// Rate reads [Rare.Rate].
func (r *Record) Rate() *Rate { return r.rare().Rate }

// Reported reads [Rare.Reported].
func (r *Record) Reported() *Failure { return r.rare().Reported }

// AlsoPassOnBase reads [Rare.AlsoPassOnBase].
func (r *Record) AlsoPassOnBase() []string { return r.rare().AlsoPassOnBase }

// TreeWithIgnoredTests reads [Rare.TreeWithIgnoredTests].
func (r *Record) TreeWithIgnoredTests() string { return r.rare().TreeWithIgnoredTests }

// Strays reads [Rare.Strays].
func (r *Record) Strays() map[string]string { return r.rare().Strays }

// Title reads [Rare.Title].
func (r *Record) Title() string { return r.rare().Title }

// Resolves reads [Rare.Resolves].
func (r *Record) Resolves() []int { return r.rare().Resolves }
