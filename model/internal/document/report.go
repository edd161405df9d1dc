package document

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/drill-tui/drill-tui/internal/phrase"
	"github.com/drill-tui/drill-tui/ledger"
	"github.com/drill-tui/drill-tui/model/internal/gate"
)

// Report renders the whole ledger, for someone who audits the drill.
func (d *Drill) Report() string {
	var runs, others [][]string
	for i := range d.Records {
		record := &d.Records[i]
		when, log := d.text(record.TS, 30), d.code(record.LogName())
		if record.Kind == ledger.KindTest {
			runs = append(runs, []string{when, d.text(string(record.Arm), 10), d.result(record), d.codeOf(record), d.code(record.Cmd), log, d.hash(record)})
		} else {
			others = append(others, []string{when, d.text(string(record.Kind), 20), d.entry(record), d.codeOf(record), log})
		}
	}
	labelled := func(label, value string) string {
		if value == "" {
			return ""
		}
		return label + " " + value
	}
	return blocks(
		"# Drill report — "+d.text(d.Task, 64),
		phrase.Join(" · ", labelled("base", d.code(d.Base)), labelled("issue", d.issue()), labelled("goal:", d.text(d.Goal, 300))),
		phrase.Join(" · ", "**Verdict: "+d.Conclusion()+"**", d.text(gate.SuiteSummary(d.Verdict), longestSentence)),
		d.reportCaveats(),
		introduced("## Gates", d.gateTable()),
		introduced("## Proof", blocks(d.failure(), d.findings())),
		introduced("## Test evidence", table([]string{"when", "arm", "result", "commit", "command", "log", "sha256"}, runs)),
		introduced("## Other evidence", table([]string{"when", "kind", "detail", "commit", "log"}, others)),
		introduced("## Review", d.review(d.Blockers)),
		introduced("## Next", d.text(d.Next, 500)),
	) + "\n"
}

// reportCaveats has each required gate that does not count, each waiver and each warning, in drill-tui's own words.
func (d *Drill) reportCaveats() string {
	var lines []string
	for _, g := range d.Gates {
		if g.Required && !g.OK {
			problems := cmp.Or(strings.Join(each(openDoubts(g), func(doubt gate.Doubt) string { return doubt.Message }), " "), g.Detail)
			lines = append(lines, phrase.Join(" ", fmt.Sprintf("**The %s gate is %s.**", g.ID, g.State), d.text(problems, longestSentence)))
		}
	}
	for _, record := range d.Records {
		if record.Waiver != nil {
			lines = append(lines, d.waiverNote(record))
		}
	}
	for _, warning := range d.warnings() {
		lines = append(lines, d.text(warning.Text, longestSentence))
	}
	return quoted(lines...)
}

// Conclusion is the verdict in dsh-drill's words: "READY", or "INCOMPLETE (red, green)".
func (d *Drill) Conclusion() string {
	if d.Ready {
		return "READY"
	}
	return "INCOMPLETE (" + strings.Join(each(d.Missing, func(id gate.ID) string { return string(id) }), ", ") + ")"
}

func (d *Drill) entry(record *ledger.Record) string {
	if record.Kind == ledger.KindHygiene {
		return phrase.Join(": ", d.code(record.Cmd), d.result(record))
	}
	return phrase.Join(": ", d.text(string(record.Verdict), 10), d.text(detail(record), 160))
}

func (d *Drill) gateTable() string {
	var rows [][]string
	for _, g := range d.Gates {
		record := cmp.Or(g.Record, &ledger.Record{})
		rows = append(rows, []string{d.marked(g), string(g.State), d.text(g.Detail, 300), d.code(record.LogName()), d.hash(record)})
	}
	return table([]string{"gate", "state", "evidence", "log", "sha256"}, rows)
}

func (d *Drill) hash(record *ledger.Record) string {
	digits := strings.TrimPrefix(record.SHA256, "sha256:")
	return d.code(digits[:min(len(digits), 12)])
}

func detail(record *ledger.Record) string {
	return cmp.Or(record.Text, record.Note, record.BodyPath, strings.Join(record.Files, ", "), strings.Join(record.Symbols, ", "), record.Cmd)
}
