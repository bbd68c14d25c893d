package guard

import (
	"bytes"
	"io/fs"
)

// A Plan is a list of steps that is checked whole before the first is taken.
// Each step sees the tree as it was before the plan, so no two may touch the same
// name, nor one a name below another's. Names that differ only in letter case or
// Unicode form count as the same on every system. A Plan is not for concurrent use.
type Plan struct {
	root      *Root
	steps     []planStep
	previewed []decision // by the last DryRun, if that passed
}

type planStep struct {
	verb  string
	names []string // the target first
	// decide changes nothing on the disk.
	decide func(*forecast) (decision, error)
}

// A decision is what a step will do if nothing else changes.
type decision struct {
	Verdict
	basis string // the fingerprint of the tree that the step removes or moves
	take  func() (Verdict, error)
}

// Plan returns an empty plan.
func (r *Root) Plan() *Plan { return &Plan{root: r} }

func (p *Plan) add(verb string, names []string, decide func(*forecast) (decision, error)) {
	p.steps = append(p.steps, planStep{verb, names, decide})
}

// Create adds a [Root.Create] that also makes missing parents.
func (p *Plan) Create(name string, data []byte, perm fs.FileMode) {
	r, data := p.root, bytes.Clone(data)
	take := r.withParents("create", name, name, func() (Verdict, error) { return r.Create(name, data, perm) })
	p.add("create", []string{name}, func(f *forecast) (decision, error) {
		if _, err := r.canTake(name); err != nil {
			return decision{}, err
		}
		return decision{Verdict: Verdict{Outcome: Created}, take: take}, f.spend(name, int64(len(data)))
	})
}

// Replace adds a [Root.Replace].
func (p *Plan) Replace(name string, data []byte, seen Snapshot) {
	r, data := p.root, bytes.Clone(data)
	take := func() (Verdict, error) { return r.Replace(name, data, seen) }
	p.add("replace", []string{name}, func(f *forecast) (decision, error) {
		v, err := r.at(name, func(at place) (Verdict, error) {
			old, err := at.openReplaceable(seen)
			if err != nil {
				return Verdict{}, err
			}
			old.close()
			defer f.regain(name, &node{stamp: old.stamp})
			return Verdict{Outcome: Replaced, Reason: reasonUnchanged}, f.spend(name, int64(len(data)))
		})
		return decision{Verdict: v, take: take}, err
	})
}

// Move adds a [Root.Move] that also makes missing parents.
func (p *Plan) Move(from, to string) {
	r := p.root
	take := r.withParents("move", from, to, func() (Verdict, error) { return r.Move(from, to) })
	p.add("move", []string{from, to}, func(*forecast) (d decision, err error) {
		_, err = r.at(from, func(at place) (Verdict, error) {
			s, err := r.judgeMove(from, at, to)
			if err == nil {
				d = decision{Verdict{Outcome: Moved, SavedAt: r.Path(to)}, s.tree.fingerprint(), take}
			}
			return Verdict{}, err
		})
		return d, err
	})
}

// Remove adds a [Root.Remove].
func (p *Plan) Remove(name string, proof Proof, opts ...Option) {
	r := p.root
	p.add("remove", []string{name}, func(f *forecast) (decision, error) {
		m := r.removal(name, proof, gather(opts...))
		m.reserved = f.has
		var decided ruling
		v, err := r.ifPresent(name, func(at place) (_ Verdict, err error) {
			decided, err = m.judge(at.wherever())
			return decided.Verdict, err
		})
		switch {
		case err != nil:
			return decision{}, err
		case v.Outcome == Absent:
			return decision{Verdict: v, take: func() (Verdict, error) { return r.finish("remove", name, v, nil) }}, nil
		case v.Outcome == Moved:
			err = f.add(decided.saveAs)
		default:
			f.regain(name, &decided.tree)
		}
		return decision{v, decided.tree.fingerprint(), func() (Verdict, error) {
			return r.actIfPresent(m.ctx, "remove", name, func(at place) (Verdict, error) { return m.carryOut(at, decided) })
		}}, err
	})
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
