package guard

import (
	"cmp"
	"errors"
)

// DryRun returns what [Plan.Apply] would return, and writes nothing.
func (p *Plan) DryRun() ([]Verdict, error) {
	decisions, errs := p.decide()
	verdicts, err := report(decisions, errs)
	if p.previewed = nil; err == nil {
		p.previewed = decisions
	}
	return verdicts, err
}

// Apply takes the steps in order, and returns a verdict for each. If any step is
// invalid it takes none, and the error names each that is. If a step fails later,
// because the disk has failed or the tree has changed, the steps before it stay done.
func (p *Plan) Apply() ([]Verdict, error) { return apply(p.decide()) }

// ApplyPreviewed is [Plan.Apply] for exactly what the last [Plan.DryRun] showed. If a
// step would now have another verdict, or would remove or move a tree that has changed
// since, it takes no step and the error matches [ErrConflict].
func (p *Plan) ApplyPreviewed() ([]Verdict, error) {
	decisions, errs := p.decide()
	for i, d := range decisions {
		var objection error
		switch {
		case i >= len(p.previewed):
			objection = because(ErrRefused, "no dry run has passed with this step")
		case errs[i] != nil:
			errs[i] = because(ErrConflict, "%w", errs[i])
		case d.Verdict != p.previewed[i].Verdict || d.basis != p.previewed[i].basis:
			objection = because(ErrConflict, "it has changed since the dry run")
		}
		if s := p.steps[i]; objection != nil && errs[i] == nil {
			decisions[i].Verdict, errs[i] = p.root.finish(s.verb, s.names[0], Verdict{}, objection)
		}
	}
	return apply(decisions, errs)
}

func apply(decisions []decision, errs []error) ([]Verdict, error) {
	verdicts, err := report(decisions, errs)
	if err != nil {
		return verdicts, err
	}
	for i, d := range decisions {
		if err == nil {
			verdicts[i], err = d.take()
		} else {
			verdicts[i] = Verdict{Path: d.Path, Reason: "an earlier step failed"}
		}
	}
	return verdicts, err
}

// decide returns a decision and an error for each step.
func (p *Plan) decide() ([]decision, []error) {
	decisions, errs := make([]decision, len(p.steps)), make([]error, len(p.steps))
	f := &forecast{newClaims(), p.root, map[uint64]*room{}}
	for i, s := range p.steps { // all the names first, so that backups can avoid them
		errs[i] = f.add(s.names...)
	}
	for i, s := range p.steps {
		d, verb := &decisions[i], "plan"
		if errs[i] == nil {
			verb = s.verb
			*d, errs[i] = s.decide(f)
		}
		if errs[i] != nil {
			*d = decision{}
		}
		d.Verdict, errs[i] = p.root.finish(verb, s.names[0], d.Verdict, errs[i])
	}
	return decisions, errs
}

// report returns the verdicts, which all say Kept if any step is invalid.
func report(decisions []decision, errs []error) ([]Verdict, error) {
	verdicts, invalid := make([]Verdict, len(decisions)), cmp.Or(errs...) != nil
	for i, d := range decisions {
		if verdicts[i] = d.Verdict; invalid && errs[i] == nil {
			verdicts[i] = Verdict{Path: d.Path, Reason: "another step is invalid"}
		}
	}
	return verdicts, errors.Join(errs...)
}
