// Package sim walks a function under an assumption, such as "this name is
// empty" or "this call fails", and tells which expressions are still reached and
// with which values. Text that is not known is carried as symbols, so a path
// keeps its shape through variables, fields and helpers.
//
// It looks for a witness, not for a proof: a loop is walked once, and a walk
// that grows too large sees nothing.
package sim

import (
	"go/constant"
	"go/types"
	"strings"

	"github.com/destructlint/destructlint/internal/flow"
)

// A Kind says how much is known of a Value.
type Kind uint8

// The kinds of value.
const (
	Unknown Kind = iota // Text is its symbol
	Text                // Text may hold symbols
	Bool
	Number
	Zero    // nil, an empty collection or a zero struct
	Failure // an error that is not nil; Text is its symbol
	List    // Text holds the strings, each closed by listEnd
	Pattern // Text is the source of a regexp
	Closure // Text is the symbol of a function literal
)

const listEnd = "\x00"

// A Value is what an expression holds on one path. A pointer is the same as what
// it points to.
type Value struct {
	Kind Kind   `json:",omitempty"`
	Text string `json:",omitempty"`
	Int  int64  `json:",omitempty"`

	Assumed  bool   `json:",omitempty"` // it follows from the assumption
	Followed bool   `json:",omitempty"` // it is where a listed link leads
	Blank    string `json:",omitempty"` // why the text, or the base of the path, is empty
	Notes    Notes  `json:",omitempty"` // what was learnt in computing it
}

// A tuple is the results of a call on one path.
type tuple []Value

func text(s string) Value  { return Value{Kind: Text, Text: s} }
func number(n int64) Value { return Value{Kind: Number, Int: n} }

func truth(b bool) Value {
	if b {
		return Value{Kind: Bool, Int: 1}
	}
	return Value{Kind: Bool}
}

func list(elements []string) Value {
	if len(elements) == 0 {
		return Value{Kind: Zero}
	}
	return Value{Kind: List, Text: strings.Join(elements, listEnd) + listEnd}
}

// Elements returns the strings of a List, and otherwise v itself.
func (v Value) Elements() []Value {
	if v.Kind != List {
		return []Value{v}
	}
	var all []Value
	for s := range strings.SplitSeq(strings.TrimSuffix(v.Text, listEnd), listEnd) {
		all = append(all, text(s).from(v))
	}
	return all
}

// opaque reports whether v depends on the assumption in a way that is not known.
func (v Value) opaque() bool { return v.Kind == Unknown && v.Assumed }

// literal reports whether v is text without symbols.
func (v Value) literal() bool { return v.Kind == Text && !HasSymbol(v.Text) }

// from returns v as computed from the operands.
func (v Value) from(operands ...Value) Value {
	for _, o := range operands {
		v.Assumed = v.Assumed || o.Assumed
		v.Followed = v.Followed || o.Followed
		v.Notes = v.Notes.plus(o.Notes)
	}
	return v
}

func (v Value) noting(n Note) Value {
	v.Notes = v.Notes.plus(n.encode())
	return v
}

func (v Value) assumed() Value {
	v.Assumed = true
	return v
}

func blank(why string) Value { return Value{Kind: Text, Assumed: true, Blank: why} }

func zeroOf(t types.Type) Value {
	switch {
	case flow.IsString(t):
		return text("")
	case flow.IsBool(t):
		return truth(false)
	case flow.IsInteger(t):
		return number(0)
	}
	return Value{Kind: Zero}
}

func fromConstant(c constant.Value) (Value, bool) {
	switch c.Kind() {
	case constant.String:
		return text(constant.StringVal(c)), true
	case constant.Bool:
		return truth(constant.BoolVal(c)), true
	}
	n, exact := constant.Int64Val(constant.ToInt(c))
	return number(n), exact
}
