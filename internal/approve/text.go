package approve

import (
	"bytes"
	"fmt"
	"strings"

	"github.com/rogpeppe/go-internal/diff"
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
	if p.narrowed {
		lines = append(lines, "The run was narrowed, so this covers only the code that it read.")
	}
	return strings.Join(append(lines, p.next(v)), "\n") + "\n"
}

func (f *File) summary(v View) []string {
	var lines []string
	inherited := 0
	for _, step := range f.Steps {
		if step.Action == Inherited {
			inherited++
		} else {
			lines = append(lines, step.summary(v)...)
		}
	}
	for _, x := range f.Excluded {
		lines = append(lines, fmt.Sprintf("excluded %s: no configuration builds it, so its errors are excused", printable(x.File.Text)))
	}
	verb, extent := "Wrote", count(len(f.Steps), "entry", "entries")+" changed"
	if v.DryRun {
		verb = "Would write"
	}
	if inherited == len(f.Steps) {
		extent = count(inherited, "violation", "violations") + " inherited as debt"
	}
	return append(lines, fmt.Sprintf("%s %s: %s.", verb, v.place(f.Path(), 0), extent))
}

func (s Step) summary(v View) []string {
	if s.Site == nil {
		return []string{fmt.Sprintf("%s [[%s]] %s in %s: %s", s.Action, s.Old.Kind, s.Old.Rule, printable(s.Old.Func), printable(s.Old.Call))}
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
		detail("recorded", strings.Join(s.Site.Unrecorded, "; "))
	case s.Action == Repinned:
		detail("reason, kept", s.Old.Reason)
	case s.Old != nil:
		detail("old reason", s.Old.Reason)
	}
	return lines
}

func (p *Plan) next(v View) string {
	var left []string
	if p.Violations > 0 {
		left = append(left, count(p.Violations, "violation", "violations"))
	}
	if p.Problems > 0 {
		left = append(left, count(p.Problems, "problem", "problems"))
	}
	switch {
	case v.DryRun && len(p.Files) > 0:
		return "Next: run the same command without --dry-run."
	case len(left) > 0:
		return fmt.Sprintf("The gate still fails, with %s. Next: %s check", strings.Join(left, " and "), v.Command)
	case len(p.Files) == 0:
		return fmt.Sprintf("Next: %s check", v.Command)
	case len(p.Files[0].Steps) > 0 && p.Files[0].Steps[0].Action == Inherited:
		return fmt.Sprintf("Next: commit the policy and run %q in CI. To review the debt: %s list --status debt", "destructlint check", v.Command)
	}
	return fmt.Sprintf("Next: commit the policy with the code. To confirm: %s check", v.Command)
}
