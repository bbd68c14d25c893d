package selftest

import (
	"fmt"
	"path/filepath"
	"slices"

	"github.com/destructlint/destructlint/allowlist"
	"github.com/destructlint/destructlint/internal/judge"
	"github.com/destructlint/destructlint/internal/site"
)

// dropEntries judges the census again without each entry in turn. Entries match
// only sites of their own function, so each trial needs only those.
func dropEntries(module site.Module, tree *site.Report) []Trial {
	sites, entries := make(map[string][]site.Site), make(map[string][]allowlist.Entry)
	for _, s := range tree.Sites {
		if s.Module == module.Dir && s.Entry != nil {
			s.Func, s.Status, s.Entry = s.Entry.Func, site.Violation, nil
			sites[s.Func] = append(sites[s.Func], s)
		}
	}
	needless := make(map[int]bool) // by line
	for _, n := range tree.Notes {
		if n.Kind == site.NeedlessEntry && filepath.Dir(n.File) == module.Dir {
			needless[n.Line] = true
		}
	}
	for _, e := range module.Policy.Entries {
		entries[e.Func] = append(entries[e.Func], e)
	}
	var trials []Trial
	dropped := make(map[string]int)
	for _, e := range module.Policy.Entries {
		policy, i := *module.Policy, dropped[e.Func]
		dropped[e.Func]++
		policy.Entries = slices.Delete(slices.Clone(entries[e.Func]), i, i+1)
		c := judge.Case{Module: site.Module{Path: module.Path, Dir: module.Dir, Policy: &policy}, Sites: slices.Clone(sites[e.Func])}
		problems, _ := judge.Judge(c)

		t := Trial{Kind: Entry, Subject: fmt.Sprintf("%s in %s (%s:%d)", e.Rule, e.Func, allowlist.FileName, e.Line), Verdict: Passed}
		if needless[e.Line] {
			t.Verdict, t.Detail = Skipped, `it is no longer needed; "destructlint prune" removes it`
		} else if without := (site.Report{Sites: c.Sites, Problems: problems}); without.Count(site.Violation) == 0 {
			t.Verdict, t.Detail = Failed, "no site becomes a violation without this entry"
		}
		trials = append(trials, t)
	}
	return trials
}
