package report

import (
	"fmt"
	"slices"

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
func (p *page) account(a site.Account, aside func(label, text string)) {
	if a.Target != "" {
		aside("target", printable(a.Target)+" (origin: "+string(a.Origin)+")")
	}
	if a.Risk != "" {
		aside("risk", withCause(p.paint(riskStyle(a.Risk), string(a.Risk)), printable(a.Why)))
	}
	var steps []string
	for _, s := range a.From {
		steps = append(steps, printable(fmt.Sprintf("%s:%d: %s", p.fromDir(s.File), s.Line, s.Note)))
	}
	if n := len(steps); n > stepsInFinding {
		// The origin and the last steps before the site say the most.
		const kept = stepsInFinding - 1
		steps = slices.Replace(steps, kept/2, n-kept/2, "… "+count(n-kept, "more step"))
	}
	for i, text := range steps {
		if i == 0 {
			aside("from", text)
		} else {
			aside("then", text)
		}
	}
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
