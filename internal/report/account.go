package report

import (
	"fmt"
	"slices"
	"strings"

	"github.com/destructlint/destructlint/internal/site"
)

// stepsInFinding is how many steps of a target's path a finding shows. The
// command "explain" shows them all.
const stepsInFinding = 5

// accountNotes says what a site destroys and how much that matters, for the
// formats that have only notes.
func accountNotes(a site.Account) []note {
	var notes []note
	if a.Target != "" {
		notes = append(notes, note{"destroys", a.Target})
	}
	if a.Risk != "" {
		notes = append(notes, note{prose: withCause(string(a.Risk)+" risk", a.Why)})
	}
	return notes
}

func withCause(text, cause string) string {
	if cause == "" {
		return text
	}
	return text + ": " + cause
}

// account writes the target, the risk and the path of a finding in text.
func (p *page) account(shown *site.Site, aside func(label, text string)) {
	a := shown.Account
	if a.Target != "" {
		aside("target", printable(a.Target)+" (origin: "+string(a.Origin)+")")
	}
	aside("risk", withCause(p.paint(riskStyle(a.Risk), string(a.Risk)), printable(a.Why)))
	label := "from"
	for _, s := range abridge(p.codeSteps(approach(shown)), stepsInFinding) {
		aside(label, strings.TrimPrefix(s.Place+": ", ": ")+s.Note)
		label = "then"
	}
}

// approach returns the steps of a site's path without a last one that is the site
// itself, which is shown anyway.
func approach(s *site.Site) []site.Step {
	if n := len(s.From); n > 0 && s.From[n-1].File == s.File && s.From[n-1].Line == s.Line {
		return s.From[:n-1]
	}
	return s.From
}

// abridge leaves at most limit steps. The first and the last say the most, so a
// count takes the place of the middle.
func abridge(steps []codeStep, limit int) []codeStep {
	n, kept := len(steps), limit-1
	if n <= limit {
		return steps
	}
	return slices.Concat(steps[:(kept+1)/2], []codeStep{{Note: fmt.Sprintf("… %d more", n-kept)}}, steps[n-kept/2:])
}

func riskStyle(risk site.Risk) style {
	switch risk {
	case site.High:
		return red
	case site.Medium:
		return yellow
	}
	return blue
}
