package judge

import (
	"slices"

	"github.com/destructlint/destructlint/internal/site"
)

// Report judges every module of a whole run. It first takes back what an earlier
// call has found, so a report whose entries or declarations were edited can be
// judged again without a new census.
func Report(r *site.Report) {
	r.Notes, r.Problems = nil, slices.DeleteFunc(r.Problems, func(p site.Problem) bool {
		return p.Entry != nil || p.Disposable != nil || p.Kind == site.MissingSink
	})
	for _, m := range r.Modules {
		c := Case{Module: m, Now: r.Now}
		var places []int
		for i, s := range r.Sites {
			if s.Module == m.Dir {
				c.Sites, places = append(c.Sites, unjudged(s)), append(places, i)
			}
		}
		problems, notes := Judge(c)
		for i, s := range c.Sites {
			r.Sites[places[i]] = s
		}
		missing, surplus := sinkProblems(m, r.Modules)
		r.Problems, r.Notes = slices.Concat(r.Problems, problems, missing), slices.Concat(r.Notes, notes, surplus)
	}
	slices.SortStableFunc(r.Notes, site.Problem.Compare)
}

// unjudged returns s as the census gave it.
func unjudged(s site.Site) site.Site {
	if s.Status == site.Disposable || s.Status == site.Allowed || s.Status == site.Debt {
		s.Status, s.Proof = site.Violation, ""
	}
	s.Entry, s.Former, s.Lapse, s.Unrecorded = nil, nil, "", nil
	return s
}
