package audit

import (
	"cmp"

	"github.com/drill-tui/drill-tui/ledger"
	"github.com/drill-tui/drill-tui/model/internal/advice"
	"github.com/drill-tui/drill-tui/model/internal/gate"
)

// raise returns one doubt, with the alternative steps that clear it.
func raise(code gate.Code, remedy gate.Remedy, message string, steps ...advice.Next) []gate.Doubt {
	next := &advice.Advice{Steps: steps}
	return []gate.Doubt{{Code: code, Remedy: remedy, Message: message, Next: next, Fix: next.String()}}
}

// against ties doubts to the other record that they are about.
func against(other *ledger.Record, doubts []gate.Doubt) []gate.Doubt {
	for i := range doubts {
		doubts[i].Against = other.LogName()
	}
	return doubts
}

// withRemark adds something that only the user can do to a doubt.
func withRemark(doubts []gate.Doubt, remark string) []gate.Doubt {
	doubt := &doubts[0]
	doubt.Next.Remark = remark
	doubt.Fix = doubt.Next.String()
	doubt.Advice = remark
	return doubts
}

// redoing has the step that makes each gate's record again.
var redoing = map[gate.ID]advice.Next{
	gate.Red:     advice.Do(advice.Prove, "run it again"),
	gate.Green:   advice.Do(advice.RunGreen, "run it again"),
	gate.Hygiene: advice.Do(advice.RunHygiene, "run it again"),
	gate.Review:  advice.Do(advice.RunReviewer, "review the change again"),
	gate.PR:      advice.Do(advice.WritePR, "record the body again"),
}

// redo raises a doubt that making the record again clears.
func redo(id gate.ID, code gate.Code, message string) []gate.Doubt {
	return raise(code, gate.Redo, message, again(id, ""))
}

// again is the step that makes a gate's record again, in other words if why is set.
func again(id gate.ID, why string) advice.Next {
	step := redoing[id]
	step.Why = cmp.Or(why, step.Why, "record it again")
	return step
}

// waivable raises a doubt that the steps clear, and that a person may accept instead.
func waivable(id gate.ID, code gate.Code, remedy gate.Remedy, message string, steps ...advice.Next) []gate.Doubt {
	waive := advice.Do(advice.Waive, "accept the doubt", string(id), string(code))
	return raise(code, remedy, message, append(steps, waive)...)
}

var proveAgain = advice.Do(advice.Prove, "run both arms")
