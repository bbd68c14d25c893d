package cli

import (
	"github.com/destructlint/destructlint/internal/report"
	"github.com/destructlint/destructlint/internal/site"
	"github.com/destructlint/destructlint/internal/triage"
)

// brief tells the user who has just adopted the sites of r where to begin.
func (a *app) brief(r *site.Report) error {
	const suggestions = 6
	b := report.Briefing{Pending: triage.Pending(r), TestSupport: triage.TestSupport(r)}
	b.Disposable = triage.Suggestions(b.Pending, suggestions)
	return report.Brief(a.Stdout, b, a.reportOptions(report.Text))
}
