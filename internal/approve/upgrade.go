package approve

import (
	"fmt"
	"slices"

	"github.com/destructlint/destructlint/allowlist"
	"github.com/destructlint/destructlint/internal/judge"
	"github.com/destructlint/destructlint/internal/rules"
	"github.com/destructlint/destructlint/internal/scan"
	"github.com/destructlint/destructlint/internal/site"
)

// Upgrade plans to take each policy of version 1 to version 2. It refuses a red
// gate, since what fails there would be lost among the new debt.
func Upgrade(scanner Scanner, v View) (*Plan, error) {
	r, err := scanner(func(*scan.Options) {})
	if err != nil {
		return nil, err
	}
	if !slices.ContainsFunc(r.Modules, isVersion1) {
		if err := needVersion2(r.Modules, "upgrade"); err != nil {
			return nil, err
		}
	} else if r.Outcome() == site.Findings {
		return nil, fmt.Errorf("nothing was written, because the gate fails, with %s; make %q pass first", remaining(r), v.Command+" check")
	}
	return UpgradeFrom(r, isVersion1, scanner, v)
}

func isVersion1(m site.Module) bool { return m.Text != nil && m.Policy.Version < 2 }

// UpgradeFrom is Upgrade for the wanted modules of a census that may be red. Its
// violations stay violations, and its stale entries go.
func UpgradeFrom(old *site.Report, wanted func(site.Module) bool, scanner Scanner, v View) (*Plan, error) {
	d, err := newDraft(old, v)
	if err != nil {
		return nil, err
	}
	changes := make(map[string]allowlist.Change)
	for _, m := range old.Modules {
		if wanted(m) {
			changes[m.Dir] = allowlist.Change{Version: 2, Remove: m.Policy.Entries}
		}
	}
	if len(changes) == 0 {
		return d.finish("The policy has version 2 already.")
	}
	if err := d.refuseUnseen(wanted); err != nil {
		return nil, err
	}
	if err := d.rescan(scanner, changes); err != nil {
		return nil, err
	}
	if err := d.infer(scanner); err != nil {
		return nil, err
	}
	for _, m := range old.Modules {
		if wanted(m) {
			if err := d.carryOver(m, old); err != nil {
				return nil, err
			}
		}
	}
	return d.finish("")
}

// refuseUnseen refuses a narrowed run that has not come across every entry's code.
func (d *draft) refuseUnseen(wanted func(site.Module) bool) error {
	// A call that was read and needs no entry in this build counts as seen.
	r := *d.report
	r.Sites, r.Modules, r.Problems = slices.Clone(r.Sites), slices.Clone(r.Modules), nil
	for i := range r.Modules {
		r.Modules[i].View.AllBuilds = true
	}
	judge.Report(&r)
	seen := make(map[*allowlist.Entry]bool)
	for _, s := range r.Sites {
		seen[s.Entry] = true
	}
	for _, p := range slices.Concat(r.Problems, r.Notes) {
		seen[p.Entry] = true
	}
	var unseen []string
	for _, m := range d.report.Modules {
		for i := range m.Policy.Entries {
			if e := &m.Policy.Entries[i]; wanted(m) && !seen[e] {
				unseen = append(unseen, fmt.Sprintf("%s %s in %s", d.view.place(d.files[m.Dir].Path(), e.Line), e.Rule, printable(e.Func)))
			}
		}
	}
	if len(unseen) > 0 {
		return listError("nothing was written, because this run did not read the code of some entries; do not narrow it:", unseen)
	}
	return nil
}

// A call is the same under both versions, since both censuses are of the same code.
type call struct {
	span site.Span
	rule rules.ID
}

// carryOver gives each site of the draft's census the entry that it has in the
// old one, or else new debt, and drops the entries that are left.
func (d *draft) carryOver(m site.Module, old *site.Report) error {
	before := make(map[call][]site.Site) // a script can hold several sites of one rule
	for _, s := range old.Sites {
		before[call{s.Span, s.Rule}] = append(before[call{s.Span, s.Rule}], s)
	}
	told := make(map[*allowlist.Entry]bool)
	var fresh []*site.Site
	for _, s := range d.sites(func(s *site.Site) bool { return s.Module == m.Dir }) {
		var was site.Site
		if key := (call{s.Span, s.Rule}); len(before[key]) > 0 {
			was, before[key] = before[key][0], before[key][1:]
		}
		told[was.Entry] = true
		switch {
		case was.Entry != nil && s.Status == site.Violation:
			d.add(m.Dir, Step{Upgraded, s, was.Entry, withSite(*was.Entry, s)})
		case was.Entry != nil:
			d.add(m.Dir, Step{Action: Dropped, Site: s, Old: was.Entry})
		case s.Status == site.Violation && was.Status != site.Violation:
			fresh = append(fresh, s)
		}
	}
	for i := range m.Policy.Entries {
		if e := &m.Policy.Entries[i]; !told[e] {
			d.add(m.Dir, Step{Action: Dropped, Old: e})
		}
	}
	err := d.inherit(fresh)
	f := d.files[m.Dir]
	f.Settings.Version, f.Settings.Sections = 2, sections(f)
	return err
}
