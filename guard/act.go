package guard

import "context"

// An action is the work of a verb at its target's place.
type action func(place) (Verdict, error)

// at runs do at the place that name gives.
func (r *Root) at(name string, do action) (Verdict, error) {
	p, err := r.locate(name)
	if err != nil {
		return Verdict{}, err
	}
	defer p.close()
	return do(p)
}

// look runs a verb that changes nothing, and completes its results.
func (r *Root) look(verb, name string, do action) (Verdict, error) {
	v, err := r.at(name, do)
	return r.finish(verb, name, v, err)
}

// act runs a verb that changes its target, and completes its results.
func (r *Root) act(ctx context.Context, verb, name string, do action) (Verdict, error) {
	return r.look(verb, name, locked(ctx, do))
}

// actIfPresent is act for a verb that has nothing to do if its target is missing.
// A target that a crash left aside is not missing: it is put back first.
func (r *Root) actIfPresent(ctx context.Context, verb, name string, do action) (Verdict, error) {
	v, err := r.ifPresent(name, locked(ctx, func(p place) (Verdict, error) {
		if at := p.wherever(); at.base != p.base {
			if err := at.moveTo(p); err != nil {
				return Verdict{SavedAt: at.abs()}, err
			}
		}
		if _, err := p.lstat(); err != nil {
			return Verdict{}, err
		}
		return do(p)
	}))
	return r.finish(verb, name, v, err)
}

// wherever returns p, or the hidden place at which a crash has left its entry.
func (p place) wherever() place {
	if !p.exists() {
		for _, as := range []role{roleTwin, roleAside} {
			if at := p.hidden(as); at.exists() {
				return at
			}
		}
	}
	return p
}

// ifPresent is at, but takes a failure to find the target for Absent,
// even if another process removed it while do was running.
func (r *Root) ifPresent(name string, do action) (Verdict, error) {
	v, err := r.at(name, do)
	if absent(err) && v == (Verdict{}) && absent(r.find(name)) {
		return Verdict{Outcome: Absent}, nil
	}
	return v, err
}

// find fails unless an entry has the name.
func (r *Root) find(name string) error {
	_, err := r.at(name, func(p place) (Verdict, error) {
		_, err := p.lstat()
		return Verdict{}, err
	})
	return err
}

// locked makes do run under its target's lock, once what a crash left of
// an earlier write or move of that target is settled.
func locked(ctx context.Context, do action) action {
	return func(p place) (Verdict, error) {
		unlock, err := p.lock(ctx)
		if err != nil {
			return Verdict{}, err
		}
		defer unlock()
		p.tidy()
		if p.hidden(roleTwin).exists() {
			if v, err := p.adoptTwin(); err != nil {
				return v, err
			}
		}
		return do(p)
	}
}
