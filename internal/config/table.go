package config

// Settings describes every key, for the manual.
func Settings() []Setting { return new(Config).settings() }

// settings is the table of every key, with its default, bound to c. A new setting is a field and a row.
func (c *Config) settings() []Setting {
	return []Setting{
		text(&c.TestCommand, "test.command", "", "The command that runs the tests. Guessed when empty."),
		list(&c.TestPaths, "test.paths", "Globs of further files that count as tests, such as `checks/**`."),
		text(&c.SuiteCommand, "suite.command", "", "The command that runs the other tests. When empty, those that the change can affect are guessed."),
		duration(&c.SuiteBudget, "suite.budget", "2m", "How long `prove` goes on with the suite, such as `90s` or `10m`; 0 is no limit."),
		flag(&c.SuiteRequired, "suite.required", false, "Green holds only once the whole suite has run on the same code."),
		text(&c.DebugCommand, "debug.command", "", "Starts a debugger on the selected test, with `{file}`, `{line}`, `{test}` and `{command}` filled in. When empty, Go gets Delve and Python pdb."),
		text(&c.HygieneCommand, "hygiene.command", "", "The linter. Guessed when empty."),
		list(&c.ScratchFiles, "scratch.files", "Ignored files and folders to copy into the scratch checkout, such as `.env`."),
		text(&c.ScratchSetup, "scratch.setup", "", "A command that prepares the scratch checkout before a run."),
		wholeNumber(&c.RunTimeoutMs, "run_timeout_ms", 900000, "The time limit of a run; 0 is none."),
		folderName(&c.StateRoot, "state_root", ".drill", "The state directory, relative to the repository's top."),

		text(&c.ReviewCommand, "review.command", "", "The program that reviews: it gets the prompt on stdin and prints a verdict."),
		text(&c.Model, "model", "", "The model that the reviewer is asked to use, unless its role names one."),
		text(&c.DefaultRole, "default_role", "drill-auditor", "The role that reviews."),
		wholeNumber(&c.MaxReviewToolCalls, "max_review_tool_calls", 40, "The reviewer's tool budget where its role sets none; 0 is unlimited."),
		flag(&c.PRLint, "pr_lint", true, "Lint the PR body before recording it."),

		wholeNumber(&c.ErrorMaxResolve, "error_max_resolve", 12, "How many frames of a failure go into its `localize` record."),
		wholeNumber(&c.C2GDepth, "c2g_depth", 3, "How far `blast` follows callers."),
		wholeNumber(&c.RippleDepth, "ripple_depth", 2, "How far `diff` follows dependents."),
		flag(&c.C2GEnabled, "c2g_enabled", true, "Use a code2graph cache when one covers the repository."),
		filePath(&c.C2GCacheDir, "c2g_cache_dir", "", "code2graph's `projects` folder. Its own default when empty."),
		flag(&c.EmbedEnabled, "embed_enabled", true, "Use the merged code2graph store when it exists."),
		filePath(&c.EmbedStore, "embed_store", "~/Embed/c2g/graph_index.sqlite", "The merged store."),
		text(&c.EmbedRepoMap, "embed_repo_map", "", "The store's shards as `shard=folder` pairs, separated by commas."),
		choice(&c.SearchEngine, "search_engine", "The engine of `search`.", "auto", "rg", "tgrep", "builtin"),
		wholeNumber(&c.SearchMaxHits, "search_max_hits", 200, "How many hits `search` returns."),
		flag(&c.AutoIndex, "auto_index", false, "Build a missing tgrep index on the first search."),
		personal(filePath(&c.RgBin, "rg_bin", "rg", "The ripgrep program.")),
		personal(filePath(&c.TgrepBin, "tgrep_bin", "tgrep", "The tgrep program.")),
		personal(filePath(&c.TgrepIndexDir, "tgrep_index_dir", "", "Where tgrep's indexes live; `tgrep` in the cache when empty.")),
		personal(filePath(&c.CacheDir, "cache_dir", "", "Where derived data lives; `$XDG_CACHE_HOME/drill-tui` when empty.")),
		wholeNumber(&c.CacheTTLDays, "cache_ttl_days", 7, "Days after which unused derived data is removed; 0 keeps it."),

		flag(&c.Reminder, "reminder", true, "Remind an agent of open gates when its turn stops."),
		flag(&c.SuggestEnabled, "suggest.enabled", false, "Let the hook suggest tests to an agent."),
		fraction(&c.SuggestThreshold, "suggest.threshold", 0.75, "The confidence below which the hook stays silent."),
		wholeNumber(&c.SuggestCooldownCalls, "suggest.cooldown_calls", 6, "Tool calls between two notes on one intent."),
		wholeNumber(&c.SuggestMaxNotesPerTurn, "suggest.max_notes_per_turn", 3, "Notes between two messages of the user."),

		text(&c.Theme, "theme", "terminal", "A built-in theme, or the name or path of a theme file."),
		flag(&c.ASCII, "ascii", false, "Draw with ASCII only."),
		flag(&c.Mouse, "mouse", false, "Take clicks and the wheel, at the cost of the terminal's own selection."),
		text(&c.Editor, "editor", "", "The editor, or a template with `{file}` and `{line}`. `$VISUAL` or `$EDITOR` when empty."),
	}
}
