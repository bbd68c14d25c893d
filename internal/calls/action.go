package calls

import (
	"cmp"
	"go/types"
	"slices"

	"github.com/destructlint/destructlint/internal/flow"
	"github.com/destructlint/destructlint/internal/rules"
)

// A destroyer is the summary of something that destroys when it is called: a
// thin wrapper, or a variable or field that holds a destructive function. It
// has one action for each rule, sorted.
type destroyer []action

// An action is what a call does to its arguments. The fields are those of
// effect.Effect, but for Params, which index flow.Body.Arguments.
type action struct {
	Rule                                  rules.ID
	Params                                []int
	Partial, Normalized, Certain, Guarded bool
	Via                                   []string
}

// aim fills in the targets of a function of the table or the policy.
func (a *action) aim(obj types.Object, r row) {
	a.Via = []string{flow.ShortName(obj)}
	sig, ok := obj.Type().Underlying().(*types.Signature)
	if !ok {
		a.Partial = true
		return
	}
	a.Params = r.params(sig)
	// A receiver, or a parameter before the first path, is a directory or a
	// file system that the paths are relative to.
	a.Partial = len(a.Params) == 0 || a.Params[0] > 0
}

// pathParams returns the indexes in flow.Params of the parameters that may be
// paths.
func pathParams(sig *types.Signature) []int {
	var indexes []int
	for i, v := range flow.Params(sig) {
		t := v.Type().Underlying()
		if slice, ok := t.(*types.Slice); ok {
			t = slice.Elem()
		}
		if v != sig.Recv() && (flow.IsString(t) || t.String() == "*uint16") {
			indexes = append(indexes, i)
		}
	}
	return indexes
}

// with returns d joined with a, and whether that changed it. The join only
// grows, and does not depend on the order of its operands.
func (d destroyer) with(a action) (destroyer, bool) {
	i, found := slices.BinarySearchFunc(d, a, func(x, y action) int {
		return cmp.Or(cmp.Compare(x.Rule, y.Rule), compareBool(x.Guarded, y.Guarded))
	})
	if !found {
		return slices.Insert(slices.Clone(d), i, a), true
	}
	old := d[i]
	joined := old
	joined.Params = slices.Compact(slices.Sorted(slices.Values(slices.Concat(old.Params, a.Params))))
	joined.Partial = old.Partial || a.Partial
	joined.Normalized = old.Normalized || a.Normalized
	joined.Certain = old.Certain || a.Certain
	if cmp.Or(len(a.Via)-len(old.Via), slices.Compare(a.Via, old.Via)) < 0 {
		joined.Via = a.Via
	}
	if slices.Equal(joined.Params, old.Params) && slices.Equal(joined.Via, old.Via) &&
		joined.Partial == old.Partial && joined.Normalized == old.Normalized && joined.Certain == old.Certain {
		return d, false
	}
	d = slices.Clone(d)
	d[i] = joined
	return d, true
}

func compareBool(x, y bool) int {
	switch {
	case x == y:
		return 0
	case y:
		return -1
	}
	return 1
}

// through returns the action as seen from outside the named wrapper or variable.
func (a action) through(name string) action {
	a.Via = slices.Concat([]string{name}, a.Via)
	return a
}

// bound returns the action of a method value, whose receiver is no argument.
func (a action) bound() action {
	params := make([]int, 0, len(a.Params))
	for _, i := range a.Params {
		if i == 0 {
			a.Partial = true
		} else {
			params = append(params, i-1)
		}
	}
	a.Params = params
	return a
}
