// Package shape is the value domain of the provenance analysis: what is known
// about a string, above all a path, as literal text with typed holes.
//
//	filepath.Join(home, ".app", s.ID)  // <home>/.app/<Session.ID>
//
// Values are never changed in place. They hold no IR, and travel between packages
// as JSON.
package shape

import (
	"cmp"
	"go/types"
	"slices"
	"strings"
)

// A Shape lists the alternatives of a value, sorted and without duplicates. The
// empty Shape is that of code which never gives a value.
type Shape []Path

// The bounds of a Shape. What lies beyond one becomes an Unknown part whose digest
// still covers it.
const (
	MaxPaths = 8
	maxParts = 24
	maxText  = 4096
	maxSteps = 12
)

// A Path is one alternative: its parts, written one after the other. Without any
// it is the empty string.
type Path struct {
	Parts []Part `json:",omitempty"`

	// Edits are the calls that change the text in a way that Parts does not show,
	// such as Abs or TrimSuffix.
	Edits Meaning `json:",omitzero"`

	// Choice covers the tests, orders and limits that pick this alternative, or
	// these elements of a collection.
	Choice Meaning `json:",omitzero"`

	// Steps lead from the origin to here. They explain, and nothing rests on them.
	Steps []Step `json:",omitempty"`
}

// A Kind says where a Part comes from.
type Kind uint8

// The kinds of Part.
const (
	Unknown   Kind = iota
	Literal        // constant text
	Shared         // a directory that others use too: home, temp, cache, config, working
	Input          // a flag, an argument, the environment, a request or a file's content
	Listed         // a name that was found in a directory
	Generated      // a number, a digest or a random name
	Param          // a parameter, or a field or element of one
	Variable       // a package variable, or a field of a value that is no parameter
)

// A Part is literal text, or a hole.
type Part struct {
	Kind  Kind   `json:",omitempty"`
	Text  string `json:",omitempty"` // of a Literal; of a hole, its name for people
	Flags Flags  `json:",omitempty"`

	// Meaning identifies a hole. That of a Param reads exactly its slot.
	Meaning `json:",omitzero"`

	// Source is the field or package variable that the hole was read from.
	Source *Source `json:",omitempty"`

	// Method is the method of an interface whose result the hole is. Facts do not carry it.
	Method *types.Func `json:"-"`

	// These speak of the path from its start to the end of this part.
	Made *Creation `json:",omitempty"`
	Ends []Base    `json:",omitempty"`

	// Places are those of the alternatives that an overflow stands for, if it starts the path.
	Places []Place `json:",omitempty"`
}

// Flags are what else is known about a Part.
type Flags uint16

// The flags.
const (
	MayBeEmpty Flags = 1 << iota // the whole path is "" if a call has failed or a variable is unset
	Normalized                   // it went through Clean or Abs, which turn "" into the working directory
	Rewritten                    // it went through a function that can give any text
	Resolved                     // its links have been resolved
	Absolute                     // it went through Abs
	StaysBelow                   // a test has shown that it cannot climb out of what it is joined to
	Unique                       // it differs from run to run, as a random name or a process ID does
	FromUser                     // an Input that is given on the command line
	Repeated                     // it is each element of a collection in turn
	Overridden                   // a file that only some builds have may store something else in its place
)

// Has reports whether any of the given flags is set.
func (f Flags) Has(flags Flags) bool { return f&flags != 0 }

// A Source is a field or a package variable.
type Source struct {
	Name     string // as the policy spells it, or "" if it cannot
	Exported bool   `json:",omitempty"`

	// Stored is what its own package puts there, once that has been looked up. It
	// has no Param, and no Stored of its own.
	Stored Shape `json:",omitempty"`

	// Var and Within say what to look up. Facts do not carry them.
	Var    *types.Var `json:"-"`
	Within Access     `json:"-"`
}

// A Creation is the call by which this run made a file or a directory.
type Creation struct {
	By string // for people: "os.MkdirTemp"
	At Step

	// Replaced says that something may have been there before, and was emptied.
	// That holds only next to the call, and not for a path that is kept in a field.
	Replaced bool `json:",omitempty"`

	Relative bool `json:",omitempty"` // the path may depend on the working directory
	Filled   bool `json:",omitempty"` // data from elsewhere was moved or linked into it

	// Holders are the fields and package variables that have kept the path.
	Holders []string `json:",omitempty"`
}

// A Base is a function's result, a field or a package variable that gives a directory.
type Base struct {
	Name   string // as the policy spells it
	Digest Digest // of what it gives
}

// A Step is a place in the source, with what happens there.
type Step struct {
	File         string `json:",omitempty"`
	Line, Column int
	Note         string `json:",omitempty"`
}

// Words for people that a caller's arguments can improve on.
const (
	ParameterNote   = "is the parameter " // starts the Note of a Step, which goes once the parameter is filled
	UnnamedVariable = "$variable"         // the Text of an environment variable whose name is not known
)

// Text returns the Shape of a constant.
func Text(text string) Shape {
	if text == "" {
		return Shape{{}}
	}
	return Shape{Path{}.append(Part{Kind: Literal, Text: text})}
}

// Of returns the Shape of one hole.
func Of(hole Part) Shape { return Shape{{Parts: []Part{hole}}} }

// Doubt returns an Unknown hole with the reason, as in "comes from a parameter".
func Doubt(why string) Shape { return Of(Part{Text: why}) }

// IsEmpty reports whether p is the empty string.
func (p Path) IsEmpty() bool { return len(p.Parts) == 0 }

// Constant returns the text of p if it has no hole.
func (p Path) Constant() (string, bool) {
	var text strings.Builder
	for _, part := range p.Parts {
		if part.Kind != Literal || part.Flags.Has(Rewritten) {
			return "", false
		}
		text.WriteString(part.Text)
	}
	return text.String(), true
}

// Hole returns the only part of p, if that is a hole.
func (p Path) Hole() (Part, bool) {
	if len(p.Parts) != 1 || p.Parts[0].Kind == Literal {
		return Part{}, false
	}
	return p.Parts[0], true
}

// Slot returns the slot of a Param.
func (p Part) Slot() Slot { return p.Reads[0] }

// Union returns the alternatives of all the shapes.
func Union(shapes ...Shape) Shape {
	if len(shapes) == 1 {
		return shapes[0]
	}
	return normal(slices.Concat(shapes...))
}

// normal sorts paths in place, and folds those that differ only in how they were chosen.
func normal(paths []Path) Shape {
	if len(paths) == 0 {
		return nil
	}
	slices.SortStableFunc(paths, comparePaths)
	s := Shape(paths[:0])
	for len(paths) > 0 {
		p, n := paths[0], 1
		for n < len(paths) && comparePaths(p, paths[n]) == 0 {
			n++
		}
		if n > 1 {
			choices := make([]Meaning, n)
			for i := range choices {
				choices[i] = paths[i].Choice
			}
			p.Choice = Either(choices...)
		}
		s, paths = append(s, p), paths[n:]
	}
	if len(s) > MaxPaths {
		s = append(s[:MaxPaths-1:MaxPaths-1], s[MaxPaths-1:].overflow())
		slices.SortStableFunc(s, comparePaths)
	}
	return s
}

// opaque returns one Unknown hole that stands for all of s.
func (s Shape) opaque(why string) Path {
	text, choice := s.meanings()
	return Path{Parts: []Part{{Text: why, Meaning: text}}, Choice: choice}
}

// Widen adds that the value may be anything else too.
func (s Shape) Widen() Shape { return Union(s, Doubt("is built by a loop or by recursion")) }

// Equal reports whether s and other say the same, whatever their steps and choices.
func (s Shape) Equal(other Shape) bool {
	return slices.EqualFunc(s, other, func(a, b Path) bool { return comparePaths(a, b) == 0 })
}

// comparePaths puts first what a renamed identifier does not change.
func comparePaths(a, b Path) int {
	if c := slices.CompareFunc(a.Parts, b.Parts, compareText); c != 0 {
		return c
	}
	if c := slices.CompareFunc(a.Parts, b.Parts, compareHoles); c != 0 {
		return c
	}
	return a.Edits.Digest.compare(b.Edits.Digest)
}

// compareText sorts Unknown last, so that it is what an overflow swallows.
func compareText(a, b Part) int {
	if a.Kind == Literal && b.Kind == Literal {
		return cmp.Compare(a.Text, b.Text)
	}
	return cmp.Compare(a.Kind-1, b.Kind-1)
}

func compareHoles(a, b Part) int {
	return cmp.Or(
		slices.CompareFunc(a.Reads, b.Reads, Slot.Compare), a.Digest.compare(b.Digest), cmp.Compare(a.Flags, b.Flags),
		cmp.Compare(a.Text, b.Text), a.Made.compare(b.Made), slices.CompareFunc(a.stored(), b.stored(), comparePaths),
		slices.CompareFunc(a.Ends, b.Ends, func(x, y Base) int { return cmp.Compare(x.Name, y.Name) }),
		slices.CompareFunc(a.Places, b.Places, comparePlaces),
	)
}

func (p Part) stored() Shape {
	if p.Source == nil {
		return nil
	}
	return p.Source.Stored
}

func (c *Creation) compare(other *Creation) int {
	if c == nil || other == nil {
		return CompareBool(c != nil, other != nil)
	}
	return cmp.Or(
		cmp.Compare(c.At.File, other.At.File), c.At.Line-other.At.Line, c.At.Column-other.At.Column,
		CompareBool(c.Relative, other.Relative), CompareBool(c.Filled, other.Filled), slices.Compare(c.Holders, other.Holders),
	)
}

// CompareBool orders false before true.
func CompareBool(a, b bool) int {
	switch {
	case a == b:
		return 0
	case b:
		return -1
	}
	return 1
}
