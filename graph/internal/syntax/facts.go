// Package syntax reads one source file into facts: what it defines, imports,
// calls and uses. The facts depend on nothing but the file's language and
// bytes, so they can be cached by content.
//
// Names are not resolved here. Each reference carries a small expression that
// says how to find its target, with local variables already replaced by
// whatever they were declared as.
package syntax

import "strings"

// File holds the facts of one source file.
type File struct {
	Language Language
	Package  string // Go and Java
	Defs     []Def  // in source order; a parent precedes its children
	Imports  []Import
	Refs     []Ref
	Exprs    []Expr
}

// Span is a range of bytes; End is exclusive.
type Span struct{ Start, End int }

// Contains reports whether offset lies in the span.
func (s Span) Contains(offset int) bool { return s.Start <= offset && offset < s.End }

// DefID indexes File.Defs.
type DefID int32

// TopLevel stands for the file itself where a DefID is expected.
const TopLevel DefID = -1

// Def is a definition.
type Def struct {
	Name   string // empty for an anonymous type
	Owner  string // the type of a member that is declared outside it
	Kind   Kind
	Test   bool // named or marked as a test case
	Parent DefID
	// Line holds the name. FirstLine and Span include decorators and attributes.
	Line, FirstLine, EndLine int
	Span                     Span
	// Type is a function's result, a value's type or what a type is defined as.
	Type  ExprID
	Bases []ExprID // supertypes, embedded types, implemented traits
	Arity int      // parameters plus one where overloads exist, else zero
}

// Import binds a name in a scope to something found elsewhere.
type Import struct {
	Name  string // Wildcard for all of the target's names
	Expr  ExprID
	Scope DefID
	Line  int
}

// Import names with a meaning of their own.
const (
	Wildcard      = "*"
	DefaultExport = "default"
)

// Ref is one mention of a name in code.
type Ref struct {
	Expr  ExprID // an OpName, OpMacro or OpSelect
	In    DefID
	Line  int
	Call  bool
	Arity int // as Def.Arity
}

// ExprID indexes File.Exprs.
type ExprID int32

// Every file starts with these expressions.
const (
	Unknown ExprID = iota // could be anything
	Foreign               // a literal or a built-in: nothing that a repository defines
	Nothing               // null, or not assigned yet
)

// Expr describes a value by where it comes from. A type stands for its values too.
type Expr struct {
	Op   Op
	Name string
	A, B ExprID
}

// Op is the form of an expression.
type Op uint8

// The forms of an expression.
const (
	OpUnknown Op = iota
	OpForeign
	OpNothing
	OpName    // Name, looked up from scope DefID(A)
	OpMacro   // the Rust macro Name
	OpDef     // the definition DefID(A)
	OpModule  // the module that an import spells Name, from scope DefID(A)
	OpSelect  // member Name of A
	OpSuper   // the supertypes of A
	OpCall    // the result of calling the function, or constructing the type, A
	OpInvoke  // the result of calling the value A
	OpFunc    // a function that returns A
	OpList    // a container of A
	OpMap     // a map from A to B
	OpElem    // an element of A
	OpKey     // a key of A
	OpTuple   // A, followed by the tuple B
	OpNth     // part int(B) of the tuple A
	OpEither  // A or B
	OpGeneric // the Rust type A, called Name, whose arguments it may dereference to
)

// Kind says what a definition is.
type Kind string

// The kinds of definition.
const (
	Function  Kind = "function"
	Method    Kind = "method"
	Property  Kind = "property" // a method that is read like a field
	Macro     Kind = "macro"
	Class     Kind = "class"
	Struct    Kind = "struct"
	Enum      Kind = "enum"
	Interface Kind = "interface"
	Trait     Kind = "trait"
	Type      Kind = "type"
	Alias     Kind = "alias"
	Module    Kind = "module"
	Impl      Kind = "impl"
	Constant  Kind = "constant"
	Variable  Kind = "variable"
	Field     Kind = "field"
	Variant   Kind = "variant"
	Test      Kind = "test"  // a call such as it("adds up", …)
	Suite     Kind = "suite" // a call such as describe("cart", …)
)

// IsFunction reports whether the kind is a named function or method.
func (k Kind) IsFunction() bool { return k == Function || k == Method || k == Property }

// IsType reports whether the kind names a type.
func (k Kind) IsType() bool {
	switch k {
	case Class, Struct, Enum, Interface, Trait, Type, Alias:
		return true
	}
	return false
}

// IsValue reports whether the kind names a piece of data.
func (k Kind) IsValue() bool { return k == Constant || k == Variable || k == Field || k == Variant }

// IsTestCall reports whether the kind is named by a title, not an identifier.
func (k Kind) IsTestCall() bool { return k == Test || k == Suite }

// Listed reports whether a person would call d a definition.
func (d *Def) Listed() bool { return d.Name != "" && d.Kind != Impl }

// Qualified is the name with those around it, such as Cart.Average. The titles
// of test calls are joined with " > ".
func (f *File) Qualified(id DefID) string {
	name := f.Defs[id].Name
	for d := &f.Defs[id]; ; {
		if d.Owner != "" {
			name = d.Owner + "." + name
		}
		if d.Parent == TopLevel {
			return name
		}
		d = &f.Defs[d.Parent]
		switch {
		case d.Kind.IsTestCall():
			name = d.Name + " > " + name
		case d.Name != "":
			name = d.Name + "." + name
		}
	}
}

// OwnerName is the name of the type that a member belongs to, if any.
func (f *File) OwnerName(id DefID) string {
	d := &f.Defs[id]
	if d.Owner != "" {
		return d.Owner[strings.LastIndexByte(d.Owner, '.')+1:]
	}
	if d.Parent != TopLevel {
		if parent := &f.Defs[d.Parent]; parent.Kind.IsType() || parent.Kind == Impl {
			return parent.Name
		}
	}
	return ""
}

// IsConstructor reports whether constructing its type runs the method.
func (f *File) IsConstructor(id DefID) bool {
	d := &f.Defs[id]
	if d.Kind != Method {
		return false
	}
	switch f.Language.Family() {
	case Python:
		return d.Name == "__init__" || d.Name == "__new__" || d.Name == "__post_init__"
	case JavaScript:
		return d.Name == "constructor"
	case Ruby:
		return d.Name == "initialize"
	case Java, C:
		return d.Name == f.OwnerName(id)
	}
	return false
}
