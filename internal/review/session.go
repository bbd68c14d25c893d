// Package review takes a user at a terminal through the sites that nobody has
// reviewed, the gravest first, and saves each decision as it is made.
package review

import (
	"context"
	"errors"
	"fmt"
	"os"

	"github.com/destructlint/destructlint/internal/approve"
	"github.com/destructlint/destructlint/internal/report"
	"github.com/destructlint/destructlint/internal/site"
	"github.com/destructlint/destructlint/internal/source"
	"github.com/destructlint/destructlint/internal/triage"
)

// Options say what to review, and where.
type Options struct {
	In, Out *os.File // a terminal
	Env     []string // for the editor
	Getenv  func(name string) string
	View    approve.View
	Style   report.Options

	Scan   func() (*site.Report, error) // takes the census; it runs again if the code changes
	Wanted func(*site.Site) bool
}

type session struct {
	Options
	terminal *terminal
	report   *site.Report
	files    source.Files // those that were shown
	queue    queue
	history  []decision // what can be undone, the latest last
	reason   string     // the last that approved a site
	abridged bool       // the current site was not shown in full
}

// A refusal ends an action and not the review.
type refusal struct{ error }

var errQuit = errors.New("quit")

// Run reviews until the sites run out or the user stops.
func Run(ctx context.Context, o Options) (err error) {
	s := &session{Options: o, files: source.Files{}}
	if s.report, err = s.census(); err != nil {
		return err
	}
	if s.queue.reviews = s.pending(); len(s.queue.reviews) == 0 {
		if len(triage.Pending(s.report)) > 0 {
			fmt.Fprintln(o.Out, "No site that waits for a review passes the filters.")
		}
		_, err = fmt.Fprintln(o.Out, s.standing())
		return err
	}
	if s.terminal, err = openTerminal(ctx, o.In, o.Out); err != nil {
		return err
	}
	defer func() { err = errors.Join(err, s.terminal.close()) }()
	for err == nil && s.queue.current() != nil {
		err = s.visit(s.queue.current()[0])
	}
	s.terminal.say("\n" + s.standing())
	if err == errQuit {
		return nil
	}
	return err
}

// census refuses a report on which no decision could be saved.
func (s *session) census() (*site.Report, error) {
	r, err := s.Scan()
	if err != nil {
		return nil, err
	}
	if r.Outcome() == site.Failed {
		return nil, fmt.Errorf("the code or the policy could not all be read; %q says why", s.View.Command+" check")
	}
	for _, m := range r.Modules {
		if m.Text == nil && len(triage.Sites(r, func(x *site.Site) bool { return x.Module == m.Dir && triage.IsPending(x) })) > 0 {
			return nil, fmt.Errorf("%s has no policy yet; run %q first", m.Path, s.View.Command+" init")
		}
	}
	return r, nil
}

// visit shows a site, and takes keys until one has had an effect.
func (s *session) visit(current *site.Site) error {
	_, rows := s.terminal.size()
	s.show(current, rows)
	for {
		actions := s.actions(current)
		key, err := s.terminal.askKey(s.screen().Prompt(s.reason, actions.keys()))
		if err != nil {
			return err
		}
		err = actions.perform(key)
		if refused, ok := errors.AsType[refusal](err); ok {
			s.terminal.say(refused.Error())
		} else if err != errAskAgain {
			return err
		}
	}
}

func (s *session) show(current *site.Site, rows int) {
	var text string
	text, s.abridged = s.screen().Site(s.queue.title(), s.report, current, rows)
	s.terminal.say(text)
}

// screen words what is shown, for the terminal's present width.
func (s *session) screen() report.Screen {
	style := s.Style
	style.Source = s.files.Lines
	style.Width, _ = s.terminal.size()
	return report.Screen{Options: style}
}

func (s *session) standing() string {
	return report.Screen{Options: s.Style}.Standing(s.queue.settled, s.report)
}
