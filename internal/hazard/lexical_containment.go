package hazard

import (
	"fmt"
	"slices"

	"github.com/destructlint/destructlint/internal/flow"
	"github.com/destructlint/destructlint/internal/hazard/sim"
	"github.com/destructlint/destructlint/internal/rules"
	"github.com/destructlint/destructlint/internal/shape"
)

// lexicalContainment finds a path that is taken to be inside a directory because
// it is spelled so.
//
//	if strings.HasPrefix(out, project+"/") { os.RemoveAll(out) }
func lexicalContainment(s *site) string {
	if len(s.files()) == 0 || s.b.File.Test || s.byStructure && !s.Recursive && !s.takesRelativeName() {
		return ""
	}
	for _, c := range s.containments() {
		if c.resolved || s.givesUp() || s.installsOwn() || c.Fact == sim.Prefixed && !s.isDirectoryPrefix(c) || s.isSingleName(c) {
			continue
		}
		return fmt.Sprintf("%s counts as inside by its spelling alone, so a link among its parents sends this to files anywhere else.", flow.Quote(c.target))
	}
	return ""
}

// isSingleName reports whether the unknown end of the path cannot hold a parent
// that is a link: it comes from a listing, or "a/b" is refused for it.
func (s *site) isSingleName(c containment) bool {
	_, last := sim.Split(c.Path)
	switch symbol, ok := s.session.Symbol(last); {
	case !ok:
		dir, _ := sim.Split(c.Path)
		return c.Base == "" || dir == c.Base
	case symbol.Origin == sim.Listed || symbol.Origin == sim.Leaf || symbol.Origin == sim.Made:
		return true
	}
	if !slices.ContainsFunc(pathsOf(s.shaped(), c.target), func(p string) bool { return p != last }) {
		return false // the symbol is the whole path
	}
	return !s.runs(s.walk(sim.Scenario{Symbolic: last, Is: sim.NestedName}))
}

// takesRelativeName reports whether a target is a base with a name from outside below it.
func (s *site) takesRelativeName() bool {
	return s.Rule == rules.Remove && slices.ContainsFunc(s.decision().Victim(), func(p shape.Path) bool {
		last := p.Parts[len(p.Parts)-1]
		return len(p.Parts) > 1 && (last.Kind == shape.Input || last.Kind == shape.Param)
	})
}
