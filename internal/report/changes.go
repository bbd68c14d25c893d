package report

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/destructlint/destructlint/allowlist"
	"github.com/destructlint/destructlint/internal/diff"
	"github.com/destructlint/destructlint/internal/digest"
	"github.com/destructlint/destructlint/internal/site"
)

const acceptAdvice = "if that is meant, run again with --accept-loosening"

func loosenings(d *diff.Result) []finding {
	var all []finding
	for _, l := range d.Loosenings {
		f := finding{level: levelError, code: string(l.Kind), title: l.Message, file: l.File, line: l.Line}
		if d.Accepted {
			f.level = levelWarning
		}
		f.pointAt(l.Site)
		all = append(all, f)
	}
	return all
}

// pointAt moves a finding from the policy to the code, if that is known.
func (f *finding) pointAt(s *site.Site) {
	if s != nil {
		f.file, f.line, f.site = s.File, s.Line, s
	}
}

// reviews returns the entries that pass the gate on somebody's word, with the
// easiest to overlook first.
func reviews(d *diff.Result) []finding {
	var all []finding
	for _, verb := range []diff.EntryVerb{diff.Repinned, diff.Approved, diff.Promoted, diff.Reworded} {
		for _, c := range d.Entries {
			if c.Verb == verb {
				all = append(all, review(c))
			}
		}
	}
	isHazardous := func(f finding) int {
		if f.site != nil && isHazard(f.site) {
			return -1
		}
		return 0
	}
	slices.SortStableFunc(all, func(a, b finding) int { return isHazardous(a) - isHazardous(b) })
	return all
}

func review(c diff.EntryChange) finding {
	f := finding{level: levelNote, code: string(c.Verb), title: reviewTitle(c), file: c.File, line: c.After.Line}
	f.pointAt(c.Site)
	switch {
	case c.Site == nil:
		f.notes = append(f.notes, note{"for", c.After.Call})
	case isHazard(c.Site):
		f.notes = append(f.notes, note{prose: "the risk: " + headline(c.Site)})
	case c.Verb == diff.Approved:
		f.notes = siteNotes(c.Site)
	}
	if c.Before != nil {
		f.notes = append(f.notes, codeChanges(c)...)
	}
	if c.After.Reason != "" {
		f.notes = append(f.notes, note{prose: "reason: " + c.After.Reason})
	}
	if c.Before != nil && c.Before.Reason != "" && c.Before.Reason != c.After.Reason {
		f.notes = append(f.notes, note{prose: "the reason was: " + c.Before.Reason})
	}
	return f
}

// codeChanges says how the code of an entry differs from what was pinned.
func codeChanges(c diff.EntryChange) []note {
	var notes []note
	switch {
	case digest.Agree(c.Before.Pin, c.After.Pin):
	case c.Before.Target != c.After.Target && c.Before.Target != "" && c.After.Target != "":
		notes = append(notes, note{"the target was", c.Before.Target}, note{"and is now", c.After.Target})
	case c.Before.Call != c.After.Call:
		notes = append(notes, note{"was:", c.Before.Call})
	default:
		notes = append(notes, note{prose: "the call reads the same, but what feeds it has changed"})
	}
	for _, check := range c.Lost {
		notes = append(notes, note{"lost the check:", check})
	}
	if len(c.Lost) > 0 { // a check that is edited is one lost and one gained
		for _, check := range c.After.ChecksMissingFrom(c.Before.Site) {
			notes = append(notes, note{"now checks:", check})
		}
	}
	return notes
}

func reviewTitle(c diff.EntryChange) string {
	rule := c.After.Rule
	switch {
	case c.Verb == diff.Approved:
		return "new approval of " + rule
	case c.Verb == diff.Promoted:
		return "debt approved: " + rule
	case c.Verb == diff.Reworded:
		return "new reason for " + rule
	case c.After.Kind == allowlist.Debt:
		return "code changed, still unreviewed debt: " + rule
	case c.After.Reason == c.Before.Reason:
		return "code changed, reason did not: " + rule
	}
	return "code and reason changed: " + rule
}

func guardEdits(d *diff.Result) []finding {
	var all []finding
	for _, e := range d.Guard {
		all = append(all, finding{
			level: levelNote, code: "guard-changed", title: string(e.Verb) + " in the guard: " + e.Name, file: e.File, line: e.Line,
		})
	}
	return all
}

// otherSites returns the changes of the census that no finding tells.
func otherSites(d *diff.Result) []diff.SiteChange {
	told := make(map[*site.Site]bool)
	for _, f := range slices.Concat(loosenings(d), reviews(d)) {
		if f.site != nil {
			told[f.site] = true
		}
	}
	return slices.DeleteFunc(slices.Clone(d.Sites), func(c diff.SiteChange) bool {
		return c.After != nil && (told[c.After] || c.After.Status == site.Violation)
	})
}

// newSites parts the other sites into those that let the change destroy
// something new, and the rest. An unenforced site is of the first kind when the
// change loosens the gate, since that may be why it is unenforced.
func newSites(d *diff.Result) (added, rest []diff.SiteChange) {
	for _, c := range otherSites(d) {
		if c.Verb == diff.Added && c.After.Status != site.Proven && (c.After.Status != site.Off || len(d.Loosenings) > 0) {
			added = append(added, c)
		} else {
			rest = append(rest, c)
		}
	}
	return added, rest
}

// standing returns the site that c is about, and its status across the change.
func standing(c diff.SiteChange) (*site.Site, string) {
	s := cmp.Or(c.After, c.Before)
	switch {
	case c.Verb == diff.Removed:
		return s, "was " + string(s.Status)
	case c.Verb == diff.Changed && c.Before.Status != s.Status:
		return s, string(s.Status) + ", was " + string(c.Before.Status)
	}
	return s, string(s.Status)
}

// remarks returns what concerns the change as a whole.
func remarks(d *diff.Result) []string {
	var all []string
	for _, m := range d.Adopted {
		all = append(all, adoption(m))
	}
	for _, u := range d.Upgrades {
		text := u.Module.Path + ` upgrades its policy to version 2; beside what "destructlint upgrade" writes, it has the changes shown here`
		if u.Exact {
			text = u.Module.Path + ` upgrades its policy to version 2, with the entries that "destructlint upgrade" writes`
		}
		all = append(all, text)
	}
	verbs := make(map[diff.EntryVerb]int)
	for _, c := range d.Entries {
		verbs[c.Verb]++
	}
	if n := verbs[diff.Inherited]; n > 0 {
		all = append(all, "the policy is stricter, and inherits "+count(n, "existing site")+" as debt")
	}
	if n := verbs[diff.Renamed]; n > 0 {
		all = append(all, count(n, "entry")+" followed a renamed function")
	}
	return append(all, d.Notes...)
}

// adoption sums up a first policy, which is compared with nothing.
func adoption(m site.Module) string {
	kinds := make(map[allowlist.Kind]int)
	for _, e := range m.Policy.Entries {
		kinds[e.Kind]++
	}
	text := fmt.Sprintf("%s adopts destructlint, with %s and %s", m.Path,
		count(kinds[allowlist.Debt], "debt entry"), count(kinds[allowlist.Allow], "approval"))
	list := func(label string, names []allowlist.Name) {
		for _, name := range names {
			text, label = text+label+name.Text, ", "
		}
	}
	list("; the guard is ", slices.Concat(m.Policy.Guard.Packages, m.Policy.Guard.Functions))
	list("; it disables ", m.Policy.Rules.Disable)
	var disposable []allowlist.Name
	for _, x := range m.Policy.Disposables {
		disposable = append(disposable, cmp.Or(x.Under, x.Name))
	}
	list("; it calls disposable ", disposable)
	return text + "; read its " + allowlist.FileName + " whole"
}

// movement sums up the census and the debt across the change.
func movement(d *diff.Result) string {
	var parts []string
	for _, verb := range []diff.Verb{diff.Added, diff.Changed, diff.Removed} {
		n := 0
		for _, c := range d.Sites {
			if c.Verb == verb {
				n++
			}
		}
		switch {
		case n > 0 && parts == nil:
			parts = append(parts, count(n, "site")+" "+string(verb))
		case n > 0:
			parts = append(parts, fmt.Sprint(n, " ", verb))
		}
	}
	text := cmp.Or(strings.Join(parts, ", "), "no site changed")
	if d.DebtBefore != d.DebtAfter {
		text += fmt.Sprintf("; debt went from %d to %d", d.DebtBefore, d.DebtAfter)
	}
	return text
}

// diffTally is the last line of a diff.
func diffTally(d *diff.Result) string {
	text := tally(d.Head)
	if n := len(d.Loosenings); n > 0 {
		text += "; " + count(n, "loosening")
		if d.Accepted {
			text += " accepted"
		}
	}
	if n := len(d.Decisions); n > 0 {
		text += "; " + count(n, "changed decision") + " to review"
	}
	return text
}
