package report

import (
	"fmt"
	"io"
	"slices"
	"strconv"
	"strings"

	"github.com/destructlint/destructlint/internal/site"
)

// Explain writes all that is known about some of the sites of r.
func Explain(w io.Writer, r *site.Report, sites []*site.Site, o Options) error {
	if o.Format == JSON {
		chosen := *r
		chosen.Sites = nil
		for _, s := range sites {
			chosen.Sites = append(chosen.Sites, *s)
		}
		return writeJSON(w, censusJSON(&chosen, o))
	}
	p, x := &page{Options: o}, newExplainer(r, o)
	for i, s := range sites {
		if i > 0 {
			p.blank()
		}
		e := x.explain(s)
		p.explanation(e)
		p.ways(e)
	}
	for _, problem := range r.Problems {
		if problem.Kind.IsError() {
			p.blank()
			p.finding(o.problem(problem))
		}
	}
	return p.writeTo(w)
}

func (p *page) explanation(e explanation) {
	label := string(e.Status) + "[" + printable(string(e.Rule)) + "]"
	p.hang(p.paint(statusStyle(e.Status), label)+": ", 2, e.Headline)
	p.code(e)
	p.blank()
	for _, f := range e.Facts {
		const labelWidth = 8
		label := fmt.Sprintf("%-*s", labelWidth, f.Label)
		switch f.Label {
		case "Risk":
			label = p.paint(riskStyle(e.Risk), label)
		case "or":
			label = fmt.Sprintf("%*s", labelWidth, "or  ")
		case "Hazard":
			label = p.paint(red, label)
		default:
			label = p.paint(bold, label)
		}
		p.hang(label, labelWidth, f.Text)
	}
	p.steps("Where the target comes from", e.From)
	p.steps("Callers that decide it, and are sites too", e.Deciders)
	if len(e.Pinned) > 0 {
		p.subheading("An approval ends with a change to")
	}
	for _, covered := range e.Pinned {
		p.hang("  - ", 4, covered)
	}
}

func (p *page) subheading(text string) {
	p.blank()
	p.linef("%s", p.paint(bold, text))
}

func (p *page) code(e explanation) {
	digits := len(strconv.Itoa(e.Code[len(e.Code)-1].Number))
	p.linef("%*s%s %s in %s", digits, "", p.paint(blue, "-->"), e.Place, e.Func)
	first := slices.IndexFunc(e.Code, func(line codeLine) bool { return line.Marked != "" })
	for i, line := range e.Code {
		gutter := p.paint(blue, fmt.Sprintf("%*d |", digits, line.Number))
		switch {
		case line.Before+line.Marked == "":
			p.linef("%s", gutter)
		case line.Marked == "":
			p.linef("%s %s", gutter, p.fit(line.Before, digits+3))
		default:
			p.linef("%s %s%s%s", gutter, line.Before, p.paint(riskStyle(e.Risk), line.Marked), line.After)
		}
		if i == first {
			marks := strings.Repeat(" ", widthOf(line.Before)) + p.paint(riskStyle(e.Risk), strings.Repeat("^", widthOf(line.Marked)))
			// Below a line that the terminal has wrapped, marks would point at nothing.
			if p.Width == 0 || digits+3+widthOf(line.Before+line.Marked+line.After) <= p.Width {
				p.linef("%*s %s %s", digits, "", p.paint(blue, "|"), marks)
			}
		}
	}
}

func (p *page) steps(title string, steps []codeStep) {
	if len(steps) > 0 {
		p.subheading(title)
	}
	for _, s := range steps {
		switch {
		case s.Place == "":
			p.linef("    %s", s.Note)
		case s.Source == "":
			p.linef("  - %s: %s", p.paint(cyan, s.Place), p.fit(s.Note, widthOf(s.Place)+6))
		default:
			p.hang("  - "+p.paint(cyan, s.Place)+": ", 6, s.Note)
			p.linef("    %s %s", p.paint(blue, "|"), p.fit(s.Source, 6))
		}
	}
}

func (p *page) ways(e explanation) {
	if e.Remedy != "" || len(e.Ways) > 0 {
		p.subheading("Ways to settle it")
	}
	if e.Remedy != "" {
		p.hang("  - ", 4, e.Remedy)
	}
	for _, way := range e.Ways {
		p.hang("  - ", 4, strings.ToUpper(way.Label[:1])+way.Label[1:]+":")
		p.linef("      %s", p.paint(bold, way.Text))
	}
}
