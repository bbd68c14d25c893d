package guard

import (
	"errors"
	"fmt"
	"io/fs"
)

// An Option adjusts a verb that removes.
type Option func(*options)

type options struct {
	wantBackup bool
	backup     string
	reserved   func(name string) bool // names that other steps of a plan will take; may be nil
}

// Backup moves a target that is not proven into the directory dir, instead of
// leaving it in place. It is renamed, so it keeps its mode and times, and dir must
// be on the same mount. It keeps its last name part, with a number added if that is
// taken. dir is a name below the root, and is made, for the user alone, if it is missing.
func Backup(dir string) Option {
	return func(o *options) { o.wantBackup, o.backup = true, dir }
}

func settle(opts []Option) options {
	var o options
	for _, opt := range opts {
		opt(&o)
	}
	return o
}

// check refuses a backup directory that could not keep the target name safe.
func (o options) check(r *Root, name string) error {
	if !o.wantBackup {
		return nil
	}
	if _, err := splitDir(o.backup); err != nil {
		return err
	}
	return r.safeHaven(name, o.backup)
}

// backupName chooses the name that the entry at p will be moved to.
func (r *Root) backupName(p place, o options) (string, error) {
	for n := 0; ; n++ {
		name := below(o.backup, p.base)
		if n > 0 {
			name = fmt.Sprintf("%s.%d", name, n)
		}
		if o.reserved != nil && o.reserved(name) {
			continue
		}
		if err := r.canReceive(name, p); !errors.Is(err, fs.ErrExist) {
			return name, err
		}
	}
}

func (r *Root) backUp(name string, p place, decided ruling) (Verdict, error) {
	if err := r.mkdirAll(parentOf(decided.saveAs), 0o700); err != nil {
		return Verdict{}, err
	}
	v, err := r.relocate(p, decided.saveAs)
	if v.Outcome == Moved {
		v = decided.Verdict
		r.made.forget(name, &decided.tree)
	}
	return v, err
}
