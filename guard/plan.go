package guard

import (
	"bytes"
	"errors"
	"io/fs"
)

// A Plan is a list of steps that is checked whole before the first is taken.
// Each step sees the tree as it was before the plan, so no two may touch the same
// name, nor one a name below another's. Names that differ only in letter case or
// Unicode form count as the same on every system. A Plan is not for concurrent use.
type Plan struct {
	root  *Root
	steps []planStep
}

type planStep struct {
	names []string // the target first
	// decide changes nothing. It returns the verdict that take will give if nothing else changes.
	decide func(*claims) (v Verdict, take func() (Verdict, error), err error)
}

// Plan returns an empty plan.
func (r *Root) Plan() *Plan { return &Plan{root: r} }

// Create adds a [Root.Create] that also makes missing parents.
func (p *Plan) Create(name string, data []byte, perm fs.FileMode) {
	r, data := p.root, bytes.Clone(data)
	take := r.withParents("create", name, name, func() (Verdict, error) { return r.Create(name, data, perm) })
	p.add(take, func() (Verdict, error) {
		if _, err := r.canTake(name); err != nil {
			return r.finish("create", name, Verdict{}, err)
		}
		return r.finish("create", name, Verdict{Outcome: Created}, nil)
	}, name)
}

// Replace adds a [Root.Replace].
func (p *Plan) Replace(name string, data []byte, seen Snapshot) {
	r, data := p.root, bytes.Clone(data)
	take := func() (Verdict, error) { return r.Replace(name, data, seen) }
	p.add(take, func() (Verdict, error) {
		return r.act("replace", name, func(at place) (Verdict, error) {
			if err := errors.Join(at.still(seen), at.writable()); err != nil {
				return Verdict{}, err
			}
			return Verdict{Outcome: Replaced, Reason: reasonUnchanged}, nil
		})
	}, name)
}

// Move adds a [Root.Move] that also makes missing parents.
func (p *Plan) Move(from, to string) {
	r := p.root
	take := r.withParents("move", from, to, func() (Verdict, error) { return r.Move(from, to) })
	p.add(take, func() (Verdict, error) {
		return r.act("move", from, func(at place) (Verdict, error) {
			if _, err := r.judgeMove(from, at, to); err != nil {
				return Verdict{}, err
			}
			return Verdict{Outcome: Moved, SavedAt: r.Path(to)}, nil
		})
	}, from, to)
}

// Remove adds a [Root.Remove].
func (p *Plan) Remove(name string, proof Proof, opts ...Option) {
	r := p.root
	p.steps = append(p.steps, planStep{[]string{name}, func(c *claims) (Verdict, func() (Verdict, error), error) {
		proof, o := r.bind(name, proof), settle(opts)
		o.reserved = c.has
		var decided ruling
		v, err := r.actIfPresent("remove", name, func(at place) (_ Verdict, err error) {
			if decided, err = r.judge(name, at, proof, o); err == nil && decided.Outcome == Moved {
				err = c.add(decided.saveAs)
			}
			if err != nil {
				return Verdict{}, err
			}
			return decided.Verdict, nil
		})
		return v, func() (Verdict, error) {
			if v.Outcome == Absent {
				return v, nil
			}
			return r.act("remove", name, func(at place) (Verdict, error) { return r.carryOut(name, at, proof, decided) })
		}, err
	}})
}

func (p *Plan) add(take, decide func() (Verdict, error), names ...string) {
	p.steps = append(p.steps, planStep{names, func(*claims) (Verdict, func() (Verdict, error), error) {
		v, err := decide()
		return v, take, err
	}})
}

// withParents returns a step on target that first makes the parents of output.
func (r *Root) withParents(verb, target, output string, take func() (Verdict, error)) func() (Verdict, error) {
	return func() (Verdict, error) {
		if err := r.mkdirAll(parentOf(output), 0o777); err != nil {
			return r.finish(verb, target, Verdict{}, err)
		}
		return take()
	}
}

// DryRun returns what [Plan.Apply] would return, and writes nothing.
func (p *Plan) DryRun() ([]Verdict, error) {
	verdicts, _, err := p.decide()
	return verdicts, err
}

// Apply takes the steps in order, and returns a verdict for each. If any step is
// invalid it takes none, and the error names each that is. If a step fails later,
// because the disk is full or the tree has changed, the steps before it stay done.
func (p *Plan) Apply() ([]Verdict, error) {
	verdicts, takes, err := p.decide()
	for i, take := range takes {
		if err != nil {
			verdicts[i] = Verdict{Path: verdicts[i].Path, Reason: "an earlier step failed"}
			continue
		}
		verdicts[i], err = take()
	}
	return verdicts, err
}

func (p *Plan) decide() ([]Verdict, []func() (Verdict, error), error) {
	verdicts := make([]Verdict, len(p.steps))
	takes := make([]func() (Verdict, error), len(p.steps))
	errs := make([]error, len(p.steps))
	c := newClaims()
	for i, s := range p.steps { // all the names first, so that backups can avoid them
		if err := c.add(s.names...); err != nil {
			verdicts[i], errs[i] = p.root.finish("plan", s.names[0], Verdict{}, err)
		}
	}
	for i, s := range p.steps {
		if errs[i] == nil {
			verdicts[i], takes[i], errs[i] = s.decide(c)
		}
	}
	err := errors.Join(errs...)
	if err == nil {
		return verdicts, takes, nil
	}
	for i := range verdicts {
		if errs[i] == nil {
			verdicts[i] = Verdict{Path: verdicts[i].Path, Reason: "another step is invalid"}
		}
	}
	return verdicts, nil, err
}
