package report

import (
	"fmt"
	"slices"
	"strings"

	"github.com/destructlint/destructlint/allowlist"
	"github.com/destructlint/destructlint/internal/site"
)

// summary stands between the findings and the verdict.
func (p *page) summary(r *site.Report) {
	for _, s := range p.advice(r) {
		p.hint(s)
	}
	for _, line := range p.coverage(r.Coverage) {
		p.linef("%s", printable(line))
	}
}

func (p *page) hint(s step) {
	p.linef("%s %s: %s", p.paint(cyan, "note:"), printable(s.purpose), p.paint(bold, s.command))
}

func (p *page) verdict(outcome site.Outcome, text string) {
	switch outcome {
	case site.Clean:
		p.linef("%s %s", p.paint(green, "ok:"), text)
	case site.Findings:
		p.linef("%s %s", p.paint(red, "FAIL:"), text)
	default:
		p.linef("%s %s", p.paint(red, "INCOMPLETE:"), text)
	}
}

// advice returns the next steps that concern no single finding.
func (o Options) advice(r *site.Report) []step {
	var steps []step
	unadopted := func(m site.Module) bool {
		return m.Text == nil && slices.ContainsFunc(r.Sites, func(s site.Site) bool {
			return s.Module == m.Dir && s.Status == site.Violation
		})
	}
	if i := slices.IndexFunc(r.Modules, unadopted); i >= 0 {
		purpose := r.Modules[i].Path + " has no " + allowlist.FileName + "; to start green, with today's sites as debt"
		steps = append(steps, step{purpose, o.command("init")})
	}
	if n := hazards(r, site.Debt); n > 0 {
		purpose := "the debt holds " + count(n, "hazard") + "; to review the likely bugs first"
		steps = append(steps, step{purpose, o.command("list", "--status", "debt", "--rule", "hazard.*")})
	}
	return steps
}

func hazards(r *site.Report, status site.Status) int {
	n := 0
	for i := range r.Sites {
		if s := &r.Sites[i]; s.Status == status && isHazard(s) {
			n++
		}
	}
	return n
}

// coverage says what was read and what was not.
func (o Options) coverage(c site.Coverage) []string {
	read := fmt.Sprintf("read %s in %s", count(c.Files, "file"), count(c.Packages, "package"))
	if len(c.Builds) > 0 {
		read += ", built as " + some(c.Builds)
	}
	if c.Narrowed {
		read += " (a narrowed run: other code was not judged)"
	}
	lines := []string{read}
	if n := len(c.NestedModules); n > 0 {
		lines = append(lines, "not read: "+count(n, "nested module")+": "+some(o.allFromDir(c.NestedModules)))
	}
	if n := len(c.Excluded); n > 0 {
		lines = append(lines, "errors excused in "+count(n, "file")+" that the policy excludes: "+some(o.allFromDir(c.Excluded)))
	}
	return lines
}

func (o Options) allFromDir(files []string) []string {
	paths := make([]string, len(files))
	for i, file := range files {
		paths[i] = o.fromDir(file)
	}
	return paths
}

// some lists the first few items. Spaces part them, since a build has commas.
func some(items []string) string {
	const shown = 6
	if len(items) <= shown+1 {
		return strings.Join(items, " ")
	}
	return fmt.Sprintf("%s and %d more", strings.Join(items[:shown], " "), len(items)-shown)
}

// tally counts the sites by status, the worst first, and the problems.
func tally(r *site.Report) string {
	text := count(r.Count(site.Violation), "violation")
	if n := hazards(r, site.Violation); n > 0 {
		text += " (" + count(n, "hazard") + ")"
	}
	for _, status := range slices.Backward(site.Statuses()) {
		optional := status == site.Disposable || status == site.Advice // version 1 has neither
		if status != site.Violation && (!optional || r.Count(status) > 0) {
			text += fmt.Sprintf(", %d %s", r.Count(status), status)
		}
	}
	if n := len(untoldProblems(r)); n > 0 {
		text += "; " + count(n, "problem")
	}
	return text
}
