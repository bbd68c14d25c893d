package hazard

import (
	"go/ast"
	"go/types"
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
		if says(fn.spelling(n), anyOf) && !(fn.byStructure && fn.isOwnName(n)) {
			return true
		}
	}
	return false
}

// isOwnName reports whether n is an identifier that the program has chosen.
func (fn *function) isOwnName(n ast.Node) bool {
	id, ok := n.(*ast.Ident)
	return ok && fn.isOwn(fn.b.Info.ObjectOf(id))
}

// isOwn reports whether obj is declared in the repository of the function.
func (fn *function) isOwn(obj types.Object) bool {
	if obj == nil || obj.Pkg() == nil {
		return false
	}
	own, other := strings.Split(fn.b.Package.Types.Path(), "/"), strings.Split(obj.Pkg().Path(), "/")
	n := 1 // github.com/owner/name, example.com/name, name
	if strings.HasPrefix(own[0], "git") || own[0] == "codeberg.org" || own[0] == "bitbucket.org" {
		n = 3
	} else if strings.Contains(own[0], ".") {
		n = 2
	}
	return slices.Equal(own[:min(n, len(own))], other[:min(n, len(other))])
}

// callsOwn reports whether, under version 2, the callee is one whose name says nothing.
func (fn *function) callsOwn(call *ast.CallExpr) bool {
	return fn.byStructure && fn.isOwn(fn.b.Callee(call))
}

// spareWords name what can be made again, or is already a spare copy.
const spareWords = "tmp temp temporary cache caches scratch stage staging staged partial old bak backup prev previous trash vendor generated"

// disposable reports whether the target is temporary, or is named as something
// that can be made again or is already a spare copy.
func (s *site) disposable(target ast.Expr) bool {
	if s.spells(lastName(target), spareWords) || s.byStructure && isSpare(s.core.Operand(target, s.At).Shape()) {
		return true
	}
	return slices.ContainsFunc(pathsOf(s.shaped(), target), func(p string) bool {
		_, last := sim.Split(p)
		first, _, _ := strings.Cut(p, "/")
		base, _ := s.session.Symbol(first)
		return says(last, spareWords) || s.session.Holds(p, sim.Made) || base.Label == sim.Temp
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
