package guard

import "context"

// CreatePrivate is [Root.Create] for a secret. The file has mode 0600 from its first
// byte, and no name until it is complete. It is refused if another user, other than
// root, owns or can write to its directory or any ancestor; a sticky ancestor such as
// /tmp is allowed above the file's own directory. It needs Linux and O_TMPFILE.
func (r *Root) CreatePrivate(name string, data []byte) (Verdict, error) {
	return r.act(context.Background(), "create private", name, func(p place) (Verdict, error) {
		if err := p.vacant(); err != nil {
			return Verdict{}, err
		}
		made, err := p.stagePrivate(literally(data), nil)
		if err != nil {
			return Verdict{}, taken(err)
		}
		r.made.add(name, made)
		return Verdict{Outcome: Created}, p.sync()
	})
}

// ReplacePrivate is [Root.Replace] for a secret, under the rules of [Root.CreatePrivate].
// The file keeps its owner and group. It gets mode 0600, which also voids any access list.
func (r *Root) ReplacePrivate(name string, data []byte, seen Snapshot) (Verdict, error) {
	return r.act(context.Background(), "replace private", name, func(p place) (Verdict, error) {
		return r.replace(name, p, seen, literally(data), func(draft place, write content, old file) (Snapshot, error) {
			old.mode = 0o600
			return draft.stagePrivate(write, &old)
		})
	})
}

// stagePrivate writes a file that has no name, then gives it the name p.
func (p place) stagePrivate(write content, like *file) (Snapshot, error) {
	if err := p.exclusive(); err != nil {
		return Snapshot{}, err
	}
	h, err := p.newFile(p.h.createUnnamed)
	if err != nil {
		return Snapshot{}, err
	}
	defer h.close()
	made, err := p.fill(h, write, like)
	if err != nil {
		return Snapshot{}, err
	}
	return made, p.do(stepRename, p.base, func() error { return h.link(p.h, p.base) })
}
