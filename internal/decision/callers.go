package decision

import (
	"slices"
	"strings"

	"github.com/destructlint/destructlint/internal/provenance"
	"github.com/destructlint/destructlint/internal/shape"
	"github.com/destructlint/destructlint/internal/vocabulary"
)

// The bounds of a Sink.
const (
	maxFields   = 2 // how far into a parameter it reaches
	maxRequires = 2 // any further condition is a hint, so it makes no call unreachable
)

// Sink returns what the effect leaves to the callers of its function, and of the function
// literals around it. callee is the sink of what the effect calls, if that is first-party.
// It returns false if the decision ends here: the call takes it, as a part of a larger job
// whose callers have no say in it.
func (d *Decision) Sink(callee Sink) (s Sink, goesOn bool) {
	decides := d.Inner != nil && d.Inner.Keyed == "" && d.Decides(Sink{Targets: callee.Targets, Requires: callee.Requires})
	switch s.Stage = callee.Stage; {
	case decides:
		s.Stage = Decided
	case s.Stage == Open && d.isCleanUp():
		s.Stage = CleanUp
	}
	s.Targets, s.Names = d.targetSlots(callee, s.Stage)
	switched := d.addConditions(&s, callee)
	if slices.ContainsFunc(d.Tests(), (*provenance.Test).Dispatches) { // its caller only hands it the command line
		s.Hints, switched = nil, false
	}
	if s.Stage == Decided && !switched && (callee.Stage == CleanUp || !d.IsItsPurpose()) {
		s = s.Map(func(slot shape.Slot) (shape.Slot, bool) { return slot, provenance.OfLiteral(slot) })
		if callee.Stage == CleanUp || len(s.Targets) == 0 || !d.isPurposeOfLiteral() {
			return s, false
		}
	}
	s = d.trimmed(s)
	hasSay := len(s.Switches()) > 0 || slices.ContainsFunc(s.Targets, func(slot shape.Slot) bool { return !d.isOnReceiver(slot) })
	return s, hasSay || !d.isRelease()
}

// addConditions gives s its Requires and Hints. It reports whether the function's own
// caller supplies a switch of the callee, or a selector.
func (d *Decision) addConditions(s *Sink, callee Sink) (switched bool) {
	add := func(conditions []provenance.Condition, required bool) {
		if required {
			s.Requires = append(s.Requires, conditions...)
		} else {
			s.Hints = append(s.Hints, conditions...)
		}
	}
	for _, t := range d.Tests() {
		add(t.Conditions())
	}
	for i, c := range slices.Concat(callee.Requires, callee.Hints) {
		argument := d.Function.Argument(d.At, c.Slot)
		if outcome, own := argument.Meets(c); outcome == provenance.Forwarded {
			add([]provenance.Condition{own}, i < len(callee.Requires))
			switched = true
		} else {
			add(argument.Options(), false)
		}
	}
	if d.Command != nil {
		for i, sw := range d.Command.Switches {
			add(d.Switches[i].Condition(sw.Value))
		}
	} else if d.Inner == nil {
		for _, o := range d.Others {
			add(o.Options(), false)
		}
	}
	selectors := d.selectors(s.Targets)
	add(selectors, false)
	return switched || len(selectors) > 0
}

// selectors returns a hint for each parameter that chooses among the victims, and is no
// part of their names: an age, a count, a keep-set or a filter.
//
//	func prune(dir string, maxAge time.Duration) {
//		… if time.Since(info.ModTime()) > maxAge { os.RemoveAll(path) }
func (d *Decision) selectors(targets []shape.Slot) (hints []provenance.Condition) {
	if !d.IsBulk() {
		return nil
	}
	var read []shape.Slot
	for _, t := range d.Tests() {
		if t.Limit || !t.OnFailure() && !t.OnSuccess() && d.Subject().Relevance(t) >= provenance.OnRecord {
			read = shape.UnionSlots(read, t.Outline().Reads)
		}
	}
	for _, o := range d.Names {
		if o.IsText() {
			read = shape.UnionSlots(read, o.Shape().Choice().Reads)
		}
	}
	for _, slot := range read {
		isTarget := slices.ContainsFunc(targets, func(target shape.Slot) bool { return target.Literal == slot.Literal && target.Param == slot.Param })
		if !isTarget && !d.isOnReceiver(slot) && d.Function.CanSelect(slot) {
			hints = append(hints, provenance.Condition{Slot: slot, Values: []string{provenance.AnyValue}})
		}
	}
	return hints
}

// targetSlots returns a Sink's Targets and Names. Once a call has decided, the callers above
// it answer only for what they still supply in so many words: not for a value by which a
// record is looked up, nor for a record whose field is a mere name.
func (d *Decision) targetSlots(callee Sink, stage Stage) (targets, names []shape.Slot) {
	var roots []shape.Slot
	for i, o := range d.Names {
		pieces, first := o.Pieces()
		if !d.Rule.Family().IsStore() && (d.Inner == nil || !slices.Contains(callee.Names, d.Inner.Targets[i])) {
			roots = shape.UnionSlots(roots, first)
		}
		if stage != Decided {
			pieces, _ = o.Parameters()
		}
		targets = shape.UnionSlots(targets, pieces)
	}
	targets = slices.DeleteFunc(slices.Clone(targets), func(slot shape.Slot) bool {
		return slot.Access.Fields() > 0 && !slices.Contains(roots, slot) && (stage == Decided || d.isScratch())
	})
	return targets, slices.DeleteFunc(slices.Clone(targets), func(slot shape.Slot) bool { return slices.Contains(roots, slot) })
}

// trimmed leaves out what lies too deep in a parameter to be its caller's doing, and the
// state that a receiver keeps to itself.
func (d *Decision) trimmed(s Sink) Sink {
	isState := func(c provenance.Condition) bool {
		name := c.Slot.Access.FieldName()
		return d.isOnReceiver(c.Slot) && (c.Slot.Access.Len() != 1 || name == "" || name[:1] != strings.ToUpper(name[:1]) && !provenance.NamesConsent(name))
	}
	s.Requires, s.Hints = slices.DeleteFunc(s.Requires, isState), slices.DeleteFunc(s.Hints, isState)
	if s.Requires = unionConditions(s.Requires, nil); len(s.Requires) > maxRequires {
		s.Requires, s.Hints = s.Requires[:maxRequires], slices.Concat(s.Hints, s.Requires[maxRequires:])
	}
	s.Hints = hints(s.Hints, nil)
	return s.Map(func(slot shape.Slot) (shape.Slot, bool) {
		if last := slot.Access[len(slot.Access.Parent()):]; last.HasElement() {
			slot.Access = slot.Access.Parent() // an operand stands for its elements anyway
		}
		isTooDeep := slot.Access.Fields() > maxFields || slot.Access.Len() > maxFields+1
		isInnerState := s.Stage == Decided && d.isOnReceiver(slot) && slot.Access.Len() > 1
		return slot, !isTooDeep && !isInnerState
	})
}

func (d *Decision) isOnReceiver(slot shape.Slot) bool {
	fn := d.Function.Body().Func()
	return fn != nil && fn.Recv != nil && slot.Literal == 0 && slot.Param == 0
}

func (d *Decision) isCleanUp() bool {
	return d.IsRollback() || d.At != nil && d.Function.Timing(d.At) == provenance.Deferred
}

// IsItsPurpose reports whether the effect is what its function is there for: only an
// error, an option or a test of the target keeps it from happening.
func (d *Decision) IsItsPurpose() bool {
	if d.isCleanUp() || d.At != nil && d.Function.Timing(d.At) != provenance.InOrder {
		return false
	}
	return d.Inner == nil || !slices.ContainsFunc(d.Tests(), d.choosesAnotherJob)
}

// isPurposeOfLiteral is IsItsPurpose for a function literal that is stored or handed on.
//
//	deps.rollback = func(dir string) { dropTree(dir) }
func (d *Decision) isPurposeOfLiteral() bool {
	return d.At != nil && d.Function.Timing(d.At) == provenance.Later && !d.IsRollback() && !slices.ContainsFunc(d.ownTests(), d.choosesAnotherJob)
}

// choosesAnotherJob reports whether the test lets the function do something other than
// the effect, for a reason that its caller has no say in.
func (d *Decision) choosesAnotherJob(t *provenance.Test) bool {
	conditions, _ := t.Conditions()
	switch {
	case len(conditions) > 0 && t.Traits().Has(shape.Option):
		return false
	case t.Traits().Has(shape.Consent), t.Dispatches():
		return true
	}
	return !t.OnFailure() && !t.IsForNil() && d.Subject().Relevance(t) < provenance.OnRecord
}

// isRelease reports whether the effect is tidying by a method that ends its receiver, and
// whose callers are not told if that fails. They decide to stop something, not to destroy.
//
//	func (s *Server) Stop() error {
//		_ = os.RemoveAll(s.runDir)
func (d *Decision) isRelease() bool {
	name := d.Function.Body().Objects[0].Name()
	return d.At != nil && d.IsOnFiles() && d.isOnReceiver(shape.Slot{}) && vocabulary.Mentions(name, "close stop kill shutdown terminate") && !d.Function.ReturnsErrorOf(d.At)
}

// Bases returns the parameters below which all of the effect's paths lie, or false if
// that is not sure.
func (d *Decision) Bases() (params []int, ok bool) {
	if !d.IsOnFiles() || d.Partial || d.At == nil || d.Inner != nil && d.Inner.Indirect && len(d.Inner.Bases) == 0 {
		return nil, false
	}
	paths := d.Targets
	if d.Inner != nil {
		paths = slices.Concat(paths, d.Inner.Bases)
	}
	for _, path := range paths {
		for _, p := range d.Function.Operand(path, d.At).Relative() {
			if p.IsEmpty() || p.Parts[0].Kind != shape.Param || p.Reach(0) > shape.Below || p.Parts[0].Flags.Has(shape.MayBeEmpty) {
				return nil, false
			}
			params = append(params, p.Parts[0].Slot().Param)
		}
	}
	return params, len(params) > 0 && !d.Function.ChangesDirectory()
}
