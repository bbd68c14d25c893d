package report

import (
	"fmt"
	"io"
	"slices"
	"time"

	"github.com/destructlint/destructlint/internal/site"
	"github.com/destructlint/destructlint/internal/triage"
)

// A Layout says how to arrange a list. The zero Layout gives every site, in the
// order of the source.
type Layout struct {
	GravestFirst bool
	GroupBy      triage.Key
	OmitQuiet    bool // leave out the sites that are off or proven
}

// List writes the sites of r, whatever their status.
func List(w io.Writer, r *site.Report, l Layout, o Options) error {
	switch o.Format {
	case "", Text:
		return listText(r, l, o).writeTo(w)
	case JSON:
		return writeJSON(w, listJSON(r, l, o))
	case HTML:
		return writeHTML(w, r, o)
	}
	return fmt.Errorf("list has no format %q: its formats are %s, %s and %s", o.Format, Text, JSON, HTML)
}

func (l Layout) groups(r *site.Report) []triage.Group {
	sites := triage.Sites(r, func(s *site.Site) bool { return !l.OmitQuiet || !triage.IsQuiet(s) })
	if l.GravestFirst {
		slices.SortStableFunc(sites, triage.Compare)
	}
	return l.GroupBy.Groups(sites)
}

func listJSON(r *site.Report, l Layout, o Options) jsonCensus {
	census := censusJSON(r, o)
	census.Sites = census.Sites[:0]
	for _, group := range l.groups(r) {
		for _, s := range group.Sites {
			out := o.siteJSON(s)
			out.Group = group.Name
			census.Sites = append(census.Sites, *out)
		}
	}
	return census
}

func listText(r *site.Report, l Layout, o Options) *page {
	p := &page{Options: o}
	if l.GravestFirst && l.GroupBy == "" {
		l.GroupBy = triage.ByRisk
	}
	groups := l.groups(r)
	statusWidth, ruleWidth, shown := len(site.Violation), 0, 0
	for _, group := range groups {
		for _, s := range group.Sites {
			statusWidth, ruleWidth, shown = max(statusWidth, len(s.Status)), max(ruleWidth, len(s.Rule)), shown+1
		}
	}
	for _, group := range groups {
		if l.GroupBy != "" {
			p.groupHeading(group, l.GroupBy)
		}
		for _, s := range group.Sites {
			p.row(s, statusWidth, ruleWidth)
		}
		p.blank()
	}
	for _, problem := range untoldProblems(r) {
		p.finding(o.problem(problem))
	}
	if n := len(r.Sites) - shown; n > 0 {
		p.hint(step{count(n, "site") + " left out as off or proven; to see all", o.command("list", "--all")})
	}
	if n := len(triage.Pending(r)); n > 0 && l.GravestFirst {
		p.hint(step{"the gravest are at the top; to go through the " + count(n, "unreviewed site"), o.command("review")})
	}
	for _, line := range o.coverage(r.Coverage) {
		p.linef("%s", printable(line))
	}
	p.linef("%s: %s", count(len(r.Sites), "site"), tally(r))
	return p
}

func (p *page) groupHeading(g triage.Group, key triage.Key) {
	size := count(len(g.Sites), "site")
	if key != triage.ByRisk {
		size += ": " + p.riskTally(g.Sites)
	}
	p.linef("%s (%s)", p.paint(bold, "== "+printable(g.Name)), size)
}

func (p *page) row(s *site.Site, statusWidth, ruleWidth int) {
	p.linef("%s  %-*s  %s  %s",
		p.paint(statusStyle(s.Status), fmt.Sprintf("%-*s", statusWidth, s.Status)), ruleWidth, printable(string(s.Rule)),
		p.paint(bold, printable(fmt.Sprintf("%s:%d:%d", p.fromDir(s.File), s.Line, s.Column))), printable(clip(s.Call, excerptCells)))
	for _, detail := range details(s) {
		p.hang(fmt.Sprintf("%*s", statusWidth+2, ""), statusWidth+4, printable(detail))
	}
}

func statusStyle(status site.Status) style {
	switch status {
	case site.Violation:
		return red
	case site.Debt:
		return yellow
	case site.Advice:
		return cyan
	case site.Off:
		return blue
	}
	return green
}

// details says what a site destroys, and why it has its status.
func details(s *site.Site) []string {
	var lines []string
	add := func(label, text string) {
		if text != "" {
			lines = append(lines, label+text)
		}
	}
	if isHazard(s) {
		add("hazard: ", headline(s))
	}
	if s.Target != "" {
		add("target: ", fmt.Sprintf("%s (%s, %s risk)", s.Target, s.Origin, s.Risk))
	}
	add("via ", chain(s))
	if !s.Certain {
		add("", uncertainNote)
	}
	if s.Status == site.Proven || s.Status == site.Routed || s.Status == site.Disposable {
		add("proof: ", s.Proof)
	}
	if s.Former != nil {
		add("", lapse(s))
	}
	if s.Entry != nil {
		add("reason: ", s.Entry.Reason)
		add("owner: ", s.Entry.Owner)
		add("expires: ", day(s.Entry.Expires))
	}
	return lines
}

func day(t time.Time) string {
	if t.IsZero() {
		return ""
	}
	return t.Format(time.DateOnly)
}
