package report

import (
	"slices"
	"strings"

	"github.com/destructlint/destructlint/allowlist"
	"github.com/destructlint/destructlint/internal/rules"
	"github.com/destructlint/destructlint/internal/site"
)

// A level says how much a finding weighs. Its value opens the finding in text.
type level string

const (
	levelNote    level = "note"    // does not fail the gate
	levelWarning level = "warning" // would fail it, but was accepted
	levelError   level = "error"
	levelHazard  level = "hazard"
)

// A finding is one thing to tell, in words that every format shares.
type finding struct {
	level level
	code  string // a rule, or a kind of problem or change
	title string
	file  string // absolute; empty if there is none
	line  int
	site  *site.Site // nil if it is about no site
	notes []note
	help  string
	steps []step

	account site.Account // of the site, if the reader has to judge it
}

// A note is prose, which may lead up to a piece of code.
type note struct{ prose, code string }

func (n note) String() string { return strings.TrimSpace(n.prose + " " + n.code) }

// rank orders findings for the formats whose readers show only the first few.
func (f finding) rank() int {
	if site.ProblemKind(f.code).IsError() {
		return 0
	}
	return 1 + slices.Index([]level{levelHazard, levelError, levelWarning, levelNote}, f.level)
}

func gravestFirst(all []finding) []finding {
	return slices.SortedStableFunc(slices.Values(all), func(a, b finding) int { return a.rank() - b.rank() })
}

// paragraphs returns all that f says, but for its place, as printable lines.
func (f finding) paragraphs() []string {
	lines := []string{printable(f.title)}
	for _, n := range append(accountNotes(f.account), f.notes...) {
		lines = append(lines, printable(n.String()))
	}
	for _, s := range f.steps {
		lines = append(lines, s.purpose+": "+s.command)
	}
	return lines
}

// A step is a command to type next.
type step struct{ purpose, command string }

// findings returns what r has to tell. The gravest come last, which on a
// terminal is nearest to the prompt.
func findings(r *site.Report, o Options) []finding {
	var notes, violations, hazards, problems, failures []finding
	lines := sitesByLine(r)
	for i := range r.Sites {
		s := &r.Sites[i]
		switch {
		case s.Status == site.Violation && isHazard(s):
			hazards = append(hazards, o.violation(s, lines[lineOf(s)]))
		case s.Status == site.Violation:
			violations = append(violations, o.violation(s, lines[lineOf(s)]))
		case len(s.Unrecorded) > 0:
			notes = append(notes, o.unrecorded(s))
		}
	}
	for _, n := range r.Notes {
		f := o.problem(n)
		f.level = levelNote
		notes = append(notes, f)
	}
	for _, p := range untoldProblems(r) {
		if p.Kind.IsError() {
			failures = append(failures, o.problem(p))
		} else {
			problems = append(problems, o.problem(p))
		}
	}
	return slices.Concat(notes, violations, problems, hazards, failures)
}

type sourceLine struct {
	file string
	line int
}

func lineOf(s *site.Site) sourceLine { return sourceLine{s.File, s.Line} }

func sitesByLine(r *site.Report) map[sourceLine][]*site.Site {
	lines := make(map[sourceLine][]*site.Site)
	for i := range r.Sites {
		s := &r.Sites[i]
		lines[lineOf(s)] = append(lines[lineOf(s)], s)
	}
	return lines
}

// untoldProblems leaves out the stale entries that a violation speaks for.
func untoldProblems(r *site.Report) []site.Problem {
	told := make(map[*allowlist.Entry]bool)
	for i := range r.Sites {
		if s := &r.Sites[i]; s.Status == site.Violation && s.Former != nil {
			told[s.Former] = true
		}
	}
	return slices.DeleteFunc(slices.Clone(r.Problems), func(p site.Problem) bool {
		return p.Kind == site.StaleEntry && told[p.Entry]
	})
}

func (o Options) violation(s *site.Site, line []*site.Site) finding {
	rule, _ := rules.Lookup(s.Rule)
	f := finding{
		level: levelError, code: string(s.Rule), title: headline(s),
		file: s.File, line: s.Line, site: s,
		notes: violationNotes(s), help: rule.Remedy, account: s.Account,
	}
	if isHazard(s) {
		f.level = levelHazard
	}
	if s.Fix != nil {
		f.steps = append(f.steps, step{"to route it through the guard", o.command("check", "--fix")})
	}
	switch {
	case s.Forbidden:
	case s.Former != nil && s.Former.Kind == allowlist.Debt:
		f.steps = append(f.steps, step{"to keep it as debt", o.allowCommand(s, line) + " --repin"})
	case s.Former != nil:
		f.steps = append(f.steps, step{"if the reason still holds", o.allowCommand(s, line) + " --repin"})
	default:
		f.steps = append(f.steps, step{"to approve it", o.allowCommand(s, line) + reasonFlag})
	}
	return f
}

func violationNotes(s *site.Site) []note {
	notes := siteNotes(s)
	if s.Doubt != "" {
		notes = append(notes, note{prose: "not proven: " + s.Doubt})
	}
	if s.Former != nil {
		notes = append(notes, note{prose: lapse(s)})
		if s.Former.Call != s.Call && s.Former.Call != "" {
			notes = append(notes, note{"the entry was for:", s.Former.Call})
		}
		if s.Former.Reason != "" {
			notes = append(notes, note{prose: "its reason was: " + s.Former.Reason})
		}
	}
	if s.Forbidden {
		notes = append(notes, note{prose: forbiddenNote})
	}
	return notes
}

// siteNotes says what the call alone does not show.
func siteNotes(s *site.Site) []note {
	var notes []note
	if chain(s) != "" {
		notes = append(notes, note{"via", chain(s)})
	}
	if !s.Certain {
		notes = append(notes, note{prose: uncertainNote})
	}
	return notes
}

func (o Options) unrecorded(s *site.Site) finding {
	return finding{
		level: levelNote, code: "unrecorded-check",
		title: "the entry does not record " + count(len(s.Unrecorded), "newer check") + ": " + strings.Join(s.Unrecorded, "; "),
		file:  s.File, line: s.Line, site: s,
		steps: []step{{"so that taking it away fails the gate", o.command("allow", "--refresh")}},
	}
}

func (o Options) problem(p site.Problem) finding {
	lines := strings.Split(strings.TrimSpace(p.Message), "\n")
	f := finding{level: levelError, code: string(p.Kind), title: lines[0], file: p.File, line: p.Line}
	for _, line := range lines[1:] {
		if line = strings.TrimSpace(line); line != "" {
			f.notes = append(f.notes, note{prose: line})
		}
	}
	switch p.Kind {
	case site.StaleEntry, site.NeedlessEntry:
		f.steps = []step{{"to remove it", o.command("prune")}}
	case site.RenamedEntry:
		f.steps = []step{{"to bring it up to date", o.command("allow", "--refresh")}}
	}
	return f
}
