package guard

import "context"

// An Option adjusts a verb that removes.
type Option func(*options)

type options struct {
	ctx        context.Context
	progress   func(name string) // may be nil
	wantBackup bool
	backup     string
	reserved   func(name string) bool // names that other steps of a plan will take; may be nil
}

// Backup moves a target that is not proven into the directory dir, instead of
// leaving it in place. It is renamed, so it keeps its mode and times, and dir must
// be on the same mount. It keeps its last name part, with a number added if that is
// taken. dir is a name below the root, and is made, for the user alone, if it is missing.
// It is marked as holding backups, so that no sweep takes it.
func Backup(dir string) Option {
	return func(o *options) { o.wantBackup, o.backup = true, dir }
}

// Context stops a removal when ctx ends. The error matches that of ctx, and
// the verdict is Kept, or Partial if proven entries are gone by then.
func Context(ctx context.Context) Option { return func(o *options) { o.ctx = ctx } }

// Progress calls deleted after each entry is deleted, with its slash-separated name
// below the root. The removal waits for it, and holds the target's lock meanwhile.
func Progress(deleted func(name string)) Option { return func(o *options) { o.progress = deleted } }

func gather(opts ...Option) options {
	o := options{ctx: context.Background()}
	for _, opt := range opts {
		opt(&o)
	}
	return o
}
