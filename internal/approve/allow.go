package approve

import (
	"fmt"
	"slices"
	"strings"

	"github.com/destructlint/destructlint/allowlist"
	"github.com/destructlint/destructlint/internal/site"
)

// Allow plans what the request asks for, or refuses all of it.
func Allow(r *site.Report, q Request, v View) (*Plan, error) {
	if err := q.Check(); err != nil {
		return nil, err
	}
	if q.declares() {
		return Declare(r, q.declaration(), v)
	}
	d, err := newDraft(r, v)
	if err != nil {
		return nil, err
	}
	sites, err := selector{d, q}.choose()
	if err != nil {
		return nil, err
	}
	if q.Refresh && q.Func == "" && len(q.Places)+len(q.Rules) == 0 {
		d.refreshDeclarations()
	}
	return d.allow(sites, q)
}

// Sites plans the approval of some of the report's sites, as "allow --reason" does.
func Sites(r *site.Report, sites []*site.Site, reason string, v View) (*Plan, error) {
	if err := allowlist.CheckReason(reason); err != nil {
		return nil, err
	}
	d, err := newDraft(r, v)
	if err != nil {
		return nil, err
	}
	return d.allow(sites, Request{Reason: &reason})
}

func (d *draft) allow(sites []*site.Site, q Request) (*Plan, error) {
	if err := d.refuseForbidden(sites); err != nil {
		return nil, err
	}
	stale := staleEntries(d.report)
	for _, s := range sites {
		step, err := q.step(s, stale)
		if err != nil {
			return nil, fmt.Errorf("%s %w", d.view.place(s.File, s.Line), err)
		}
		if step.New != nil {
			d.add(s.Module, step)
		}
	}
	if q.Refresh {
		return d.finish("There is no added check or new name to record.")
	}
	return d.finish("The policy says so already.")
}

func staleEntries(r *site.Report) map[*allowlist.Entry]bool {
	stale := make(map[*allowlist.Entry]bool)
	for _, p := range r.Problems {
		if p.Kind == site.StaleEntry && p.Entry != nil {
			stale[p.Entry] = true
		}
	}
	return stale
}

// step returns the zero Step if the site's entry is as the request wants it.
func (q Request) step(s *site.Site, stale map[*allowlist.Entry]bool) (Step, error) {
	switch {
	case s.Entry == nil && s.Status != site.Violation:
		return Step{}, fmt.Errorf("needs no entry: its status is %s", s.Status)
	case q.Refresh:
		return refresh(s)
	case q.Repin && s.Entry != nil:
		return Step{}, fmt.Errorf("still matches its [[%s]] entry, so there is nothing to repin", s.Entry.Kind)
	case q.Repin && s.Former == nil:
		return Step{}, fmt.Errorf(`has no former entry to repin; approve it with --reason "…" alone`)
	case q.Repin && !stale[s.Former]:
		return Step{}, fmt.Errorf("is like the entry on line %d, but that may belong to code that this run did not read; do not narrow the run", s.Former.Line)
	case q.Reason == nil:
		return Step{Repinned, s, s.Former, withSite(*s.Former, s)}, nil
	}
	step := Step{Approved, s, s.Entry, &allowlist.Entry{Site: s.Key(), Kind: allowlist.Allow, Reason: strings.TrimSpace(*q.Reason)}}
	switch {
	case s.Status == site.Debt:
		step.Action = Promoted
	case s.Status == site.Allowed && s.Entry.Reason == step.New.Reason:
		return Step{}, nil
	case s.Status == site.Allowed:
		step.Action = Reworded
	case s.Former != nil && stale[s.Former]:
		step.Old = s.Former
	}
	return step, nil
}

func refresh(s *site.Site) (Step, error) {
	switch {
	case s.Entry == nil && s.Former != nil:
		return Step{}, fmt.Errorf("has changed (%s), and --refresh only adds checks; review it and use --repin", printable(s.Lapse))
	case s.Entry == nil:
		return Step{}, fmt.Errorf(`has no entry to refresh; approve it with --reason "…"`)
	case !isOutdated(s):
		return Step{}, nil
	}
	// The site has every check of the entry, or the two would not match.
	return Step{Refreshed, s, s.Entry, withSite(*s.Entry, s)}, nil
}

// isOutdated reports whether the entry of s holds, but no longer says all that it could.
func isOutdated(s *site.Site) bool {
	e := s.Entry
	if e == nil {
		return false
	}
	// Digests of version 2 also hold while one half differs.
	drifted := e.Pin != s.Pin || strings.HasPrefix(s.Pin, "v2:") && !slices.Equal(e.Checks, s.Checks)
	return len(s.Unrecorded) > 0 || e.Func != s.Func || drifted
}

func withSite(e allowlist.Entry, s *site.Site) *allowlist.Entry {
	e.Site = s.Key()
	return &e
}
