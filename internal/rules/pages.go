package rules

import (
	"fmt"
	"strings"
)

// Index lists the rules with their summaries, one a line.
func Index(all []Rule) string {
	var out strings.Builder
	for _, r := range all {
		fmt.Fprintf(&out, "%-28s %s%s\n", r.ID, r.Summary, r.defaultNote())
	}
	out.WriteString("\nFor one rule in full: destructlint explain RULE\n")
	return out.String()
}

// Text describes the rule for a terminal.
func (r Rule) Text() string {
	text := fmt.Sprintf("%s: %s%s\n\n%s\n", r.ID, r.Summary, r.defaultNote(), wrap(r.Detail))
	if r.Since > 1 {
		text += "\n" + wrap(r.sinceNote()) + "\n"
	}
	if r.Bad != "" {
		text += fmt.Sprintf("\nReported:\n\n%s\n\nNot reported:\n\n%s\n", indent(r.Bad), indent(r.Good))
	}
	return text + "\n" + wrap("Remedy: "+r.Remedy) + "\n"
}

// Markdown describes the rule as a section of a reference page.
func (r Rule) Markdown() string {
	detail := r.Detail
	if r.Since > 1 {
		detail += "\n\n" + r.sinceNote()
	}
	return fmt.Sprintf("## %s\n\nThe site %s%s.\n\n%s\n\nReported:\n\n```go\n%s\n```\n\nNot reported:\n\n```go\n%s\n```\n\n**Remedy.** %s\n",
		r.ID, r.Summary, r.defaultNote(), detail, r.Bad, r.Good, r.Remedy)
}

func (r Rule) defaultNote() string {
	switch {
	case r.OptIn:
		return " (off by default)"
	case r.Advice:
		return " (advice from policy version 2)"
	case r.Since > 1:
		return fmt.Sprintf(" (on from policy version %d)", r.Since)
	}
	return ""
}

func (r Rule) sinceNote() string {
	return fmt.Sprintf("The rule came with policy version %d. An older policy turns it on only by its full name in `rules.enable`.", r.Since)
}

func indent(code string) string {
	return "    " + strings.NewReplacer("\n\n", "\n\n    ", "\n", "\n    ", "\t", "    ").Replace(code)
}

func wrap(prose string) string {
	const width = 80
	var out strings.Builder
	column := 0
	for word := range strings.FieldsSeq(prose) {
		switch {
		case column > 0 && column+1+len(word) > width:
			out.WriteByte('\n')
			column = 0
		case column > 0:
			out.WriteByte(' ')
			column++
		}
		out.WriteString(word)
		column += len(word)
	}
	return out.String()
}
