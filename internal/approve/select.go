package approve

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/destructlint/destructlint/internal/judge"
	"github.com/destructlint/destructlint/internal/site"
	"github.com/destructlint/destructlint/internal/spell"
	"github.com/destructlint/destructlint/internal/triage"
)

// A selector finds the sites that a request means.
type selector struct {
	*draft
	Request
}

// pending reports whether the request has something to do for s.
func (q Request) pending(s *site.Site) bool {
	switch {
	case q.Refresh:
		return isOutdated(s)
	case q.Repin:
		return s.Former != nil
	}
	return s.Status == site.Violation || s.Status == site.Debt
}

func (c selector) ofRule(s *site.Site) bool {
	return len(c.Rules) == 0 || slices.ContainsFunc(c.Rules, s.Rule.Matches)
}

func (c selector) choose() ([]*site.Site, error) {
	switch {
	case c.Func != "":
		return c.named()
	case len(c.Places) == 0:
		return c.sites(func(s *site.Site) bool { return c.ofRule(s) && c.pending(s) }), nil
	}
	chosen := make(map[*site.Site]bool)
	for _, place := range c.Places {
		sites, err := c.at(place)
		if err != nil {
			return nil, err
		}
		for _, s := range sites {
			chosen[s] = true
		}
	}
	return c.sites(func(s *site.Site) bool { return chosen[s] }), nil
}

// named takes the name as an entry spells it, or any end of that which fits only one function.
func (c selector) named() ([]*site.Site, error) {
	sites := c.sites(func(s *site.Site) bool { return s.Func == c.Func })
	if len(sites) == 0 {
		sites = c.sites(func(s *site.Site) bool {
			full := s.Package + strings.TrimPrefix(s.Func, judge.Package(s.Func))
			return full == c.Func || strings.HasSuffix(s.Func, "/"+c.Func) || strings.HasSuffix(s.Func, "."+c.Func)
		})
	}
	if len(sites) == 0 {
		var known []string
		for _, s := range c.report.Sites {
			known = append(known, s.Func)
		}
		if nearest, ok := spell.Nearest(c.Func, known); ok {
			return nil, fmt.Errorf("no site is in a function %q; did you mean %q?", c.Func, nearest)
		}
		return nil, fmt.Errorf("no site is in a function %q", c.Func)
	}
	if slices.ContainsFunc(sites, func(s *site.Site) bool { return !sameFunc(s, sites[0]) }) {
		return nil, listError(fmt.Sprintf("%q fits several functions; give --func a FILE:LINE:", c.Func), c.view.describeAll(sites))
	}
	return c.wholeFunc(sites[0])
}

func sameFunc(a, b *site.Site) bool {
	return a.Module == b.Module && a.Package == b.Package && a.Func == b.Func
}

func (c selector) wholeFunc(one *site.Site) ([]*site.Site, error) {
	all := c.sites(func(s *site.Site) bool { return sameFunc(s, one) })
	sites := filter(all, func(s *site.Site) bool { return c.ofRule(s) && c.pending(s) })
	if len(sites) == 0 && !c.Refresh {
		return nil, listError(fmt.Sprintf("%s has no site to change with these flags; it has:", one.Func), c.view.describeAll(all))
	}
	return sites, nil
}

func (c selector) at(place Place) ([]*site.Site, error) {
	here, err := c.find(place)
	if err != nil {
		return nil, err
	}
	if c.WholeFunc && !slices.ContainsFunc(here, func(s *site.Site) bool { return !sameFunc(s, here[0]) }) {
		return c.wholeFunc(here[0])
	}
	sites := filter(here, c.ofRule)
	if len(sites) == 0 {
		return nil, listError(fmt.Sprintf("%v has no site of the rule %s; it has:", place, strings.Join(c.Rules, " or ")), c.view.describeAll(here))
	}
	sites = prefer(prefer(sites, func(s *site.Site) bool { return s.Entry != nil || s.Status == site.Violation }), c.pending)
	// Sites that share a column and a rule, as in one script, cannot be told apart.
	var ways []string
	if slices.ContainsFunc(sites, func(s *site.Site) bool { return s.Rule != sites[0].Rule && !triage.IsSameCall(s, sites[0]) }) {
		ways = append(ways, "--rule")
	}
	if slices.ContainsFunc(sites, func(s *site.Site) bool { return s.Line != sites[0].Line || s.Column != sites[0].Column }) {
		ways = append(ways, "the FILE:LINE:COL at which it starts")
	}
	if len(ways) > 0 && !c.Refresh {
		return nil, listError(fmt.Sprintf("%v has %d sites; pick one with %s:", place, len(sites), strings.Join(ways, " or ")), c.view.describeAll(sites))
	}
	return sites, nil
}

// find returns the sites that start at the place or, if none does, those that extend over it.
func (c selector) find(place Place) ([]*site.Site, error) {
	inFile, err := c.inFile(place.File)
	if err != nil {
		return nil, err
	}
	here := filter(inFile, func(s *site.Site) bool { return place.starts(s) || place.within(s) })
	switch {
	case len(inFile) == 0:
		return nil, fmt.Errorf("this run found no site in %s", place.File)
	case len(here) == 0:
		return nil, listError(fmt.Sprintf("there is no site at %v; the file has:", place), c.view.describeAll(inFile))
	}
	return prefer(here, place.starts), nil
}

func (p Place) starts(s *site.Site) bool {
	return s.Line == p.Line && (p.Column == 0 || s.Column == p.Column)
}

func (p Place) within(s *site.Site) bool {
	if p.Line < s.Line || p.Line > s.EndLine {
		return false
	}
	return p.Column == 0 || (p.Line > s.Line || p.Column >= s.Column) && (p.Line < s.EndLine || p.Column < s.EndColumn)
}

// inFile finds the file's sites by its name or else by its identity, so that a link on either path does not matter.
func (c selector) inFile(file string) ([]*site.Site, error) {
	if !filepath.IsAbs(file) {
		file = filepath.Join(c.view.Dir, file)
	}
	if sites := c.sites(func(s *site.Site) bool { return s.File == file }); len(sites) > 0 {
		return sites, nil
	}
	wanted, err := os.Stat(file)
	if err != nil {
		return nil, err
	}
	return c.sites(func(s *site.Site) bool {
		info, err := os.Stat(s.File)
		return err == nil && os.SameFile(wanted, info)
	}), nil
}

func filter(sites []*site.Site, keep func(*site.Site) bool) []*site.Site {
	return slices.DeleteFunc(slices.Clone(sites), func(s *site.Site) bool { return !keep(s) })
}

// prefer is filter, unless that would leave nothing.
func prefer(sites []*site.Site, keep func(*site.Site) bool) []*site.Site {
	if kept := filter(sites, keep); len(kept) > 0 {
		return kept
	}
	return sites
}
