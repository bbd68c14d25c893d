// Package proof shows that an effect needs no approval: that this code created
// what it destroys, or that a check of the policy has passed on it. Any doubt
// is not proof.
package proof

import (
	"go/ast"
	"go/types"
	"slices"
	"strings"

	"github.com/destructlint/destructlint/internal/effect"
	"github.com/destructlint/destructlint/internal/flow"
	"github.com/destructlint/destructlint/internal/provenance"
	"github.com/destructlint/destructlint/internal/rules"
	"github.com/destructlint/destructlint/internal/shape"
)

// Prove reports whether this code created every target of e. why names the
// proof, or the doubt.
func Prove(f *provenance.Function, e effect.Effect) (why string, proven bool) {
	switch family := e.Rule.Family(); {
	case family != rules.FS && family != rules.Shell:
		// git acts on whichever repository encloses its directory, and what a
		// custom sink does with a path is unknown.
		return "", false
	case e.At == nil && e.Command == nil:
		return "the function can be called with any path", false
	case e.Partial && e.At != nil && f.CreatorInRoot(e.At) != "":
		return "created by " + f.CreatorInRoot(e.At) + " of the same root", true
	case e.Partial || len(e.Targets) == 0 && !isIndirect(e) || isIndirect(e) && len(e.Inner.Bases) == 0:
		return "not every path that it touches can be seen here", false
	case isIndirect(e):
		e.Targets, e.Normalized = slices.Concat(e.Targets, e.Inner.Bases), true // "" is no base
	}
	var proofs []string
	for _, target := range e.Targets {
		why, ok := ProveTarget(f, e, target)
		if !ok {
			return why, false
		}
		proofs = append(proofs, why)
	}
	return strings.Join(slices.Compact(proofs), "; "), true
}

func isIndirect(e effect.Effect) bool { return e.Inner != nil && e.Inner.Indirect }

// ProveTarget is Prove for one target of e.
func ProveTarget(f *provenance.Function, e effect.Effect, target ast.Expr) (why string, proven bool) {
	if e.At == nil {
		return flow.Quote(target) + " cannot be followed", false
	}
	emptyIsHarmless := !e.Normalized && e.Command == nil
	if why, proven = owned(f.Operand(target, e.At).Owned(), emptyIsHarmless); !proven {
		why = flow.Quote(target) + " " + why
	}
	return why, proven
}

// owned returns the proof that this code made each alternative of s, or the doubt as
// a predicate. Removing "" does nothing, but to many programs it means the working directory.
func owned(s shape.Shape, emptyIsHarmless bool) (why string, proven bool) {
	var first *shape.Creation
	below, mayBeEmpty := false, false
	for _, p := range s {
		if p.IsEmpty() {
			mayBeEmpty = true
			continue
		}
		if doubt := doubtAbout(p); doubt != "" {
			return doubt, false
		}
		made, reach := p.Creation()
		if first == nil {
			first = made
		}
		below, mayBeEmpty = below || reach != shape.Itself, mayBeEmpty || p.Parts[0].Flags.Has(shape.MayBeEmpty)
	}
	switch {
	case first == nil:
		return "is never given a value", false
	case mayBeEmpty && !emptyIsHarmless:
		return "may be empty, which here means the working directory", false
	}
	if why = "created by " + first.By; below {
		why = "below a directory " + why
	}
	if mayBeEmpty {
		why += ", or empty"
	}
	return why, true
}

func doubtAbout(p shape.Path) string {
	made, reach := p.Creation()
	switch start := p.Parts[0]; {
	case made == nil && start.Kind == shape.Unknown && start.Text != "":
		return start.Text
	case made == nil && start.Kind == shape.Literal && len(p.Parts) == 1:
		return "is a fixed path"
	case made == nil:
		return "is not something that this code created"
	case made.Replaced && reach != shape.Itself:
		return "is not something that this code created"
	case made.Filled:
		return "was created by " + made.By + ", but data was moved or linked into it"
	case start.Flags.Has(shape.MayBeEmpty) && (reach != shape.Itself || start.Flags.Has(shape.Normalized)):
		return "has a base that may be empty"
	case reach == shape.Beside:
		return "lies beside what was created, not below it"
	case !p.IsOwn():
		return "has a part that may lead out of the created directory"
	}
	return ""
}

// Route returns the checks that have passed on every target of e whenever it
// runs. isCheck tells the functions that count for e's rule.
func Route(f *provenance.Function, e effect.Effect, isCheck func(types.Object) bool) (checks []types.Object, routed bool) {
	if e.Partial || len(e.Targets) == 0 || e.At == nil || isIndirect(e) {
		return nil, false
	}
	for _, target := range e.Targets {
		operand := f.Operand(target, e.At)
		check := operand.PassedBy(isCheck)
		if check == nil || f.ChangesDirectory() && slices.ContainsFunc(operand.Relative(), isRelative) {
			return nil, false
		}
		checks = append(checks, check)
	}
	return slices.Compact(checks), true
}

func isRelative(p shape.Path) bool { return !p.IsAbsolute() }
