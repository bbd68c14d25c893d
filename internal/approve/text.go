package approve

import (
	"bytes"
	"cmp"
	"fmt"
	"strings"

	"github.com/rogpeppe/go-internal/diff"

	"github.com/destructlint/destructlint/internal/judge"
	"github.com/destructlint/destructlint/internal/site"
)

// Diff returns the plan as a unified diff, which "patch -p1" applies in the working directory.
func (p *Plan) Diff(v View) string {
	var b strings.Builder
	for _, f := range p.Files {
		name := relative(v.Dir, f.Path())
		if strings.Contains(name, " ") {
			name += "\t" // or patch would end the name at the space
		}
		from := "a/" + name
		if f.Module.Text == nil {
			from = "/dev/null"
		}
		_, unified, _ := bytes.Cut(diff.Diff(from, f.Module.Text, "b/"+name, f.Text), []byte("\n"))
		b.Write(unified)
	}
	return b.String()
}

// Summary says what the plan does and what to type next.
func (p *Plan) Summary(v View) string {
	var lines []string
	for _, f := range p.Files {
		lines = append(lines, f.summary(v)...)
	}
	if len(p.Files) == 0 {
		lines = append(lines, p.idle+" Nothing was written.")
	}
	if p.After.Coverage.Narrowed {
		lines = append(lines, "The run was narrowed, so this covers only the code that it read.")
	}
	return strings.Join(append(lines, p.next(v)), "\n") + "\n"
}

func (f *File) summary(v View) []string {
	lines := f.settingsSummary()
	actions := make(map[Action]int)
	for _, step := range f.Steps {
		if actions[step.Action]++; step.Action != Inherited && step.Action != Upgraded {
			lines = append(lines, step.summary(v)...)
		}
	}
	verb := "Wrote"
	if v.DryRun {
		verb = "Would write"
	}
	return append(lines, fmt.Sprintf("%s %s: %s.", verb, v.place(f.Path(), 0), f.extent(actions)))
}

// isUpgrade reports whether the edit gives an existing policy another version.
func (f *File) isUpgrade() bool { return f.Settings.Version > f.Module.Policy.Version }

func (f *File) settingsSummary() []string {
	var lines []string
	c := f.Settings
	for _, x := range c.Exclude {
		lines = append(lines, fmt.Sprintf("excluded %s: no configuration builds it, so its errors are excused", printable(x.File.Text)))
	}
	if c.Version == 0 { // "init" and "upgrade" have more to say, and only count them
		for _, s := range c.RemoveSinks {
			lines = append(lines, fmt.Sprintf("removed [[sink]] %s in %s", s.Rule.Text, s.Func.Text))
		}
		for _, s := range c.AddSinks {
			lines = append(lines, fmt.Sprintf("inferred [[sink]] %s in %s", s.Rule.Text, s.Func.Text))
		}
	}
	for _, x := range c.Declare {
		lines = append(lines, "declared "+printable(judge.Subject(x))+" disposable")
	}
	for _, x := range c.Retract {
		lines = append(lines, "removed [[disposable]] for "+printable(judge.Subject(x)))
	}
	return lines
}

// extent counts what the edit does.
func (f *File) extent(actions map[Action]int) string {
	var parts []string
	add := func(n int, one, many, done string) {
		if n > 0 {
			parts = append(parts, count(n, one, many)+" "+done)
		}
	}
	if f.isUpgrade() {
		parts = append(parts, "now version 2")
	}
	add(len(f.Settings.Declare)+len(f.Settings.Retract), "declaration", "declarations", "changed")
	add(actions[Upgraded], "entry", "entries", "kept")
	add(actions[Dropped], "entry", "entries", "dropped")
	add(len(f.Steps)-actions[Upgraded]-actions[Dropped]-actions[Inherited], "entry", "entries", "changed")
	add(actions[Inherited], "violation", "violations", "inherited as debt")
	add(len(f.Settings.AddSinks), "sink", "sinks", "inferred")
	add(len(f.Settings.RemoveSinks), "sink", "sinks", "removed")
	return cmp.Or(strings.Join(parts, ", "), "0 violations inherited as debt")
}

func (s Step) summary(v View) []string {
	if s.New == nil {
		lines := []string{fmt.Sprintf("%s [[%s]] %s in %s: %s", s.Action, s.Old.Kind, s.Old.Rule, printable(s.Old.Func), printable(s.Old.Call))}
		if s.Action == Dropped && s.Old.Reason != "" {
			lines = append(lines, "  its reason was: "+printable(s.Old.Reason))
		}
		return lines
	}
	lines := []string{fmt.Sprintf("%s %s", s.Action, v.describe(s.Site))}
	detail := func(label, text string) {
		if text != "" {
			lines = append(lines, "  "+label+": "+printable(text))
		}
	}
	if s.Old != nil && s.Old == s.Site.Former {
		detail("old entry", fmt.Sprintf("[[%s]] %s %s in %s", s.Old.Kind, s.Old.Pin, s.Old.Call, s.Old.Func))
		detail("change", s.Site.Lapse)
	}
	switch {
	case s.Action == Refreshed:
		if s.Old.Func != s.New.Func {
			detail("renamed from", s.Old.Func)
		}
		detail("recorded", strings.Join(s.Site.Unrecorded, "; "))
	case s.Action == Repinned:
		detail("reason, kept", s.Old.Reason)
	case s.Old != nil:
		detail("old reason", s.Old.Reason)
	}
	return lines
}

// remaining counts what fails the gate.
func remaining(r *site.Report) string {
	var left []string
	if n := r.Count(site.Violation); n > 0 {
		left = append(left, count(n, "violation", "violations"))
	}
	if n := len(r.Problems); n > 0 {
		left = append(left, count(n, "problem", "problems"))
	}
	return strings.Join(left, " and ")
}

func (p *Plan) next(v View) string {
	switch {
	case v.DryRun && len(p.Files) > 0:
		return "Next: run the same command without --dry-run."
	case p.After.Outcome() != site.Clean:
		return fmt.Sprintf("The gate still fails, with %s. Next: %s check", remaining(p.After), v.Command)
	case len(p.Files) == 0:
		return fmt.Sprintf("Next: %s check", v.Command)
	case p.Files[0].isUpgrade():
		return fmt.Sprintf("Next: commit the policy by itself, so that %q shows it as one upgrade. To review the debt: %s review", "destructlint diff", v.Command)
	case len(p.Files[0].Steps) > 0 && p.Files[0].Steps[0].Action == Inherited:
		return fmt.Sprintf("Next: commit the policy and run %q in CI. To review the debt: %s review", "destructlint check", v.Command)
	}
	return fmt.Sprintf("Next: commit the policy with the code. To confirm: %s check", v.Command)
}
