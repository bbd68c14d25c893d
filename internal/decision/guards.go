package decision

import (
	"go/ast"
	"slices"
	"strconv"

	"github.com/destructlint/destructlint/internal/provenance"
	"github.com/destructlint/destructlint/internal/shape"
)

// Tests returns every test before the effect. For a command that includes those that
// decide whether it gets its destructive word.
func (d *Decision) Tests() []*provenance.Test {
	var tests []*provenance.Test
	if d.At != nil {
		tests = d.Function.Tests(d.At)
	} else {
		tests = d.Function.Tests(d.Node)
	}
	for _, t := range d.wordTests() {
		if !slices.ContainsFunc(tests, t.Is) {
			tests = append(tests, t)
		}
	}
	return tests
}

// wordTests returns the tests that all of a command's deciding words stand under.
func (d *Decision) wordTests() []*provenance.Test {
	if d.Command == nil || len(d.Command.Deciding) == 0 {
		return nil
	}
	tests := slices.Clone(d.Function.TestsOfValue(d.Command.Deciding[0]))
	for _, word := range d.Command.Deciding[1:] {
		others := d.Function.TestsOfValue(word)
		tests = slices.DeleteFunc(tests, func(t *provenance.Test) bool { return !slices.ContainsFunc(others, t.Is) })
	}
	return tests
}

// Guards returns the tests that bear on the effect. The more it can lose, the more count.
func (d *Decision) Guards() []*provenance.Test {
	if d.guards != nil {
		return d.guards
	}
	tests := d.Tests()
	minor, bears, isGuard := d.IsMinor(), d.bearing(tests), make(map[*provenance.Test]bool)
	var questions []*provenance.Test // if one cannot be answered, that must stop the effect too
	for _, t := range tests {
		if isGuard[t] = bears(t); isGuard[t] && !t.OnFailure() && !minor {
			questions = append(questions, t)
		}
	}
	d.guards = slices.DeleteFunc(tests, func(t *provenance.Test) bool { return !isGuard[t] && !slices.ContainsFunc(questions, t.Informs) })
	return d.guards
}

// bearing returns a predicate that holds for those of the tests that are guards in their own right.
func (d *Decision) bearing(tests []*provenance.Test) func(*provenance.Test) bool {
	minor, bulk, rollback, words := d.IsMinor(), d.IsBulk(), d.IsRollback(), d.wordTests()
	var innermost *provenance.Test
	for _, t := range tests {
		if t.Encloses(d.Node) {
			innermost = t
		}
	}
	return func(t *provenance.Test) bool {
		traits, relevance := t.Traits(), d.Subject().Relevance(t)
		switch {
		case traits.Has(shape.Consent):
			return true
		case minor:
			return !t.OnFailure() && relevance == provenance.OnTarget
		case relevance > provenance.OnKey, relevance == provenance.OnKey && !(t.IsForEmpty() && t.IsOfUsage()):
			return true
		case t.Limit, d.Subject().GuardsKeepSet(t), t.NeedsKindOfError():
			return true
		case t.OnFailure() || t.OnSuccess() || t.IsForNil():
			return false
		}
		isOfWord := slices.ContainsFunc(words, t.Is) && d.At != nil && !slices.ContainsFunc(d.Function.Tests(d.At), t.Is)
		if isOfWord || t == innermost {
			return true
		}
		return bulk && (t.Encloses(d.Node) || traits.Has(shape.Option) || relevance == provenance.OnReceiver || !rollback && !t.IsOfUsage())
	}
}

// MeaningsOf identifies one of the Guards. An early return that has nothing to do with the target
// is known only in outline, or each change to the parser of the command line would end the approval.
// So is the test of a key before a rollback, which says whether the job may start.
func (d *Decision) MeaningsOf(t *provenance.Test) []shape.Meaning {
	relevance := d.Subject().Relevance(t)
	isRemote := relevance == provenance.Unrelated || relevance == provenance.OnKey && d.IsRollback()
	switch {
	case !isRemote || t.Traits().Has(shape.Consent) || t.Limit || d.Subject().GuardsKeepSet(t):
		return t.Meanings(d.Subject())
	case t.Encloses(d.Node):
		return append(t.Meanings(d.Subject()), t.Outline()) // so an early return may become a branch around the effect
	}
	return []shape.Meaning{t.Outline()}
}

// IsRollback reports whether the effect happens only after a step has failed.
func (d *Decision) IsRollback() bool {
	if d.isRollback == nil {
		d.isRollback = new(slices.ContainsFunc(d.Tests(), (*provenance.Test).OnSuccess))
	}
	return *d.isRollback
}

// HasOwnTest reports whether a function literal around the effect tests anything before it.
func (d *Decision) HasOwnTest() bool { return len(d.ownTests()) > 0 }

// ownTests returns the Tests within the innermost function literal around the effect.
func (d *Decision) ownTests() []*provenance.Test {
	for n := range d.Function.Body().Ancestors(d.Node) {
		if _, ok := n.(*ast.FuncLit); ok {
			return slices.DeleteFunc(slices.Clone(d.Tests()), func(t *provenance.Test) bool { return !t.Within(n) })
		}
	}
	return nil
}

// OptionalWords identifies the tests that add a constant word to a command only sometimes,
// such as a dry-run flag. Those that only change what is printed do not count.
func (d *Decision) OptionalWords() shape.Meaning {
	var choices []shape.Meaning
	for _, w := range d.Command.Optional {
		tests := []shape.Meaning{d.Function.ChoiceOfValue(w.Expr, d.At)}
		for _, s := range w.Switches {
			tests = append(tests, shape.Operation(strconv.FormatBool(s.Value), d.Function.Operand(s.Expr, d.At).Meaning()))
		}
		if choice := shape.Either(slices.DeleteFunc(tests, shape.Meaning.IsZero)...); !choice.IsZero() {
			choices = append(choices, shape.Operation(w.Text, choice))
		}
	}
	return shape.Either(choices...)
}
