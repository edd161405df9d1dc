package mcp

// tools is every tool, in the order of a drill. None waives a doubt or states a verdict: an agent cannot vouch for itself.
func tools() []tool {
	return []tool{
		define("drill_start", writes, "Open or resume the task for one bug, and make it the active one.", (*call).start),
		define("drill_error", recordsLookup, "Turn a failure (panic, traceback, test or compiler output), passed as it is, into frames in this repository. Evidence for the localize gate.", (*call).trace),
		define("drill_suspects", runs, "Rank the functions that may hold a failing test's fault, by coverage. Use it when the failure has no frame outside the test; it needs no fix yet. Evidence for the localize gate.", (*call).suspects),
		define("drill_locate", recordsLookup, "Find where a symbol is defined, or the definition around a file and line. Evidence for the localize gate.", (*call).locate),
		define("drill_blast", recordsLookup, "List a symbol's callers and callees, and the code and tests that reach it. Evidence for the blast gate.", (*call).blast),
		define("drill_diff", recordsLookup, "List the files changed since the base, what depends on them, and cases worth checking. Evidence for the blast gate.", (*call).diff),
		define("drill_search", recordsLookup, "Search the repository's text. Hits are occurrences, not callers. It records only when given a kind.", (*call).search),
		define("drill_read", standsInForHost, "Read lines of a file in the repository.", (*call).readFile),
		define("drill_glob", standsInForHost, "List the repository's files that match a pattern.", (*call).glob),
		define("drill_record", writes, "State a finding: an edge case, a place, a dependency or a note. Test, hygiene and review records are refused; they come from drill_prove, drill_run and drill_review.", (*call).record),
		define("drill_suggest", reads, "Rank the tests to run for the current change, each with its command, and name suites that disagree with what is said of them.", (*call).suggest),
		define("drill_prove", runs, "Prove the fix in a scratch checkout: run the tests on the base plus the new tests (red), then with the fix (green). Write the test and the fix first; nothing needs committing.", (*call).prove),
		define("drill_bisect", runs, "Find the commit that brought a failing test's failure, by running today's test on older commits. No good commit is needed. The PR body says the answer.", (*call).bisect),
		define("drill_suite", runs, "Run the other tests that the change can affect, and compare each failure with the base. A broken or weakened test keeps green from holding.", (*call).suite),
		define("drill_run", runs, "Run a test or a linter in the working tree and record its log and exit code. A test needs an arm: base before the fix (red), fix after it (green).", (*call).run),
		define("drill_tests", reads, "List the tests of the latest run, or of another, each with its status, place and message.", (*call).tests),
		define("drill_review", runs, "Have the configured reviewer judge the committed fix, and record its verdict.", (*call).review),
		define("drill_pr", replaces, "Write the pull request's body from the evidence, lint it and record it. It pushes and opens nothing.", (*call).pr),
		define("drill_gate", reads, "The verdict: whether the fix is ready, and what each open or doubted gate needs.", (*call).gate),
		define("drill_status", reads, "The task's gates, latest records and running jobs.", (*call).status),
		define("drill_brief", reads, "Catch up on the task: its goal, gates, next step, todo list, passed runs and last words.", (*call).brief),
		define("drill_todo", writes, "Read or replace the task's todo list. Items are unique, and at most one is in progress.", (*call).todo),
		define("drill_report", writes, "Write report.md: the verdict and all the evidence.", (*call).report),
		define("drill_restore", writes, "Bring back the tasks that git clean or a removed worktree took. It removes nothing.", (*call).restore),
		define("drill_index", writes, "Warm the code graph's cache. No look-up needs this.", (*call).index),
		define("drill_cache", replaces, "Show, prune or clear derived data. None of it is evidence.", (*call).cache),
		define("drill_setup", replaces, "Install the drill skill and the auditor role for DSH, backing up what they replace.", (*call).setup),
		define("job_list", reads, "List the runs, proofs and reviews that are in progress or lately finished.", (*call).jobList),
		define("job_output", reads, "Read what a job has written since the last read, and its result once it has ended.", (*call).jobOutput),
		define("job_kill", replaces, "Stop a job. It then proves nothing, and earlier evidence stands.", (*call).jobKill),
	}
}
