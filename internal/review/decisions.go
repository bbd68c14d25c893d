package review

import (
	"fmt"
	"slices"

	"github.com/destructlint/destructlint/allowlist"
	"github.com/destructlint/destructlint/internal/approve"
	"github.com/destructlint/destructlint/internal/judge"
	"github.com/destructlint/destructlint/internal/policyfile"
	"github.com/destructlint/destructlint/internal/site"
	"github.com/destructlint/destructlint/internal/triage"
)

// A decision holds what is needed to take it back.
type decision struct {
	files   []*approve.File
	modules []site.Module // as they were before
	queue   queue         // likewise
}

func (s *session) approveWithNewReason() error {
	reason, err := s.askReason("Why is it acceptable? ")
	if err != nil {
		return err
	}
	s.reason = reason
	return s.approve(reason)
}

// askReason asks until the reason is one that the policy takes.
func (s *session) askReason(prompt string) (string, error) {
	for {
		reason, err := s.terminal.askLine(prompt)
		if err != nil {
			return "", err
		}
		fault := allowlist.CheckReason(reason)
		if fault == nil {
			return reason, nil
		}
		s.terminal.say(fault.Error() + " (Ctrl-C goes back)")
	}
}

func (s *session) approve(reason string) error {
	return s.save("the approval", func() (*approve.Plan, error) { return approve.Sites(s.report, s.queue.current(), reason, s.View) })
}

func (s *session) repin() error {
	sites := s.queue.current()
	q := approve.Request{Places: []approve.Place{{File: sites[0].File, Line: sites[0].Line, Column: sites[0].Column}}, Repin: true}
	for _, x := range sites {
		q.Rules = append(q.Rules, string(x.Rule))
	}
	return s.save("the new pin", func() (*approve.Plan, error) { return approve.Allow(s.report, q, s.View) })
}

func (s *session) declare(current *site.Site) error {
	chosen, err := s.chooseDeclaration(current)
	if err != nil {
		return err
	}
	s.terminal.say(s.screen().Declaration(chosen))
	reason, err := s.askReason("Why is it disposable? ")
	if err != nil {
		return err
	}
	d := approve.Declaration{Under: chosen.Under, TrustNames: chosen.TrustNames, Name: chosen.Name, Reason: reason}
	return s.save("the declaration", func() (*approve.Plan, error) { return approve.Declare(s.report, d, s.View) })
}

func (s *session) chooseDeclaration(current *site.Site) (triage.Suggestion, error) {
	const digits = 9
	// A declaration also takes the place of approvals, so those count too.
	covered := triage.Sites(s.report, func(x *site.Site) bool { return triage.IsPending(x) || x.Status == site.Allowed })
	slices.SortStableFunc(covered, triage.Compare)
	var choices []triage.Suggestion
	for _, d := range triage.Declarations(current) {
		if len(choices) < digits {
			choices = append(choices, triage.Suggest(d, covered))
		}
	}
	if len(choices) == 1 {
		return choices[0], nil
	}
	s.terminal.say(s.screen().Choices(choices))
	key, err := s.terminal.askKey(fmt.Sprintf("Which is disposable? 1-%d, or another key to go back > ", len(choices)))
	if err != nil {
		return triage.Suggestion{}, err
	}
	if i := int(key) - '1'; i >= 0 && i < len(choices) {
		return choices[i], nil
	}
	return triage.Suggestion{}, errAskAgain
}

// save writes a decision, unless what the user has seen is out of date.
func (s *session) save(what string, planFor func() (*approve.Plan, error)) error {
	if s.changed() {
		s.terminal.say("That was not saved.")
		return s.rescan()
	}
	plan, err := planFor()
	if err == nil {
		err = plan.Write()
	}
	if err != nil {
		return refusal{err}
	}
	s.history = append(s.history, decision{plan.Files, s.report.Modules, s.queue})
	current := s.queue.current()[0]
	was := current.Status
	s.rejudge(plan.After.Modules)
	s.queue = s.queue.withoutSettled()
	s.terminal.say(s.screen().Saved(what))
	if current.Status == was {
		s.terminal.say("The function has an identical site, which took that entry. Each needs its own.")
	}
	return nil
}

// rejudge gives the sites their statuses under other policies. It does so in
// place, because the queue points at them.
func (s *session) rejudge(modules []site.Module) {
	s.report.Modules = modules
	judge.Report(s.report)
}

func (s *session) undo() error {
	last := s.history[len(s.history)-1]
	for _, f := range last.files {
		if err := policyfile.Write(f.Module.Dir, f.Text, f.Module.Text); err != nil {
			return refusal{err}
		}
	}
	s.history, s.queue = s.history[:len(s.history)-1], last.queue
	s.rejudge(last.modules)
	s.terminal.say("The last decision is taken back.")
	return nil
}
