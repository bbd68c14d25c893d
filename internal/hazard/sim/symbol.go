package sim

import (
	"go/ast"
	"go/types"
	"strings"
	"unicode/utf8"
)

// An Origin says where the text behind a symbol comes from.
type Origin uint8

// The origins.
const (
	Other   Origin = iota
	Param          // a parameter of the function that is walked, or an element of one
	Input          // a request, the command line, the environment or a file's content
	Setting        // a field of a parameter to which its own package never assigns
	Listed         // a name or path from a directory listing or a walk
	Made           // a temporary file or directory
	Root           // a directory that other programs share
	Leaf           // the last element of Path
	Rel            // Path, relative to Base
)

// A Symbol stands for a value that is not known. In text it is one rune of a
// private-use plane.
type Symbol struct {
	Origin Origin `json:",omitempty"`
	Label  string `json:",omitempty"` // for a reader
	Index  int    `json:",omitempty"` // of a Param, as in flow.Params

	Path, Base string `json:",omitempty"`

	Node ast.Node   `json:"-"` // the call or literal that gave it, if any
	Type types.Type `json:"-"`
}

const firstSymbol = 0xF0000

// A symbolKey makes a symbol the same in every walk of a Session.
type symbolKey struct {
	owner  string // the symbol that it is a part of, or the calls that lead here
	node   ast.Node
	object types.Object
	index  int
}

func isSymbol(r rune) bool { return r >= firstSymbol }

// HasSymbol reports whether some of the text is not known.
func HasSymbol(s string) bool { return strings.ContainsFunc(s, isSymbol) }

// Symbol describes text that is exactly one symbol. Other text has the zero
// description.
func (s *Session) Symbol(text string) (Symbol, bool) {
	r, size := utf8.DecodeRuneInString(text)
	if i := int(r - firstSymbol); size == len(text) && i >= 0 && i < len(s.symbols) {
		return s.symbols[i], true
	}
	return Symbol{}, false
}

// OriginOf returns the origin of text that is exactly one symbol.
func (s *Session) OriginOf(text string) Origin {
	symbol, _ := s.Symbol(text)
	return symbol.Origin
}

// Holds reports whether the text has a symbol of the origin.
func (s *Session) Holds(text string, origin Origin) bool {
	return strings.ContainsFunc(text, func(r rune) bool { return isSymbol(r) && s.OriginOf(string(r)) == origin })
}

func (s *Session) intern(key symbolKey, symbol Symbol) string {
	name, ok := s.names[key]
	if !ok {
		name = string(rune(firstSymbol + len(s.symbols)))
		s.symbols = append(s.symbols, symbol)
		s.names[key] = name
	}
	return name
}

// unknown returns the symbol's value, or what the scenario puts in its place.
func (w *walk) unknown(key symbolKey, symbol Symbol) Value {
	name := w.intern(key, symbol)
	switch {
	case name == w.Symbolic:
		return text(w.Is).assumed()
	case symbol.Origin == Root:
		return Value{Kind: Text, Text: name, Assumed: w.Roots}
	}
	return Value{Text: name}
}

// fresh returns a value that equals no other.
func (w *walk) fresh() Value {
	w.serial++
	return w.unknown(symbolKey{index: w.serial}, Symbol{})
}

func (w *walk) root(label string) Value {
	return w.unknown(symbolKey{owner: label}, Symbol{Origin: Root, Label: label})
}
