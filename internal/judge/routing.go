package judge

import (
	"fmt"
	"maps"
	"slices"

	"github.com/destructlint/destructlint/allowlist"
	"github.com/destructlint/destructlint/internal/policyfile"
	"github.com/destructlint/destructlint/internal/site"
)

// Routing holds guard.routed against the packages that call the guard. callers
// has the first such call of each. isSeen reports whether the run has read all
// the code that a name of the list covers.
func Routing(module site.Module, callers map[string]site.Span, isSeen func(allowlist.Name) bool) []site.Problem {
	routed := module.Policy.Guard.Routed
	if routed == nil {
		return nil
	}
	var problems []site.Problem
	paths := slices.Sorted(maps.Keys(callers))
	for _, path := range paths {
		if !slices.ContainsFunc(routed.Packages, func(n allowlist.Name) bool { return n.Covers(path) }) {
			problems = append(problems, site.Problem{
				Kind: site.WrongRouting, File: callers[path].File, Line: callers[path].Line,
				Message: fmt.Sprintf("%s calls the guard but is not in guard.routed (%s:%d); add it there", path, allowlist.FileName, routed.Line),
			})
		}
	}
	for _, name := range routed.Packages {
		if !slices.ContainsFunc(paths, name.Covers) && isSeen(name) {
			problems = append(problems, site.Problem{
				Kind: site.WrongRouting, File: policyfile.Path(module.Dir), Line: name.Line,
				Message: fmt.Sprintf("%s is in guard.routed but no longer calls the guard; restore the call or take it off the list", name.Text),
			})
		}
	}
	return problems
}
