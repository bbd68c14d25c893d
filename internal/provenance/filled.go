package provenance

import (
	"fmt"
	"go/token"
	"go/types"
	"slices"

	"honnef.co/go/tools/go/ir"

	"github.com/destructlint/destructlint/internal/flow"
	"github.com/destructlint/destructlint/internal/packs"
	"github.com/destructlint/destructlint/internal/shape"
)

// leaving checks a sound shape that leaves the function at the point, as a target, a
// result, an argument or a stored value. What this run made is no longer its own alone
// if data was moved into it, and a relative path means another one after a Chdir.
func (f *Function) leaving(s shape.Shape, at point) shape.Shape {
	for _, p := range s {
		if made, _ := p.Creation(); made != nil && made.Relative && !p.Parts[0].Flags.Has(shape.Absolute) &&
			(f.ChangesDirectory() || len(made.Holders) > 0 && len(f.directoryChangers(f.body.Package)) > 0) {
			return shape.Doubt("may be relative, and the working directory changes")
		}
	}
	return changeCreations(s, func(made *shape.Creation) {
		into := func(p shape.Path) bool {
			return slices.ContainsFunc(p.Parts, func(part shape.Part) bool { return part.Made != nil && part.Made.At == made.At })
		}
		made.Filled = made.Filled || f.fills(into, at) || f.holderFills(made.Holders, into)
	})
}

// holderFills reports whether other code that reads one of the fields or variables fills the path.
func (f *Function) holderFills(holders []string, into func(shape.Path) bool) bool {
	for _, holder := range holders {
		for _, d := range f.body.Package.Mentioning(holder) {
			if d != f.body.Decl && d.Kind == token.FUNC && (!d.File.Test || f.body.File.Test) && holder != f.body.Objects[0].Name() &&
				f.Of(d.Body()).fills(into, point{}) {
				return true
			}
		}
	}
	return false
}

// fills reports whether the declaration can have moved or linked something that it
// did not make into one of the paths, by the time that control is at the point.
func (f *Function) fills(into func(shape.Path) bool, at point) bool {
	for _, call := range f.indexed().calls {
		if at.instr != nil && call != at.instr && !mayPrecede(call, at.instr) {
			continue
		}
		shapeOf := func(v ir.Value) shape.Shape { return f.shape(ref{value: v}, point{instr: call}, sound) }
		args := argumentsOf(call)
		leadsInto := func(v ir.Value) bool { return flow.IsString(v.Type()) && f.mayLeadInto(v, point{instr: call}, into) }
		switch callee, _ := calleeOf(call).(*types.Func); {
		case f.model(call, packs.Fills) != nil:
			if call != at.instr && leadsInto(args[1]) && slices.ContainsFunc(shapeOf(args[0]), isForeign) {
				return true
			}
		case slices.ContainsFunc(args, isMovingProgram):
			if call != at.instr && leadsInto(args[len(args)-1]) {
				return true
			}
		case callee != nil && f.isFirstParty(callee):
			for i, arg := range call.Common().Args {
				if leadsInto(arg) && f.fillsParameter(callee, i) {
					return true
				}
			}
		}
	}
	return false
}

// mayLeadInto reports whether v starts with one of the paths.
func (f *Function) mayLeadInto(v ir.Value, at point, into func(shape.Path) bool) bool {
	s := f.shape(ref{value: v}, at, sound)
	return slices.ContainsFunc(s, into)
}

func isForeign(p shape.Path) bool {
	made, _ := p.Creation()
	return made == nil || made.Filled
}

func isMovingProgram(v ir.Value) bool {
	name, _ := constantString(v)
	return name == "mv" || name == "ln" || name == "mount"
}

// fillsParameter reports whether fn moves or links data into a path that it is given.
func (a *Analysis) fillsParameter(fn *types.Func, param int) bool {
	return a.properties.Get(fn, fmt.Sprint("/fills/", param), func() bool {
		f := a.followed(fn, sound)
		return f != nil && f.fills(func(p shape.Path) bool {
			return !p.IsEmpty() && p.Parts[0].Kind == shape.Param && p.Parts[0].Slot().Param == param
		}, point{})
	})
}
