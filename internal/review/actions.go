package review

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/destructlint/destructlint/internal/report"
	"github.com/destructlint/destructlint/internal/site"
	"github.com/destructlint/destructlint/internal/triage"
)

// An action is what one key does. If it returns nil, the current site is shown anew.
type action struct {
	key    byte
	name   string // in the prompt; empty for a key that only help shows
	help   string
	barred string // why it cannot be done now; empty if it can
	do     func() error
}

type actions []action

func (s *session) actions(current *site.Site) actions {
	unless := func(possible bool, why string) string {
		if possible {
			return ""
		}
		return why
	}
	move := func(by int) func() error {
		return func() error { s.queue.skipped += by; return nil }
	}
	all := actions{
		{'y', "approve", "approve the site, with a reason that you type", "",
			s.approveWithNewReason},
		{'r', "reuse", "approve it with the last reason",
			unless(s.reason != "", "No reason has been given yet."),
			func() error { return s.approve(s.reason) }},
		{'p', "repin", "keep its former entry, with that reason or as that debt",
			unless(current.Former != nil, "The site has no former entry."),
			s.repin},
		{'d', "disposable", "declare its directory or file name disposable, for all sites that fit",
			unless(len(triage.Declarations(current)) > 0, "No directory or file name is known to cover this site's target. A declaration needs one, and policy version 2."),
			func() error { return s.declare(current) }},
		{'m', "more", "show every step and caller", unless(s.abridged, "All that is known is shown."),
			func() error { s.show(current, 0); return errAskAgain }},
		{'e', "edit", "open your editor at the line", "", func() error { return s.edit(current) }},
		{'n', "skip", "leave it as it is, and go to the next site", "", move(1)},
		{'b', "", "go back to the site that you skipped last", unless(s.queue.skipped > 0, "No site has been skipped."), move(-1)},
		{'u', "undo", "take back the last decision", unless(len(s.history) > 0, "There is no decision to take back."), s.undo},
		{'q', "quit", "stop here; every decision is already saved", "", func() error { return errQuit }},
	}
	all = append(all, action{'?', "help", "show these keys", "", func() error { return refusal{errors.New(all.help())} }})
	return all
}

func (all actions) possible() actions {
	return slices.DeleteFunc(slices.Clone(all), func(a action) bool { return a.barred != "" })
}

func (all actions) help() string {
	var lines []string
	for _, a := range all.possible() {
		lines = append(lines, fmt.Sprintf("  %c  %s", a.key, a.help))
	}
	return strings.Join(lines, "\n")
}

func (all actions) perform(key byte) error {
	switch i := slices.IndexFunc(all, func(a action) bool { return a.key == key }); {
	case key == keyInterrupt:
		return errors.New("interrupted")
	case key == keyEnd:
		return errQuit
	case i < 0:
		return refusal{errors.New(all.help())}
	case all[i].barred != "":
		return refusal{errors.New(all[i].barred)}
	default:
		return all[i].do()
	}
}

// keys returns those that the prompt names.
func (all actions) keys() (keys []report.Key) {
	for _, a := range all.possible() {
		if a.name != "" {
			keys = append(keys, report.Key{Letter: a.key, Name: a.name})
		}
	}
	return keys
}
