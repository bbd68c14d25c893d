package approve

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/destructlint/destructlint/allowlist"
	"github.com/destructlint/destructlint/internal/digest"
	"github.com/destructlint/destructlint/internal/judge"
	"github.com/destructlint/destructlint/internal/site"
	"github.com/destructlint/destructlint/internal/spell"
)

// A Declaration says that some data is disposable. It has either Under or Name.
type Declaration struct {
	Under      string // the Name of a site.Base, or an end of it that fits only one
	TrustNames bool
	Name       string // a file name, with "*" for any text
	Reason     string // if empty, the policy's own declaration keeps its reason and gets a new pin
}

func (x Declaration) table() allowlist.Disposable {
	return allowlist.Disposable{
		Under: allowlist.Name{Text: x.Under}, TrustNames: x.TrustNames, Name: allowlist.Name{Text: x.Name}, Reason: strings.TrimSpace(x.Reason),
	}
}

// checkName has the policy's own parser judge a file name.
func checkName(name string) error {
	x := Declaration{Name: name, Reason: "Only the name is tried."}
	_, err := allowlist.Edit(nil, allowlist.Change{Version: 2, Declare: []allowlist.Disposable{x.table()}})
	return cmp.Or(errors.Unwrap(err), err)
}

// Declare plans a [[disposable]] in each policy where it covers something, and
// drops the entries that it makes needless.
func Declare(r *site.Report, x Declaration, v View) (*Plan, error) {
	if err := needVersion2(r.Modules, "[[disposable]]"); err != nil {
		return nil, err
	}
	d, err := newDraft(r, v)
	if err != nil {
		return nil, err
	}
	candidates := d.sites(judge.MayBeDisposable)
	if x.Under != "" {
		if x.Under, err = resolveBase(candidates, x.Under); err != nil {
			return nil, err
		}
	}
	declared := false
	for _, m := range r.Modules {
		sites := filter(candidates, func(s *site.Site) bool { return s.Module == m.Dir })
		table, err := x.tableFor(m.Policy, sites)
		if covered := filter(sites, func(s *site.Site) bool { return fitsSome(s, table) }); len(covered) == 0 {
			continue
		}
		if err != nil {
			return nil, err
		}
		d.declare(m, table, sites)
		declared = true
	}
	switch {
	case declared:
		return d.finish("The policy says so already.")
	case x.Under == "":
		return nil, fmt.Errorf("no site that needs an entry destroys a single file named %q", x.Name)
	}
	return nil, fmt.Errorf("each site under %s joins a name to it that is not known to stay inside; validate the name, or add --trust-names", x.Under)
}

// resolveBase returns the full name of the directory that the user means.
func resolveBase(sites []*site.Site, name string) (string, error) {
	var known, fitting []string
	for _, b := range basesOf(sites) {
		if judge.IsUnder(Declaration{Under: name}.table(), b.Name) {
			return b.Name, nil
		}
		known = append(known, b.Name)
	}
	slices.Sort(known)
	known = slices.Compact(known)
	for _, full := range known {
		if strings.HasSuffix(full, "/"+name) || strings.HasSuffix(full, "."+name) {
			fitting = append(fitting, full)
		}
	}
	missing := fmt.Sprintf("no site that needs an entry lies under a function, field or package variable %q", name)
	switch nearest, isNear := spell.Nearest(name, known); {
	case len(fitting) == 1:
		return fitting[0], nil
	case len(fitting) > 1:
		return "", listError(fmt.Sprintf("%q fits several names:", name), fitting)
	case isNear:
		return "", fmt.Errorf("%s; did you mean %q?", missing, nearest)
	case len(known) > 0:
		return "", listError(missing+"; there are:", known)
	}
	return "", errors.New(missing)
}

func basesOf(sites []*site.Site) []site.Base {
	var bases []site.Base
	for _, s := range sites {
		for _, place := range s.Places {
			bases = append(bases, place.Under...)
		}
	}
	return bases
}

// tableFor completes the declaration with the pin of its directory, and with the
// place of the policy's own declaration about the same data. The table is valid even with an error.
func (x Declaration) tableFor(policy *allowlist.Policy, sites []*site.Site) (allowlist.Disposable, error) {
	table, bases := x.table(), basesOf(sites)
	if i := slices.IndexFunc(bases, func(b site.Base) bool { return b.Name == x.Under }); i >= 0 {
		table.Pin = bases[i].Pin
	}
	for _, old := range policy.Disposables {
		if x.Name != "" && old.Name.Text == x.Name || judge.IsUnder(old, x.Under) {
			table.Line, table.Under = old.Line, old.Under
			if table.Reason == "" {
				table.Reason, table.TrustNames = old.Reason, table.TrustNames || old.TrustNames
			}
			break
		}
	}
	if table.Reason == "" {
		return table, fmt.Errorf(`there is no declaration of %s to repin; make one with --reason "…"`, judge.Subject(table))
	}
	return table, nil
}

func fitsSome(s *site.Site, x allowlist.Disposable) bool {
	return slices.ContainsFunc(s.Places, func(place site.Place) bool { return judge.Fits(x, place) })
}

func (d *draft) declare(m site.Module, table allowlist.Disposable, sites []*site.Site) {
	d.files[m.Dir].Settings.Declare = []allowlist.Disposable{table}
	all := slices.DeleteFunc(slices.Clone(m.Policy.Disposables), func(old allowlist.Disposable) bool { return old.Line == table.Line })
	all = append(all, table)
	stale := staleEntries(d.report)
	for _, s := range sites {
		if e := cmp.Or(s.Entry, s.Former); judge.Covering(all, s) != nil && (s.Entry != nil || stale[e]) {
			d.add(m.Dir, Step{Action: Dropped, Site: s, Old: e})
		}
	}
}

// refreshDeclarations records each pin of a directory that holds in one half only.
func (d *draft) refreshDeclarations() {
	for dir, f := range d.files {
		bases := basesOf(d.sites(func(s *site.Site) bool { return s.Module == dir }))
		for _, x := range f.Module.Policy.Disposables {
			holding := slices.DeleteFunc(slices.Clone(bases), func(b site.Base) bool { return !judge.IsUnder(x, b.Name) || !digest.Agree(b.Pin, x.Pin) })
			if len(holding) > 0 && !slices.ContainsFunc(holding, func(b site.Base) bool { return b.Pin == x.Pin }) {
				x.Pin = holding[0].Pin
				f.Settings.Declare = append(f.Settings.Declare, x)
			}
		}
	}
}
