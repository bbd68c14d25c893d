package report

import (
	"cmp"
	"path"
	"strings"

	"github.com/destructlint/destructlint/internal/rules"
	"github.com/destructlint/destructlint/internal/site"
)

const (
	uncertainNote = "not certain: it depends on a value that is known only at run time"
	forbiddenNote = "no entry can approve it: its package is listed in guard.never"
)

// Message describes a violation in one line, for drivers that print their own
// position and source. It is the same under all of them, so it must not draw on
// the site's Account.
func Message(s site.Site) string {
	text := string(s.Rule) + ": " + clip(s.Call, excerptCells) + ": " + deed(&s)
	if !s.Certain {
		text += "; " + uncertainNote
	}
	if s.Former != nil {
		text += "; " + lapse(&s)
	}
	if s.Forbidden {
		text += "; " + forbiddenNote
	}
	return printable(text)
}

// StepMessage describes a step of a site's path in one line.
func StepMessage(s site.Step) string { return printable(s.Note) }

// deed says what the site does, and through which wrappers.
func deed(s *site.Site) string {
	if chain(s) == "" {
		return headline(s)
	}
	return headline(s) + " (via " + chain(s) + ")"
}

// headline says what the site does.
func headline(s *site.Site) string {
	rule, _ := rules.Lookup(s.Rule)
	return cmp.Or(s.Message, rule.Summary, "can destroy data")
}

// chain spells the wrappers, unless the call itself shows all there is.
func chain(s *site.Site) string {
	if len(s.Via) == 1 && strings.HasPrefix(s.Call+"(", path.Base(s.Via[0])+"(") {
		return ""
	}
	return strings.Join(s.Via, " -> ")
}

func lapse(s *site.Site) string {
	return "its [[" + string(s.Former.Kind) + "]] entry no longer holds: " + cmp.Or(s.Lapse, "the code has changed")
}

func isHazard(s *site.Site) bool { return s.Rule.Family() == rules.Hazard }
