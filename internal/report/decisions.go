package report

import (
	"fmt"

	"github.com/destructlint/destructlint/internal/diff"
)

const decisionCode = "decision-changed"

// decisions returns the edits that reach a site of high risk. Each stands at the edit.
func decisions(d *diff.Result, spell func(file string) string) []finding {
	var all []finding
	for _, c := range d.Decisions {
		s := c.Site
		f := finding{level: levelNote, code: decisionCode, title: c.What, file: c.File, line: c.Line}
		f.notes = []note{{fmt.Sprintf("it bears on %s at %s:%d:", s.Rule, spell(s.File), s.Line), s.Call}}
		if s.Target != "" {
			f.notes = append(f.notes, note{"which destroys", s.Target})
		}
		if c.Others > 0 {
			f.notes = append(f.notes, note{prose: "and on " + count(c.Others, "other site")})
		}
		all = append(all, f)
	}
	return all
}

// decisionMessage says the same in one sentence.
func (o Options) decisionMessage(c diff.DecisionChange) string {
	text := fmt.Sprintf("%s; it bears on %s at %s:%d", c.What, c.Site.Rule, o.fromDir(c.Site.File), c.Site.Line)
	if c.Others > 0 {
		text += ", and on " + count(c.Others, "other site")
	}
	return text
}
