package report

import (
	"fmt"
	"time"

	"github.com/destructlint/destructlint/internal/site"
)

func listText(r *site.Report, o Options) *page {
	p := &page{Options: o}
	ruleWidth := 0
	for i := range r.Sites {
		ruleWidth = max(ruleWidth, len(r.Sites[i].Rule))
	}
	indent := len(site.Violation)
	if r.Count(site.Disposable) > 0 {
		indent = len(site.Disposable)
	}
	for i := range r.Sites {
		s := &r.Sites[i]
		p.linef("%s  %-*s  %s:%d:%d  %s",
			p.paint(statusStyle(s.Status), fmt.Sprintf("%-*s", indent, s.Status)), ruleWidth, printable(string(s.Rule)),
			printable(o.fromDir(s.File)), s.Line, s.Column, printable(clip(s.Call, excerptCells)))
		for _, detail := range details(s) {
			p.linef("%*s  %s", indent, "", printable(detail))
		}
	}
	if len(r.Sites) > 0 {
		p.blank()
	}
	for _, problem := range untoldProblems(r) {
		p.finding(o.problem(problem))
	}
	for _, line := range o.coverage(r.Coverage) {
		p.linef("%s", printable(line))
	}
	p.linef("%s: %s", count(len(r.Sites), "site"), tally(r))
	return p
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

// details says why a site has its status.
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
