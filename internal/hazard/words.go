package hazard

import (
	"go/ast"
	"slices"
	"strings"
	"unicode"

	"github.com/destructlint/destructlint/internal/hazard/sim"
)

// words splits names and prose into lower-case words: "tmpDir.old" has three.
func words(s string) (all []string) {
	var word []rune
	previous := ' '
	for _, r := range s + " " {
		if len(word) > 0 && (!unicode.IsLetter(r) || unicode.IsUpper(r) && unicode.IsLower(previous)) {
			all, word = append(all, string(word)), nil
		}
		if unicode.IsLetter(r) {
			word = append(word, unicode.ToLower(r))
		}
		previous = r
	}
	return all
}

// says reports whether s has one of the words, which are separated by spaces.
func says(s, anyOf string) bool {
	wanted := strings.Fields(anyOf)
	return slices.ContainsFunc(words(s), func(word string) bool { return slices.Contains(wanted, word) })
}

// spelling returns the name of an identifier, or the value of a string constant.
func (fn *function) spelling(n ast.Node) string {
	if e, ok := n.(ast.Expr); ok {
		if s, ok := fn.b.String(e); ok {
			return s
		}
	}
	if id, ok := n.(*ast.Ident); ok {
		return id.Name
	}
	return ""
}

// spells reports whether a name or string within n has one of the words.
func (fn *function) spells(n ast.Node, anyOf string) bool {
	for n := range ast.Preorder(n) {
		if says(fn.spelling(n), anyOf) {
			return true
		}
	}
	return false
}

// disposable reports whether the target is temporary, or is named as something
// that can be made again or is already a spare copy.
func (s *site) disposable(target ast.Expr) bool {
	const spare = "tmp temp temporary cache caches scratch stage staging staged partial old bak backup prev previous trash vendor generated"
	if s.spells(lastName(target), spare) {
		return true
	}
	return slices.ContainsFunc(pathsOf(s.shaped(), target), func(p string) bool {
		_, last := sim.Split(p)
		first, _, _ := strings.Cut(p, "/")
		base, _ := s.session.Symbol(first)
		return says(last, spare) || s.session.Holds(p, sim.Made) || base.Label == sim.Temp
	})
}

// lastName returns the part of e that names the path itself, and not its base.
func lastName(e ast.Expr) ast.Node {
	switch e := e.(type) {
	case *ast.SelectorExpr:
		return e.Sel
	case *ast.BinaryExpr:
		return lastName(e.Y)
	case *ast.CallExpr:
		if name, ok := lastName(e.Fun).(*ast.Ident); ok && name.Name == "Join" && len(e.Args) > 0 {
			return lastName(e.Args[len(e.Args)-1])
		}
		return lastName(e.Fun)
	}
	return e
}
