package guard

import (
	"errors"
	"fmt"
	"io/fs"
)

// The reasons for which a verb declines to act. Test for them with [errors.Is].
// Errors of the system, such as [fs.ErrPermission], are wrapped likewise.
var (
	// ErrUnproven means that the target holds content that no proof covers.
	ErrUnproven = errors.New("not proven to be this program's own")
	// ErrConflict means that the target is not as it was when the caller, or the verb, last saw it.
	ErrConflict = errors.New("conflict")
	// ErrRefused means that the request breaks a rule: a bad name, a link, a mount point, the wrong kind of file.
	ErrRefused = errors.New("refused")
)

// An Outcome says what became of a target.
type Outcome int

// The outcomes. Kept and Partial always come with an error. Another outcome
// comes with one if the change was made but a later step, such as a sync, failed.
const (
	Kept     Outcome = iota // nothing was done
	Partial                 // the verb stopped midway; only proven content is gone
	Absent                  // there was nothing to remove
	Spared                  // a sweep or a recovery left a tree in place, as it should
	Removed                 // the target is destroyed
	Moved                   // the target is whole, at Verdict.SavedAt
	Created                 // the target is new
	Replaced                // the target has new content
)

// String returns the outcome's name in lower case.
func (o Outcome) String() string {
	names := [...]string{"kept", "partial", "absent", "spared", "removed", "moved", "created", "replaced"}
	if o < 0 || int(o) >= len(names) {
		return fmt.Sprintf("Outcome(%d)", int(o))
	}
	return names[o]
}

// A Verdict is the account of one operation. The zero Verdict claims no success.
type Verdict struct {
	Outcome Outcome
	Path    string // the target, as an absolute path
	Reason  string // the proof that was accepted, or the cause of the error
	SavedAt string // where content that left Path now is, if any was preserved
}

// String returns the verdict as one line, fit to show to a user.
func (v Verdict) String() string {
	s := fmt.Sprintf("%v %q", v.Outcome, v.Path)
	if v.Reason != "" {
		s += ": " + v.Reason
	}
	if v.SavedAt != "" {
		s += fmt.Sprintf(" (saved at %q)", v.SavedAt)
	}
	return s
}

// finish completes a verb's results, so that both name the target and any saved content.
func (r *Root) finish(verb, name string, v Verdict, err error) (Verdict, error) {
	return finishAt(verb, r.Path(name), v, err)
}

func finishAt(verb, path string, v Verdict, err error) (Verdict, error) {
	v.Path = path
	if err == nil {
		return v, nil
	}
	v.Reason = err.Error()
	if v.SavedAt != "" {
		err = fmt.Errorf("%w (content is at %q)", err, v.SavedAt)
	}
	return v, &fs.PathError{Op: "guard: " + verb, Path: path, Err: err}
}

func (r *Root) fail(verb, name string, err error) error {
	_, err = r.finish(verb, name, Verdict{}, err)
	return err
}

func because(reason error, format string, args ...any) error {
	return fmt.Errorf("%w: %w", reason, fmt.Errorf(format, args...))
}
