// Package judge holds a census against the entries of a policy. It works on
// data, so it is the same under every driver.
package judge

import (
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/destructlint/destructlint/allowlist"
	"github.com/destructlint/destructlint/internal/policyfile"
	"github.com/destructlint/destructlint/internal/site"
)

// A Case is the part of one module that a run has seen.
type Case struct {
	Module site.Module
	Sites  []site.Site // Judge updates them in place
	View   View
	Now    time.Time

	// Label, if set, limits the case to the entries of one package.
	Label string
}

// Judge gives each site that needs an entry its status, and returns the problems
// with the entries.
func Judge(c Case) []site.Problem {
	var problems []site.Problem
	var entries []*allowlist.Entry
	for i := range c.Module.Policy.Entries {
		e := &c.Module.Policy.Entries[i]
		if label, _ := splitFunc(e.Func); c.Label == "" || label == c.Label {
			entries = append(entries, e)
		}
	}
	var open []*site.Site
	for i := range c.Sites {
		if s := &c.Sites[i]; s.Status == site.Violation {
			s.Forbidden = slices.ContainsFunc(c.Module.Policy.Guard.Never, func(n allowlist.Name) bool { return n.Covers(s.Package) })
			open = append(open, s)
		}
	}
	var violations []*site.Site
	unmatched := slices.Clone(entries)
	for i, match := range matches(entries, open) {
		s := open[i]
		if match < 0 {
			violations = append(violations, s)
			continue
		}
		e := entries[match]
		unmatched[match] = nil
		if s.Forbidden {
			problems = append(problems, c.problem(site.ForbiddenEntry, e, "approves a site in "+s.Package+", which guard.never lists"))
		} else if approve(s, e); e.Expired(c.Now) {
			problems = append(problems, c.problem(site.ExpiredDebt, e, "expired on "+e.Expires.Format(time.DateOnly)))
		}
	}
	unmatched = slices.DeleteFunc(unmatched, func(e *allowlist.Entry) bool { return e == nil })
	explainLapses(unmatched, violations)
	staleness := newStaleness(c)
	for _, e := range unmatched {
		if why, stale := staleness.of(e); stale {
			problems = append(problems, c.problem(site.StaleEntry, e, "is stale: "+why))
		}
	}
	return problems
}

func matches(entries []*allowlist.Entry, sites []*site.Site) []int {
	values, keys := make([]allowlist.Entry, len(entries)), make([]allowlist.Site, len(sites))
	for i, e := range entries {
		values[i] = *e
	}
	for i, s := range sites {
		keys[i] = s.Key()
	}
	return allowlist.Match(values, keys)
}

func approve(s *site.Site, e *allowlist.Entry) {
	s.Status, s.Entry, s.Unrecorded = site.Allowed, e, s.Key().ChecksMissingFrom(e.Site)
	if e.Kind == allowlist.Debt {
		s.Status = site.Debt
	}
}

func (c Case) problem(kind site.ProblemKind, e *allowlist.Entry, predicate string) site.Problem {
	return site.Problem{
		Kind: kind, File: policyfile.Path(c.Module.Dir), Line: e.Line, Entry: e,
		Message: fmt.Sprintf("the [[%s]] entry for %s in %s %s", e.Kind, e.Rule, e.Func, predicate),
	}
}

// splitFunc takes "internal/cache.(*Store).Evict" apart after the package.
func splitFunc(function string) (label, name string) {
	i := strings.Index(function, ".(")
	if i < 0 {
		i = strings.LastIndex(function, ".")
	}
	return function[:max(i, 0)], function[i+1:]
}
