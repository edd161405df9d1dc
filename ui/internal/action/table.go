package action

// The actions. A new one is a constant and a row.
const (
	ShowFrames    ID = "show_frames"
	ShowBlast     ID = "show_blast"
	ShowRun       ID = "show_run"
	ShowReview    ID = "show_review"
	ShowPR        ID = "show_pr"
	ShowLedger    ID = "show_ledger"
	Focus         ID = "focus"
	FocusPrevious ID = "focus_previous"
	Back          ID = "back"
	Zoom          ID = "zoom"
	Palette       ID = "palette"
	Help          ID = "help"
	Theme         ID = "theme"
	Refresh       ID = "refresh"
	Suspend       ID = "suspend"
	Quit          ID = "quit"

	Up            ID = "up"
	Down          ID = "down"
	Left          ID = "left"
	Right         ID = "right"
	PageUp        ID = "page_up"
	PageDown      ID = "page_down"
	Top           ID = "top"
	Bottom        ID = "bottom"
	DetailUp      ID = "detail_up"
	DetailDown    ID = "detail_down"
	Search        ID = "search"
	NextMatch     ID = "next_match"
	PreviousMatch ID = "previous_match"
	Copy          ID = "copy"
	Edit          ID = "edit"

	Prove        ID = "prove"
	RunSuite     ID = "run_suite"
	Watch        ID = "watch"
	TryCommand   ID = "try_command"
	Cancel       ID = "cancel"
	GoToSymbol   ID = "go_to_symbol"
	SwitchTask   ID = "switch_task"
	StartTask    ID = "start_task"
	RestoreTasks ID = "restore_tasks"
	RunRed       ID = "run_red"
	RunGreen     ID = "run_green"
	RunHygiene   ID = "run_hygiene"
	SuggestTests ID = "suggest_tests"
	AddEdge      ID = "add_edge"
	CheckEdges   ID = "check_edges"
	Commit       ID = "commit"
	SearchCode   ID = "search_code"
	Index        ID = "index"
	Verify       ID = "verify"
	Report       ID = "report"

	Advance ID = "advance"
	Waive   ID = "waive"

	OpenDiff   ID = "open_diff"
	SwitchSide ID = "switch_side"

	GoToDefinition ID = "go_to_definition"
	BugIsHere      ID = "bug_is_here"
	LineHistory    ID = "line_history"
	BlastLine      ID = "blast_line"

	RecordFrames ID = "record_frames"
	BlastFrame   ID = "blast_frame"
	Unfold       ID = "unfold"
	OpenSignal   ID = "open_signal"

	Expand      ID = "expand"
	Reroot      ID = "reroot"
	RecordBlast ID = "record_blast"
	BlastDiff   ID = "blast_diff"
	RunReaching ID = "run_reaching"
	EdgeFromRow ID = "edge_from_row"

	ToFrames    ID = "to_frames"
	RunAgain    ID = "run_again"
	RerunFailed ID = "rerun_failed"
	Suspects    ID = "suspects"
	Pin         ID = "pin"
	Debug       ID = "debug"
	Bisect      ID = "bisect"
	RawLog      ID = "raw_log"
	Follow      ID = "follow"
	NextFailure ID = "next_failure"
	EarlierRun  ID = "earlier_run"
	LaterRun    ID = "later_run"
	ChooseRun   ID = "choose_run"
	SideBySide  ID = "side_by_side"
	Wrap        ID = "wrap"

	Verdict       ID = "verdict"
	MarkBlocker   ID = "mark_blocker"
	PreviousFile  ID = "previous_file"
	NextFile      ID = "next_file"
	Checklist     ID = "checklist"
	Tick          ID = "tick"
	DiffColumns   ID = "diff_columns"
	SinceReview   ID = "since_review"
	StartReviewer ID = "start_reviewer"

	RecordPR ID = "record_pr"
	Reword   ID = "reword"
	RawBody  ID = "raw_body"
	CreatePR ID = "create_pr"

	OpenLog     ID = "open_log"
	FoldRepeats ID = "fold_repeats"
	AddNote     ID = "add_note"
	Todo        ID = "todo"
	Brief       ID = "brief"
)

func keys(names ...string) []string { return names }

// Defaults is the table before any rebinding. ctrl+a and ctrl+b are left to tmux.
func Defaults() Table {
	const reads, writes = false, true
	return Table{
		{ShowFrames, General, keys("1"), "Show Frames", "", reads},
		{ShowBlast, General, keys("2"), "Show Blast", "", reads},
		{ShowRun, General, keys("3"), "Show Run", "", reads},
		{ShowReview, General, keys("4"), "Show Review", "", reads},
		{ShowPR, General, keys("5"), "Show PR", "", reads},
		{ShowLedger, General, keys("6"), "Show Ledger", "", reads},
		{Focus, General, keys("tab"), "Move the focus: the gates, the tab, its source", "", reads},
		{FocusPrevious, General, keys("shift+tab"), "Move the focus the other way", "", reads},
		{Back, General, keys("esc"), "Stop slow work, leave zoom, or go back one step", "", reads},
		{Zoom, General, keys("z"), "Zoom the tab, without borders, to select text", "", reads},
		{Theme, General, nil, "Try another theme", "", reads},
		{Refresh, General, keys("ctrl+l"), "Redraw and read everything again", "", reads},
		{Suspend, General, keys("ctrl+z"), "Suspend", "", reads},
		{Palette, General, keys(":"), "Open the command palette", "commands", reads},
		{Help, General, keys("?"), "Show the keys", "help", reads},
		{Quit, General, keys("q", "ctrl+c"), "Quit; a run goes on", "quit", reads},

		{Up, Motion, keys("k", "up"), "Up", "", reads},
		{Down, Motion, keys("j", "down"), "Down", "", reads},
		{Left, Motion, keys("h", "left"), "Left, or fold", "", reads},
		{Right, Motion, keys("l", "right"), "Right, or unfold", "", reads},
		{PageUp, Motion, keys("pgup", "ctrl+u"), "Up a page", "", reads},
		{PageDown, Motion, keys("pgdown", "ctrl+d"), "Down a page", "", reads},
		{Top, Motion, keys("g", "home"), "To the top", "", reads},
		{Bottom, Motion, keys("G", "end"), "To the end", "", reads},
		{DetailUp, Motion, keys("K"), "Scroll the source or the detail up", "", reads},
		{DetailDown, Motion, keys("J"), "Scroll the source or the detail down", "", reads},
		{Search, Motion, keys("/"), "Search or filter the tab", "", reads},
		{NextMatch, Motion, keys("n"), "Next match", "", reads},
		{PreviousMatch, Motion, keys("N"), "Previous match", "", reads},
		{Copy, Motion, keys("y"), "Copy the selection", "", reads},
		{Edit, Motion, keys("e"), "Open the selection in the editor", "", writes},

		{Prove, Drill, keys("p"), "Prove: red on base and green on the fix, in one step", "prove", writes},
		{RunSuite, Drill, keys("U"), "Run the other tests, and compare them with the base", "", writes},
		{Watch, Drill, keys("W"), "Watch: run the tests on every save, without recording", "watch", writes},
		{TryCommand, Drill, keys("!"), "Run any command, without recording it", "", writes},
		{Cancel, Drill, keys("x"), "Cancel the run in progress", "cancel", writes},
		{GoToSymbol, Drill, keys("s"), "Go to a symbol or file:line", "", reads},
		{SwitchTask, Drill, keys("t"), "Show the board: open, start, rename or delete a task", "", reads},
		{StartTask, Drill, nil, "Start a task", "", writes},
		{RestoreTasks, Drill, nil, "Restore removed tasks", "", writes},
		{RunRed, Drill, nil, "Run red in place, before the fix", "", writes},
		{RunGreen, Drill, nil, "Run green in place", "", writes},
		{RunHygiene, Drill, nil, "Run hygiene", "", writes},
		{SuggestTests, Drill, nil, "Suggest tests for the change", "", reads},
		{AddEdge, Drill, nil, "Add an edge case", "", writes},
		{CheckEdges, Drill, nil, "Check an edge case again", "", writes},
		{Commit, Drill, keys("c"), "Commit the change or some of its files, or amend", "", writes},
		{SearchCode, Drill, keys("S"), "Search the repository's text", "", reads},
		{Index, Drill, nil, "Warm the code graph's cache", "", writes},
		{Verify, Drill, nil, "Verify every log and the ledger's chain", "", reads},
		{Report, Drill, nil, "Write report.md", "", writes},

		{Advance, Ladder, keys("enter"), "Do what the selected gate needs", "next step", reads},
		{Waive, Ladder, keys("w"), "Waive the selected gate's doubt", "waive", writes},

		{OpenDiff, Files, keys("enter"), "Show the file's diff", "diff", reads},
		{SwitchSide, Files, keys("space"), "Count the file as a test, or as the fix", "test|fix", writes},

		{GoToDefinition, Source, keys("enter"), "Go to the definition of a name on the line; in a history, to the file as it was", "definition", reads},
		{BugIsHere, Source, keys("m"), "The bug is on this line: record it as localize", "bug is here", writes},
		{LineHistory, Source, keys("H"), "Show the commits that changed the line, with their diffs", "history", reads},
		{BlastLine, Source, keys("b"), "Show the blast radius of the function around the line", "blast", reads},

		{RecordFrames, Frames, keys("enter"), "Record the frames as localize", "record", writes},
		{BlastFrame, Frames, keys("b"), "Show the blast radius of the frame's function", "blast", reads},
		{Unfold, Frames, keys("space"), "Fold or unfold a thread or external frames", "unfold", reads},
		{OpenSignal, Frames, keys("o"), "Open a failure from a file, the tmux buffer or the clipboard", "open", reads},

		{Expand, Blast, keys("enter", "space"), "Expand or fold the row", "expand", reads},
		{Reroot, Blast, keys("b"), "Make the row the root", "re-root", reads},
		{RecordBlast, Blast, keys("r"), "Record this as blast", "record", writes},
		{RunReaching, Blast, keys("R"), "Run the tests that reach it, without recording", "run tests", writes},
		{BlastDiff, Blast, keys("d"), "Show the branch's changed files and their dependents", "diff", reads},
		{EdgeFromRow, Blast, keys("a"), "Add an edge case, starting from the checklist", "edge case", writes},

		{RunAgain, Run, keys("r"), "Run the selected test again without recording, or else the whole run", "rerun", writes},
		{RerunFailed, Run, keys("R"), "Run the failing tests again, without recording", "failed", writes},
		{Suspects, Run, keys("u"), "Rank the functions that may hold the test's fault", "suspects", writes},
		{Pin, Run, keys("space"), "Pin the test or the group as the proof, or unpin it", "pin", writes},
		{RawLog, Run, keys("L"), "Show the log at this test, or the tests again", "log", reads},
		{ToFrames, Run, keys("enter"), "Send the failure to Frames, or fold a group", "frames", reads},
		{Debug, Run, keys("D"), "Debug the test, stopped at the source's line", "debug", writes},
		{Bisect, Run, keys("B"), "Find the commit that brought the test's failure", "bisect", writes},
		{NextFailure, Run, keys("F"), "Go to the next failure", "", reads},
		{Follow, Run, keys("f"), "Follow new output, or hold the position", "", reads},
		{SideBySide, Run, keys("v"), "Show the logs of red and green side by side", "", reads},
		{EarlierRun, Run, keys("["), "Show the run before", "", reads},
		{LaterRun, Run, keys("]"), "Show the run after", "", reads},
		{ChooseRun, Run, keys("o"), "Choose among all runs", "runs", reads},
		{Wrap, Run, keys("w"), "Wrap the log's long lines", "", reads},

		{Verdict, Review, keys("enter"), "Record your verdict", "verdict", writes},
		{MarkBlocker, Review, keys("m"), "Mark a blocker at this line, or edit it", "blocker", writes},
		{Tick, Review, keys("space"), "Tick the checklist's item, or mark the blocker as resolved", "tick", writes},
		{Checklist, Review, keys("i"), "Go to the checklist, the blockers and the last verdict, or back", "checklist", reads},
		{PreviousFile, Review, keys("["), "Previous file", "", reads},
		{NextFile, Review, keys("]"), "Next file", "next file", reads},
		{DiffColumns, Review, keys("V"), "Show the diff side by side, or in one column", "columns", reads},
		{SinceReview, Review, keys("v"), "Show only what changed since the last failed review", "since", reads},
		{StartReviewer, Review, keys("r"), "Start the configured reviewer", "reviewer", writes},

		{RecordPR, PR, keys("enter"), "Record the PR body, after confirming", "record", writes},
		{Reword, PR, keys("i"), "Edit the title and the why", "title", writes},
		{RawBody, PR, keys("v"), "Show the Markdown raw or rendered", "raw", reads},
		{CreatePR, PR, keys("o"), "Open the pull request with gh", "open PR", writes},

		{OpenLog, Ledger, keys("enter"), "Open the record's log or artifact", "open", reads},
		{FoldRepeats, Ledger, keys("space"), "Unfold the row's records, or fold them", "unfold", reads},
		{Brief, Ledger, keys("v"), "Show the brief, or the record", "brief", reads},
		{AddNote, Ledger, keys("a"), "Add a note", "note", writes},
		{Todo, Ledger, keys("T"), "Add or tick off a todo", "todo", writes},
	}
}
