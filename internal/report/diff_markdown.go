package report

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/destructlint/destructlint/internal/diff"
	"github.com/destructlint/destructlint/internal/digest"
	"github.com/destructlint/destructlint/internal/judge"
	"github.com/destructlint/destructlint/internal/site"
)

// diffMarkdown is for a reviewer in a hurry: the verdict, then what needs a
// decision, with all else folded away.
func diffMarkdown(d *diff.Result, o Options) *page {
	p, d := &page{Options: o}, forReviewer(d)
	all := gravestFirst(findings(d.Head, o))
	added, others := newSites(d)
	others = slices.DeleteFunc(others, func(c diff.SiteChange) bool { return isStale(c, d.Head) })
	p.heading(d.Outcome(), diffHeadline(d))
	p.linef("Since %s: %s.\n", code(d.Ref), movement(d))
	var quoted []string
	for _, remark := range remarks(d) {
		quoted = append(quoted, sentence(remark))
	}
	p.list("> %s\n", quoted)
	p.section("To fix", p.items(failing(all, true)))
	if d.Accepted {
		p.section("Loosens the gate (accepted)", p.items(loosenings(d)))
	} else {
		p.section("Loosens the gate (needs `--accept-loosening`)", p.items(loosenings(d)))
	}
	p.section("Edits that bear on a site of high risk", p.items(decisions(d, o.fromRoot)))
	p.section("Approvals to review", p.items(reviews(d)))
	p.section("New sites that pass without an approval", p.siteItems(added))
	p.section("Inside the guard", p.guardItems(d.Guard))
	p.folded(count(len(others), "other site"), p.siteItems(others))
	p.footer(all, d.Head)
	return p
}

// forReviewer leaves out the sites that tests may have, and the hazard that goes
// with a removed call, which would be that call again.
func forReviewer(d *diff.Result) *diff.Result {
	removed := make(map[site.Span]bool)
	for _, c := range d.Sites {
		if c.Verb == diff.Removed && !isHazard(c.Before) {
			removed[c.Before.Span] = true
		}
	}
	short := *d
	short.Sites = slices.DeleteFunc(slices.Clone(d.Sites), func(c diff.SiteChange) bool {
		s := cmp.Or(c.After, c.Before)
		// A loosening may be why a site counts as a test's.
		isTest := strings.HasSuffix(s.File, "_test.go") || len(d.Loosenings) == 0 && slices.ContainsFunc(d.Head.Modules, func(m site.Module) bool {
			return m.Dir == s.Module && judge.IsTestPackage(m.Policy, s.Package)
		})
		return isTest && s.Status.Rank() < site.Allowed.Rank() || c.Verb == diff.Removed && isHazard(s) && removed[s.Span]
	})
	return &short
}

// isStale reports whether the stale entry of a removed site speaks for it.
func isStale(c diff.SiteChange, head *site.Report) bool {
	return c.Verb == diff.Removed && slices.ContainsFunc(head.Problems, func(p site.Problem) bool {
		return p.Kind == site.StaleEntry && p.Entry != nil && p.Entry.Func == c.Before.Func && digest.Agree(p.Entry.Pin, c.Before.Pin)
	})
}

func diffHeadline(d *diff.Result) string {
	phrases := counted(faults(d.Head), len(d.Loosenings), "loosening", "")
	phrases = counted(phrases, len(d.Decisions), "changed decision", " to review")
	phrases = counted(phrases, len(reviews(d)), "approval", " to review")
	added, _ := newSites(d)
	phrases = counted(phrases, len(added), "new site", " to note")
	phrases = counted(phrases, len(d.Guard), "change", " in the guard")
	phrases = counted(phrases, len(d.Adopted), "new policy", " to review")
	phrases = counted(phrases, len(d.Upgrades), "policy upgrade", "")
	return cmp.Or(strings.Join(phrases, ", "), "nothing to review")
}

func (o Options) guardItems(edits []diff.GuardEdit) []string {
	var items []string
	for _, e := range edits {
		short := e.Name[strings.LastIndexByte(e.Name, '/')+1:]
		items = append(items, sentence(string(e.Verb))+" "+code(short)+" at "+o.spot(e.File, e.Line))
	}
	return items
}

func (o Options) siteItems(changes []diff.SiteChange) []string {
	var items []string
	for _, c := range changes {
		s, status := standing(c)
		items = append(items, fmt.Sprintf("%s %s at %s (%s)", sentence(string(c.Verb)), code(s.Call), o.spot(s.File, s.Line), status))
	}
	return items
}
