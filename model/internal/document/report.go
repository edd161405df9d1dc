package document

import (
	"strings"

	"github.com/drill-tui/drill-tui/ledger"
)

// Report renders the whole ledger, for someone who audits the drill.
func (d *Drill) Report() string {
	var runs, others [][]string
	for i := range d.Records {
		record := &d.Records[i]
		when, log := d.text(record.TS, 30), d.code(record.LogName())
		if record.Kind == ledger.KindTest {
			runs = append(runs, []string{when, d.text(string(record.Arm), 10), d.result(record), d.commit(record.Head), d.code(record.Cmd), log, d.hash(record)})
		} else {
			others = append(others, []string{when, d.text(string(record.Kind), 20), d.entry(record), d.commit(record.Head), log})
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
		joinSet(" · ", labelled("base", d.code(d.Base)), labelled("issue", d.issue()), labelled("goal:", d.text(d.Goal, 300))),
		d.verdict(),
		d.caveats(),
		introduced("## Gates", d.gateTable(d.Gates)),
		introduced("## Test evidence", table([]string{"when", "arm", "result", "commit", "command", "log", "sha256"}, runs)),
		introduced("## Other evidence", table([]string{"when", "kind", "detail", "commit", "log"}, others)),
		introduced("## Review", d.review()),
		introduced("## Next", d.text(d.Next, 500)),
	) + "\n"
}

func (d *Drill) verdict() string {
	if d.Ready {
		return "**Verdict: READY**"
	}
	var missing []string
	for _, gate := range d.Gates {
		if gate.Required && !gate.Counts {
			missing = append(missing, gate.ID)
		}
	}
	return "**Verdict: INCOMPLETE (" + strings.Join(missing, ", ") + ")**"
}

func (d *Drill) entry(record *ledger.Record) string {
	if record.Kind == ledger.KindHygiene {
		return joinSet(": ", d.code(record.Cmd), d.result(record))
	}
	return joinSet(": ", d.text(string(record.Verdict), 10), d.text(detail(record), 160))
}
