package syntax

// assignedFields collects the fields that a class has only because its methods assign them through this or self.
type assignedFields struct {
	defs  []Def
	index map[string]int
}

func newAssignedFields() *assignedFields { return &assignedFields{index: map[string]int{}} }

// assignField notes the assignment n. The first one to a name defines the field, and later ones widen its type.
func (w *walker) assignField(fields *assignedFields, class DefID, name, n node, value ExprID) {
	if i, ok := fields.index[name.Text()]; ok {
		fields.defs[i].Type = w.either(fields.defs[i].Type, value)
		return
	}
	fields.index[name.Text()] = len(fields.defs)
	fields.defs = append(fields.defs, Def{
		Name: name.Text(), Kind: Field, Parent: class, Type: value,
		Line: name.Line(), FirstLine: n.Line(), EndLine: n.EndLine(), Span: Span{n.Start(), n.End()},
	})
}
