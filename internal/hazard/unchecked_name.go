package hazard

import (
	"fmt"
	"go/ast"
	"slices"

	"github.com/destructlint/destructlint/internal/flow"
	"github.com/destructlint/destructlint/internal/hazard/sim"
)

// uncheckedName finds a recursive delete of a child whose name may lead back to
// the directory that holds all the children, or out of it.
//
//	os.RemoveAll(filepath.Join(base, name))
func uncheckedName(s *site) string {
	for _, target := range s.trees() {
		for _, path := range pathsOf(s.shaped(), target) {
			dir, last := sim.Split(path)
			name := s.openName(last)
			if dir == "" || name == "" || s.session.Holds(dir, sim.Made) || s.resolvesAnyPath(target, name) || s.findsMarker(path) {
				continue
			}
			for _, bad := range sim.BadNames() {
				trace := s.walk(sim.Scenario{Symbolic: name, Is: bad})
				escapes := func(v sim.Value) bool {
					return v.Kind == sim.Text && v.Assumed && v.Text != "" && (sim.Clean(v.Text) == dir || sim.Clean(v.Text) == sim.Clean(dir+"/.."))
				}
				if s.runs(trace) && slices.ContainsFunc(values(trace, target), escapes) && s.mayBe(name, bad, maxCallers, true) {
					symbol, _ := s.session.Symbol(name)
					s.wider = symbol.Origin == sim.Param && (symbol.Label == "path" || !s.mayBe(name, bad, maxCallers, false))
					return fmt.Sprintf("If %s is %q, this deletes %s.",
						symbol.Label, bad, lostBy(bad))
				}
			}
		}
	}
	return ""
}

// resolvesAnyPath reports whether a helper takes the name for a path of any kind,
// absolute too, as the rm of a script engine does.
func (s *site) resolvesAnyPath(target ast.Expr, name string) bool {
	return slices.Contains(pathsOf(s.shaped(), target), name) && !slices.Contains(s.b.Text.Identifiers(), "IsAbs")
}

// findsMarker reports whether the site runs only if some file lies in the
// directory, which tells a child from the base.
func (s *site) findsMarker(dir string) bool {
	sightings := s.shaped()[s.At]
	return len(sightings) > 0 && slices.ContainsFunc(sightings[0].Notes.All(), func(note sim.Note) bool {
		return note.Fact == sim.Present && note.Path != dir && sim.Within(note.Path, dir) && !s.noted(sim.Absent, note.Path)
	})
}

func lostBy(name string) string {
	if name == ".." {
		return "the directory above the base, with all that it holds"
	}
	return "the base directory, with every other child"
}

// openName returns the symbol behind a path element if it is text that comes
// from outside the function, else "".
func (fn *function) openName(element string) string {
	symbol, _ := fn.session.Symbol(element)
	switch symbol.Origin {
	case sim.Leaf:
		return fn.openName(symbol.Path)
	case sim.Param, sim.Input, sim.Setting:
		if symbol.Type == nil || !flow.IsInteger(symbol.Type) {
			return element
		}
	}
	return ""
}

// maxCallers is how many levels of callers are asked about a parameter.
const maxCallers = 3

// mayBe reports whether the open name can be the bad one, as far as the
// function's callers decide that. With literals, a function literal that is kept
// for others to call can be given any name.
func (fn *function) mayBe(name, bad string, levels int, literals bool) bool {
	symbol, _ := fn.session.Symbol(name)
	if symbol.Origin != sim.Param {
		return true
	}
	args, all := fn.arguments(symbol.Index)
	return !all || levels > 0 && slices.ContainsFunc(args, func(a argument) bool { return a.mayBe(bad, levels-1, literals) })
}

func (a argument) mayBe(bad string, levels int, literals bool) bool {
	if literals && a.isOfKeptLiteral() {
		return true
	}
	isBad := func(v sim.Value) bool { return v.Kind == sim.Text && v.Text == bad }
	for _, v := range values(a.walk(sim.Scenario{}), a.expr) {
		if isBad(v) {
			return true
		}
		if name := a.caller.openName(v.Text); name != "" {
			trace := a.walk(sim.Scenario{Symbolic: name, Is: bad})
			if slices.ContainsFunc(values(trace, a.expr), isBad) && a.caller.mayBe(name, bad, levels, literals) {
				return true
			}
		}
	}
	return false
}
