// Package gitguard installs, resets and cleans up git checkouts without losing
// anyone's work. It runs the git on PATH, which must be version 2.31 or later.
//
// A verb that would destroy edits, files or commits that exist nowhere else refuses
// with [guard.ErrUnproven], or, with [Backup], first saves them under a ref. A probe
// that fails also stops the verb. The error is nil only if the verb did what was asked.
//
// Variables such as GIT_DIR that would point git at another repository are not
// passed on, and a directory that merely lies inside a checkout is refused.
package gitguard

import (
	"fmt"
	"io/fs"
	"strings"

	"github.com/destructlint/destructlint/guard"
)

// An Option adjusts a verb.
type Option func(*options)

type options struct {
	backup, force, dryRun, ignored bool
	remote                         string
}

const defaultRemote = "origin"

// Backup saves the work that a verb would destroy under a new ref in
// refs/guard/backup/, which the verdict's SavedAt names. Work that git cannot
// store, such as a nested checkout, still stops the verb.
func Backup() Option { return func(o *options) { o.backup = true } }

// UnprovenForce is an escape hatch. It destroys local work without looking at it.
// [Backup] overrides it.
func UnprovenForce() Option { return func(o *options) { o.force = true } }

// Remote names the remote whose branches [Reset] uses. The default is origin.
func Remote(name string) Option { return func(o *options) { o.remote = name } }

// DryRun makes a verb decide as usual, and change nothing in the checkout or its repository.
// The verdict is the one that the verb would give, except that it names no backup ref.
func DryRun() Option { return func(o *options) { o.dryRun = true } }

// Ignored makes [Clean] take ignored files too.
func Ignored() Option { return func(o *options) { o.ignored = true } }

const reasonForced = "unproven: forced"

func settle(opts []Option) options {
	o := options{remote: defaultRemote}
	for _, opt := range opts {
		opt(&o)
	}
	o.force = o.force && !o.backup
	return o
}

// change runs do, unless this is a dry run, and gives the verdict its outcome.
func (o options) change(v guard.Verdict, success guard.Outcome, do func() error) (guard.Verdict, error) {
	var err error
	if !o.dryRun {
		err = do()
	}
	if v.Outcome = success; err != nil {
		v.Outcome = guard.Partial
	}
	return v, err
}

// inOrder stops at the first step that fails.
func inOrder(steps ...func() error) error {
	for _, step := range steps {
		if err := step(); err != nil {
			return err
		}
	}
	return nil
}

// finish completes a verb's results, so that both name the target and any backup.
func finish(verb, target string, v guard.Verdict, err error) (guard.Verdict, error) {
	v.Path = target
	if err == nil {
		return v, nil
	}
	v.Reason = err.Error()
	if v.SavedAt != "" {
		err = fmt.Errorf("%w (work is saved at %s)", err, v.SavedAt)
	}
	return v, &fs.PathError{Op: "gitguard: " + verb, Path: target, Err: err}
}

func refuse(format string, args ...any) error {
	return fmt.Errorf("%w: %w", guard.ErrRefused, fmt.Errorf(format, args...))
}

// operand refuses a value that git would take for an option, or for nothing.
func operand(what, value string) error {
	if value == "" || strings.HasPrefix(value, "-") {
		return refuse("the %s is empty or starts with a dash", what)
	}
	return nil
}
