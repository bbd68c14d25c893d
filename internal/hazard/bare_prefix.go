package hazard

import (
	"fmt"
	"slices"
	"strings"

	"github.com/destructlint/destructlint/internal/flow"
	"github.com/destructlint/destructlint/internal/hazard/sim"
)

// barePrefix finds containment by a prefix that a sibling can share.
//
//	if strings.HasPrefix(out, project) { os.RemoveAll(out) }
func barePrefix(s *site) string {
	for _, c := range s.containments() {
		if c.Fact == sim.Prefixed && s.isDirectoryPrefix(c) && !s.alsoInside(c) {
			return fmt.Sprintf("%s is tested against a prefix without a closing separator, so what lies in \"app-old\" counts as inside \"app\" and is lost too.", flow.Quote(c.target))
		}
	}
	return ""
}

// isDirectoryPrefix reports whether the prefix is meant as a whole directory, and
// not as the start of a name.
func (s *site) isDirectoryPrefix(c containment) bool {
	if !slices.Contains(pathsOf(s.shaped(), c.target), c.Path) {
		return false
	}
	_, last := sim.Split(c.Base)
	if symbol, ok := s.session.Symbol(last); ok {
		return !says(symbol.Label, "prefix stem") && symbol.Origin != sim.Leaf
	}
	return !strings.ContainsAny(last[len(last)-1:], `-_.\`)
}

// alsoInside reports whether a proper test stands beside the bare one, or the
// separator is looked for apart.
func (s *site) alsoInside(c containment) bool {
	return slices.ContainsFunc(s.containments(), func(other containment) bool { return other.Fact == sim.Inside && other.Base == c.Base }) ||
		slices.ContainsFunc(s.shaped()[s.At], func(seen sim.Sighting) bool { return seen.Notes.Any(sim.Separated) })
}
