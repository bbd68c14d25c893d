package report

import (
	"fmt"
	"slices"
	"strings"

	"github.com/destructlint/destructlint/internal/site"
	"github.com/destructlint/destructlint/internal/triage"
)

// A Screen words what the command "review" shows. No text ends in a line feed.
type Screen struct{ Options }

func (s Screen) text(write func(*page)) string {
	p := &page{Options: s.Options}
	write(p)
	return strings.TrimSuffix(p.text.String(), "\n")
}

// Site is the explanation of a site under a ruled title. The keys of the prompt
// take the place of its commands. If rows is not 0, its lists are abridged as far
// as it takes to keep the code on a screen of that height.
func (s Screen) Site(title string, r *site.Report, shown *site.Site, rows int) (text string, abridged bool) {
	const promptRows = 3
	title = "── " + title + " "
	title += strings.Repeat("─", max(0, s.Width-widthOf(title)))
	whole := newExplainer(r, s.Options).explain(shown)
	// Why a site is not proven matters to its author more than to its reviewer.
	whole.Facts = slices.DeleteFunc(whole.Facts, func(f fact) bool { return f.Label == doubtLabel })
	longest := max(len(whole.From), len(whole.Deciders))
	for limit := longest; ; limit-- {
		e := whole
		e.From, e.Deciders = abridge(whole.From, limit), abridge(whole.Deciders, limit)
		text = s.text(func(p *page) {
			p.blank()
			p.linef("%s", p.paint(riskStyle(shown.Risk), title))
			p.explanation(e)
			p.blank()
		})
		// The origin is always worth its rows.
		if rows == 0 || limit <= 2 || strings.Count(text, "\n")+promptRows <= rows {
			return text, limit < longest
		}
	}
}

// A Key is an answer to a prompt.
type Key struct {
	Letter byte
	Name   string
}

// Prompt names the keys. The last reason stands above them, since one key approves with it.
func (s Screen) Prompt(lastReason string, keys []Key) string {
	return s.text(func(p *page) {
		if lastReason != "" {
			p.hang("Last reason: ", 2, printable(lastReason))
		}
		var names []string
		for _, k := range keys {
			names = append(names, p.paint(cyan, string(k.Letter))+" "+k.Name)
		}
		p.linef("%s > ", strings.Join(names, "  "))
	})
}

// Choices numbers the declarations from 1.
func (s Screen) Choices(all []triage.Suggestion) string {
	return s.text(func(p *page) {
		for i, suggestion := range all {
			p.hang("  "+p.paint(cyan, fmt.Sprint(i+1))+"  ", 5, p.suggestion(suggestion))
		}
	})
}

// Declaration shows every site that a declaration would settle, before the user makes it.
func (s Screen) Declaration(d triage.Suggestion) string {
	return s.text(func(p *page) {
		p.hang("This settles ", 2, p.suggestion(d))
		for _, settled := range d.Sites {
			risk := p.paint(riskStyle(settled.Risk), fmt.Sprintf("%-6s", settled.Risk))
			p.hang("  "+risk+"  ", 10, printable(fmt.Sprintf("%s:%d  %s", p.fromDir(settled.File), settled.Line, shortTarget(settled))))
		}
		warning := "Future sites that fit will pass too. Only you can know whether all of this can be made again."
		if d.TrustNames {
			warning += " It also trusts the names joined below the directory not to climb out of it."
		}
		p.hang("", 0, warning)
	})
}

// Saved confirms a decision.
func (s Screen) Saved(what string) string {
	return s.text(func(p *page) { p.linef("%s", p.paint(green, "Saved "+what+".")) })
}

// Standing says what a review has done and what is left.
func (s Screen) Standing(settled int, r *site.Report) string {
	return s.text(func(p *page) {
		if settled > 0 {
			p.linef("You settled %s. Next: commit the policy.", count(settled, "site"))
		}
		if left := triage.Pending(r); len(left) > 0 {
			p.linef("%s left to review: %s.", count(len(left), "site"), p.riskTally(left))
		} else {
			p.linef("Nothing is left to review.")
		}
		if r.Outcome() != site.Clean {
			p.linef("The gate fails. To see why: %s", p.paint(bold, p.command("check")))
		}
	})
}
