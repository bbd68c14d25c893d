package hazard

import (
	"go/ast"
	"slices"
	"strings"

	"github.com/destructlint/destructlint/internal/hazard/sim"
	"github.com/destructlint/destructlint/internal/rules"
)

// A containment is a test of where a target lies, which every path to the site
// has passed.
type containment struct {
	sim.Note
	target   ast.Expr
	resolved bool // links were looked at on the way
}

// containments returns the tests that the site depends on.
func (s *site) containments() (found []containment) {
	if len(s.rooted()) == 0 || !s.mayBeTested() {
		return nil
	}
	sightings := s.shaped()[s.At]
	resolved := slices.ContainsFunc(sightings, func(seen sim.Sighting) bool { return seen.Notes.Any(sim.Resolved) })
	for _, target := range s.rooted() {
		paths := pathsOf(s.shaped(), target)
		for _, seen := range sightings {
			for _, note := range seen.Notes.All() {
				if note.Fact != sim.Inside && note.Fact != sim.Prefixed || !isSubject(note.Path, paths) || bypassed(note, sightings) {
					continue
				}
				if c := (containment{note, target, resolved}); !slices.Contains(found, c) {
					found = append(found, c)
				}
			}
		}
	}
	return found
}

// mayBeTested reports whether a walk could find a containment. Before a mere
// overwrite, only a test in the function itself is looked for.
func (s *site) mayBeTested() bool {
	if s.Rule != rules.Overwrite {
		return len(s.guards()) > 0
	}
	return slices.ContainsFunc(s.guards(), func(guard ast.Expr) bool {
		test, ok := guard.(*ast.CallExpr)
		return ok && len(test.Args) == 2 && sim.HasPrefix(s.b.Callee(test), "hasprefix") && s.b.Info.Types[test.Args[1]].Value == nil
	})
}

// isSubject reports whether the tested path is one of the paths, or the relative
// end of one.
func isSubject(tested string, paths []string) bool {
	return slices.ContainsFunc(paths, func(p string) bool { return p == tested || strings.HasSuffix(p, "/"+tested) })
}

// bypassed reports whether the site is also reached when the test fails.
func bypassed(test sim.Note, sightings []sim.Sighting) bool {
	return slices.ContainsFunc(sightings, func(seen sim.Sighting) bool {
		notes := seen.Notes.All()
		return slices.Contains(notes, sim.Note{Fact: sim.Outside, Path: test.Path, Base: test.Base}) &&
			!slices.Contains(notes, test) && !seen.Notes.Any(sim.Equal)
	})
}
