package decision

import (
	"cmp"
	"go/types"
	"slices"
	"strings"

	"github.com/destructlint/destructlint/internal/flow"
	"github.com/destructlint/destructlint/internal/provenance"
	"github.com/destructlint/destructlint/internal/rules"
	"github.com/destructlint/destructlint/internal/shape"
)

// Victim returns what is lost, in terms of the function's parameters. For a rename that
// is the destination. For anything but files it is a phrase: "branch <name>".
func (d *Decision) Victim() shape.Shape {
	if d.victim == nil {
		if d.victim = d.findVictim().NonEmpty(); len(d.victim) == 0 {
			d.victim = shape.Of(shape.Part{Text: "unknown"})
		}
	}
	return d.victim
}

func (d *Decision) findVictim() shape.Shape {
	if fn, ok := d.Callee.(*types.Func); ok && d.Inner != nil {
		if inner := d.analysis.VictimOf(fn, cmp.Or(d.Inner.Keyed, d.Rule)); len(inner) > 0 {
			return d.Function.Instantiate(inner, d.At)
		}
	}
	if fn, ok := d.Callee.(*types.Func); ok && d.At == nil { // a reference
		if inner := d.analysis.VictimOf(fn, d.Rule); len(inner) > 0 {
			return inner.Close(func(shape.Slot) bool { return true })
		}
	}
	if d.Inner != nil && d.Inner.Indirect && d.IsOnFiles() { // behind an interface or a variable
		return d.named().With(shape.Rewritten)
	}
	if !d.IsOnFiles() {
		return d.phrase()
	}
	switch paths := d.named(); {
	case !d.Partial || d.Inner != nil && len(d.Names) > 0:
		return paths
	case d.Command != nil || len(d.Others) == 0:
		return shape.Union(paths.With(shape.Rewritten), shape.Of(shape.Part{Text: "unknown"}))
	default: // relative to a handle such as os.Root
		return shape.Join(shape.Of(shape.Part{Kind: shape.Variable, Text: flow.Quote(d.Others[0].Expr())}), paths)
	}
}

// Places returns each alternative of the files that are lost, as far as the effect's
// package and its imports show it. A tree has no Name, since that speaks of one file.
func (d *Decision) Places() []shape.Place {
	if !d.IsOnFiles() || d.At == nil {
		return nil
	}
	victim := d.Victim()
	if root := d.Function.RootOf(d.At); root != nil && len(d.named().NonEmpty()) > 0 {
		victim = shape.Join(root, d.named().NonEmpty().With(shape.StaysBelow)) // os.Root sees to that
	}
	places := d.Function.WithCallers(victim).Places()
	if d.IsBulk() {
		for i := range places {
			places[i].Name = ""
		}
	}
	return places
}

// named returns the paths among the names.
func (d *Decision) named() shape.Shape {
	names := slices.DeleteFunc(slices.Clone(d.Names), func(o provenance.Operand) bool { return !o.IsText() })
	if (d.Rule == rules.Rename || d.Rule == rules.Mv || d.Rule == rules.RsyncDelete) && len(names) > 0 {
		names = names[len(names)-1:]
	}
	var shapes []shape.Shape
	for _, o := range names {
		shapes = append(shapes, o.Shape())
	}
	return shape.Union(shapes...)
}

// phrase fills the holes of the effect's Subject.
func (d *Decision) phrase() shape.Shape {
	if d.Effect.Subject == nil {
		if len(d.Names) > 0 && !d.Names[0].IsText() && d.Names[0].Expr() != d.At {
			return shape.Of(shape.Part{Kind: shape.Variable, Text: flow.Quote(d.Names[0].Expr())})
		}
		if named := d.named(); len(named) > 0 {
			return named
		}
		if fn, ok := d.Callee.(*types.Func); ok && d.Rule.Family() == rules.Git && d.Inner == nil && d.At != nil && fn.Signature().Recv() != nil {
			repository := shape.Part{Kind: shape.Variable, Text: flow.Quote(d.Function.Body().Arguments(d.At)[0])}
			return shape.Concat(shape.Text("work in "), shape.Of(repository))
		}
		return shape.Text("what " + flow.ShortName(d.Callee) + " works on")
	}
	var pieces []shape.Shape
	for i, text := range strings.Split(d.Effect.Subject.Text, "…") {
		if names := d.Effect.Subject.Names; i > 0 && i <= len(names) && names[i-1] != nil {
			pieces = append(pieces, d.nameInPhrase(names[i-1]))
		} else if i > 0 {
			pieces = append(pieces, shape.Of(shape.Part{Text: "unknown"}))
		}
		pieces = append(pieces, shape.Text(text))
	}
	if len(pieces) == 1 && len(d.Targets) == 1 {
		pieces = append(pieces, shape.Text(" in "), d.Function.Operand(d.Targets[0], d.At).Shape())
	}
	return shape.Concat(pieces...)
}

// VictimOf returns what a function destroys under a rule, in terms of its parameters.
func (a *Analysis) VictimOf(fn *types.Func, rule rules.ID) shape.Shape {
	return a.victims.Get(fn, "/victim/"+string(rule), func() shape.Shape {
		decl := a.victims.World.DeclOf(fn)
		if decl == nil || decl.File.Constrained {
			return nil
		}
		var victims []shape.Shape
		for _, e := range a.effectsOf(decl) {
			if e.Rule == rule || rule == rules.Overwrite && (e.Rule == rules.Rename || e.Rule == rules.Remove) {
				victim := a.Of(decl.Body(), e).Victim()
				victims = append(victims, victim.After(a.Analysis.Of(decl.Body()).Step(e.Node, "is destroyed by "+decl.Body().Quote(e.Node))))
			}
		}
		return shape.Union(victims...).Close(provenance.OfLiteral)
	})
}
