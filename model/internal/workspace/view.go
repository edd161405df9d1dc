package workspace

// View is what one screen shows. Other people's screens and commands do not change it.
type View struct {
	// Task takes the place of the active task, for as long as it exists. Unlike a task that was asked for by name, it
	// can be left behind on its branch, and does not take the next bug once it is finished.
	Task string
	When When
}

// When says which code a finished task is held against.
type When int

// The choices of code.
const (
	// NowIfCheckedOut is Now while the task's branch is checked out, and otherwise AtItsEnd.
	NowIfCheckedOut When = iota
	// Now is the working tree.
	Now
	// AtItsEnd is the task's last commit.
	AtItsEnd
)

// Viewing returns the same workspace for a screen.
func (w *Workspace) Viewing(view View) *Workspace {
	other := w.WithTask("")
	other.View = &view
	return other
}

// Live returns the same workspace with every task held against the working tree.
func (w *Workspace) Live() *Workspace {
	if w.View == nil {
		return w
	}
	return w.Viewing(View{Task: w.View.Task, When: Now})
}
