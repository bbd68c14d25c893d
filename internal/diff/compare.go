package diff

import (
	"path/filepath"
	"slices"

	"github.com/destructlint/destructlint/allowlist"
	"github.com/destructlint/destructlint/internal/site"
)

// A Base is the merge base, written out as files.
type Base struct {
	Ref, Commit string
	Pairs       []Pair       // one for each module that the head judges
	Census      *site.Report // empty or partial if the base does not load
	Root        string       // of the files
	WorkTree    string       // the root that it corresponds to
	Notes       []string
}

// Compare says what lies between the base and the head. It reads Go files on
// both sides.
func Compare(base Base, head *site.Report) *Result {
	r := &Result{Ref: base.Ref, Commit: base.Commit, Head: head, Notes: slices.Clone(base.Notes)}
	source := sources{}
	governed := slices.ContainsFunc(base.Pairs, func(p Pair) bool { return p.Before.Text != nil })
	var guarded []Pair
	for _, pair := range base.Pairs {
		m := &module{
			Pair: pair, result: r, source: source,
			old: sitesOf(base.Census, pair.Before.Dir), now: sitesOf(head, pair.After.Dir),
		}
		r.DebtBefore += debt(pair.Before.Policy)
		r.DebtAfter += debt(pair.After.Policy)
		// A module that joins a workspace under the gate is new code, and adopts nothing.
		adopts := pair.Before.Text == nil && pair.After.Text != nil && (!pair.New || !governed)
		m.compareSites(adopts)
		switch {
		case adopts:
			r.Adopted = append(r.Adopted, pair.After)
		case pair.Before.Text != nil && pair.After.Text == nil:
			r.Loosenings = append(r.Loosenings, Loosening{
				Kind: PolicyDeleted, Message: allowlist.FileName + " is deleted", File: filepath.Join(pair.After.Dir, "go.mod"),
			})
		default:
			told := len(r.Loosenings) + len(r.Entries)
			m.comparePolicies()
			m.compareEntries()
			if pair.Upgraded {
				r.Upgrades = append(r.Upgrades, Upgrade{pair.After, len(r.Loosenings)+len(r.Entries) == told})
			}
			m.compareVisibility(base.Census)
			guarded = append(guarded, pair)
		}
	}
	r.Decisions = foldDecisions(r.Decisions)
	r.Guard = guardEdits(guarded, base.Pairs, source)
	r.compareModules(base, governed)
	return r
}

// A module is the comparison of one Pair.
type module struct {
	Pair
	old, now []*site.Site
	source   sources
	result   *Result
}

func (m *module) policyFile() string { return filepath.Join(m.After.Dir, allowlist.FileName) }

func sitesOf(r *site.Report, moduleDir string) []*site.Site {
	var sites []*site.Site
	for i := range r.Sites {
		if r.Sites[i].Module == moduleDir {
			sites = append(sites, &r.Sites[i])
		}
	}
	return sites
}

func debt(p *allowlist.Policy) int {
	n := 0
	for _, e := range p.Entries {
		if e.Kind == allowlist.Debt {
			n++
		}
	}
	return n
}
