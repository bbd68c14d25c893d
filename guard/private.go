package guard

// CreatePrivate is [Root.Create] for a secret. The file has mode 0600 from its first
// byte, and no name until it is complete. It is refused if another user, other than
// root, owns or can write to its directory or any ancestor; a sticky ancestor such as
// /tmp is allowed above the file's own directory. It needs Linux and O_TMPFILE.
func (r *Root) CreatePrivate(name string, data []byte) (Verdict, error) {
	return r.act("create private", name, func(p place) (Verdict, error) {
		if err := p.vacant(); err != nil {
			return Verdict{}, err
		}
		made, err := p.stagePrivate(data)
		if err != nil {
			return Verdict{}, taken(err)
		}
		r.made.add(name, made)
		return Verdict{Outcome: Created}, p.sync()
	})
}

// ReplacePrivate is [Root.Replace] for a secret, under the rules of [Root.CreatePrivate].
// The new file has mode 0600 whatever mode the old one had.
func (r *Root) ReplacePrivate(name string, data []byte, seen Snapshot) (Verdict, error) {
	return r.act("replace private", name, func(p place) (Verdict, error) {
		return r.replace(name, p, seen, func(temp place, _ file) (Snapshot, error) {
			return temp.stagePrivate(data)
		})
	})
}

// stagePrivate writes a file that has no name, then gives it the name p.
func (p place) stagePrivate(data []byte) (Snapshot, error) {
	if err := p.exclusive(); err != nil {
		return Snapshot{}, err
	}
	h, err := p.newFile(p.h.createUnnamed)
	if err != nil {
		return Snapshot{}, err
	}
	defer h.close()
	made, err := p.fill(h, data, nil)
	if err != nil {
		return Snapshot{}, err
	}
	return made, p.do(stepRename, p.base, func() error { return h.link(p.h, p.base) })
}
