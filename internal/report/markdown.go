package report

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/destructlint/destructlint/internal/diff"
	"github.com/destructlint/destructlint/internal/site"
)

// A job summary holds 1 MiB, and a reader far less.
const (
	sectionItems = 40
	sectionBytes = 64 << 10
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

// diffMarkdown is for a reviewer in a hurry: the verdict, then what needs a
// decision, with all else folded away.
func diffMarkdown(d *diff.Result, o Options) *page {
	p := &page{Options: o}
	all := gravestFirst(findings(d.Head, o))
	added, others := newSites(d)
	p.heading(d.Outcome(), diffHeadline(d))
	p.linef("Since %s: %s.\n", code(d.Ref), movement(d))
	for _, remark := range remarks(d) {
		p.linef("> %s\n", sentence(remark))
	}
	p.section("To fix", p.items(failing(all, true)))
	if d.Accepted {
		p.section("Loosens the gate (accepted)", p.items(loosenings(d)))
	} else {
		p.section("Loosens the gate (needs `--accept-loosening`)", p.items(loosenings(d)))
	}
	p.section("Approvals to review", p.items(reviews(d)))
	p.section("New sites that pass without an approval", p.siteItems(added))
	p.section("Inside the guard", p.guardItems(d.Guard))
	p.folded(count(len(others), "other site"), p.siteItems(others))
	p.footer(all, d.Head)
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

func diffHeadline(d *diff.Result) string {
	phrases := counted(faults(d.Head), len(d.Loosenings), "loosening", "")
	phrases = counted(phrases, len(reviews(d)), "approval", " to review")
	added, _ := newSites(d)
	phrases = counted(phrases, len(added), "new site", " to note")
	phrases = counted(phrases, len(d.Guard), "change", " in the guard")
	phrases = counted(phrases, len(d.Adopted), "new policy", " to review")
	return cmp.Or(strings.Join(phrases, ", "), "nothing to review")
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

func (o Options) guardItems(edits []diff.GuardEdit) []string {
	var items []string
	for _, e := range edits {
		short := e.Name[strings.LastIndexByte(e.Name, '/')+1:]
		items = append(items, sentence(string(e.Verb))+" "+code(short)+" at "+o.spot(e.File, e.Line))
	}
	return items
}

func (o Options) siteItems(changes []diff.SiteChange) []string {
	var items []string
	for _, c := range changes {
		s, status := standing(c)
		items = append(items, fmt.Sprintf("%s %s at %s (%s)", sentence(string(c.Verb)), code(s.Call), o.spot(s.File, s.Line), status))
	}
	return items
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
	start := p.text.Len()
	for i, item := range items {
		if i == sectionItems || p.text.Len()-start+len(item) > sectionBytes {
			p.linef("- And %d more, which `--format text` shows", len(items)-i)
			break
		}
		p.linef("- %s", item)
	}
	p.blank()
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
