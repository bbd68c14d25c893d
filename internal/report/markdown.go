package report

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/destructlint/destructlint/internal/site"
)

// A comment on a pull request holds 65,536 characters, and a reader far fewer.
// The lists stay below listBytes together, and the rest is bounded by inlineLimit.
const (
	sectionItems = 40
	listBytes    = 56 << 10
)

func checkMarkdown(r *site.Report, o Options) *page {
	p := &page{Options: o}
	all := gravestFirst(findings(r, o))
	p.heading(r.Outcome(), cmp.Or(strings.Join(faults(r), ", "), "no violations"))
	p.section("To fix", p.items(failing(all, true)))
	p.section("Notes", p.items(failing(all, false)))
	p.footer(all, r)
	return p
}

func (p *page) heading(outcome site.Outcome, text string) {
	mark := map[site.Outcome]string{site.Clean: "✅ destructlint passes", site.Findings: "❌ destructlint fails", site.Failed: "⚠️ destructlint is incomplete"}
	p.linef("## %s: %s\n", mark[outcome], text)
}

// counted keeps the phrase for n things if there are any.
func counted(phrases []string, n int, noun, suffix string) []string {
	if n == 0 {
		return phrases
	}
	return append(phrases, count(n, noun)+suffix)
}

func faults(r *site.Report) []string {
	n := hazards(r, site.Violation)
	phrases := counted(nil, n, "hazard", "")
	phrases = counted(phrases, r.Count(site.Violation)-n, "unapproved site", "")
	return counted(phrases, len(untoldProblems(r)), "problem", "")
}

func failing(all []finding, fails bool) []finding {
	return slices.DeleteFunc(slices.Clone(all), func(f finding) bool { return (f.level != levelNote) != fails })
}

func (p *page) items(all []finding) []string {
	items := make([]string, len(all))
	for i, f := range all {
		items[i] = p.item(f)
	}
	return items
}

// item gives what happens, then the code and its place, then a line a note. A
// backslash at the end of a line breaks it.
func (o Options) item(f finding) string {
	lines := []string{"**" + sentence(f.title) + "**"}
	f.notes = append(accountNotes(f.account), f.notes...)
	if f.level == levelHazard {
		// Its first sentence is the risk, and any other the remedy.
		risk, remedy, found := strings.Cut(f.title, ". ")
		lines[0] = "🔥 **" + prose("Hazard: "+risk) + "**"
		if found {
			f.notes = append([]note{{prose: remedy}}, f.notes...)
		}
	}
	switch {
	case f.site != nil && f.code == string(f.site.Rule):
		lines = append(lines, code(f.site.Call)+" at "+o.spot(f.file, f.line)+" ("+code(f.code)+")")
	case f.site != nil:
		lines = append(lines, code(f.site.Call)+" at "+o.spot(f.file, f.line))
	case f.file != "":
		lines[0] += " (" + o.spot(f.file, f.line) + ")"
	}
	const shown = 8
	for _, n := range f.notes[:min(len(f.notes), shown)] {
		line := sentence(n.prose)
		if n.code != "" {
			line += " " + code(n.code)
		}
		lines = append(lines, line)
	}
	if n := len(f.notes) - shown; n > 0 {
		lines = append(lines, "And "+count(n, "more line"))
	}
	return strings.Join(lines, "\\\n  ")
}

func (o Options) spot(file string, line int) string {
	if line == 0 {
		return code(o.fromRoot(file))
	}
	return code(fmt.Sprintf("%s:%d", o.fromRoot(file), line))
}

func (p *page) section(title string, items []string) {
	if len(items) > 0 {
		p.linef("### %s\n", title)
		p.bullets(items)
	}
}

func (p *page) folded(title string, items []string) {
	if len(items) > 0 {
		p.linef("<details><summary>%s</summary>\n", title)
		p.bullets(items)
		p.linef("</details>\n")
	}
}

func (p *page) bullets(items []string) {
	p.list("- %s", items)
	p.blank()
}

// list takes at most a third of the room that is left, so that later lists have some.
func (p *page) list(format string, items []string) {
	limit := p.text.Len() + (listBytes-p.text.Len())/3
	for i, item := range items {
		if i == sectionItems || p.text.Len()+len(item) > limit {
			p.linef(format, fmt.Sprintf("And %d more, which `--format text` shows", len(items)-i))
			return
		}
		p.linef(format, item)
	}
}

// footer holds what the author needs and the reviewer does not.
func (p *page) footer(all []finding, r *site.Report) {
	var commands []string
	told := make(map[step]bool)
	steps := p.advice(r)
	for _, f := range all {
		steps = append(steps, f.steps...)
	}
	for _, s := range steps {
		if !told[s] {
			told[s] = true
			commands = append(commands, sentence(s.purpose)+": "+span(s.command))
		}
	}
	p.folded("What to type next", commands)
	p.linef("<sub>%s. %s.</sub>", tally(r), sentence(strings.Join(p.coverage(r.Coverage), "; ")))
}
