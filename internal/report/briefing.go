package report

import (
	"fmt"
	"io"
	"strconv"
	"strings"

	"github.com/destructlint/destructlint/allowlist"
	"github.com/destructlint/destructlint/internal/site"
	"github.com/destructlint/destructlint/internal/triage"
)

// A Briefing tells someone who has just adopted a codebase where to begin.
type Briefing struct {
	Pending     []*site.Site // the gravest first
	Disposable  []triage.Suggestion
	TestSupport []triage.Group
}

// briefingItems is the length of each list in a briefing.
const briefingItems = 5

// Brief writes a briefing, or nothing if there is nothing to review.
func Brief(w io.Writer, b Briefing, o Options) error {
	if len(b.Pending) == 0 {
		return nil
	}
	p := &page{Options: o}
	p.blank()
	p.linef("%s to review: %s.", p.paint(bold, count(len(b.Pending), "site")), p.riskTally(b.Pending))
	p.gravest(b.Pending[:min(len(b.Pending), briefingItems)])
	p.disposable(b.Disposable)
	p.testSupport(b.TestSupport)
	p.subheading("Where to begin")
	p.linef("  One site at a time: %s", p.paint(bold, o.command("review")))
	p.linef("  As a list:          %s", p.paint(bold, o.command("list", "--status", "debt")))
	p.linef("  As a picture:       %s", p.paint(bold, o.command("list", "--format", "html")+" > sites.html"))
	return p.writeTo(w)
}

// riskTally counts the sites by risk, the highest first.
func (p *page) riskTally(sites []*site.Site) string {
	var parts []string
	for _, risk := range []site.Risk{site.High, site.Medium, site.Low} {
		if n := triage.CountRisk(sites, risk); n > 0 {
			parts = append(parts, p.paint(riskStyle(risk), fmt.Sprintf("%d %s", n, risk)))
		}
	}
	return strings.Join(parts, ", ") + " risk"
}

func (p *page) gravest(sites []*site.Site) {
	p.subheading("The gravest")
	for i, s := range sites {
		place := p.paint(cyan, printable(fmt.Sprintf("%s:%d", p.fromDir(s.File), s.Line)))
		p.hang(fmt.Sprintf("  %d. %s  %s  ", i+1, place, printable(string(s.Rule))), 5, printable(shortTarget(s)))
		cause := s.Why
		if isHazard(s) {
			cause = headline(s)
		}
		p.hang("     "+p.paint(riskStyle(s.Risk), string(s.Risk)+" risk"), 5, printable(withCause("", cause)))
	}
}

func (p *page) disposable(suggestions []triage.Suggestion) {
	if len(suggestions) == 0 {
		return
	}
	p.subheading("One statement could settle many")
	p.hang("  ", 2, "Only you can know whether this data is disposable: run a command only if all that it covers can be made again.")
	for _, s := range suggestions {
		p.hang("  - ", 4, p.suggestion(s)+", such as "+printable(mainAlternative(s.Sites[0])))
		p.linef("      %s", p.paint(bold, p.disposableCommand(s.Declaration)))
	}
}

func (p *page) suggestion(s triage.Suggestion) string {
	return fmt.Sprintf("%s: %s (%s)", subject(s.Declaration), count(len(s.Sites), "site"), p.riskTally(s.Sites))
}

func (p *page) testSupport(groups []triage.Group) {
	if len(groups) == 0 {
		return
	}
	p.subheading("Packages that look like test support")
	p.hang("  ", 2, "If only tests use them, add this under [rules] in "+allowlist.FileName+", and run "+p.command("prune")+":")
	p.linef("      test_packages = [")
	for _, g := range groups[:min(len(groups), briefingItems)] {
		p.linef("        %s, # %s", printable(strconv.Quote(g.Name)), count(len(g.Sites), "site"))
	}
	if n := len(groups) - briefingItems; n > 0 {
		p.linef("        # and %s", count(n, "more package"))
	}
	p.linef("      ]")
}
