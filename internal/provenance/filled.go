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
		into := creationFilling{made.At, slices.ContainsFunc(s, goesBelow)}
		made.Filled = made.Filled || f.fills(into.filling(), at) || f.holderFills(made.Holders, into)
	})
}

// A creationFilling is any move or link into what one call has made.
type creationFilling struct {
	at         shape.Step
	linksBelow bool
}

func (c creationFilling) filling() filling {
	into := func(p shape.Path) bool {
		return slices.ContainsFunc(p.Parts, func(part shape.Part) bool { return part.Made != nil && part.Made.At == c.at })
	}
	return filling{into: into, from: isForeign, elsewhere: true, links: true, linksBelow: c.linksBelow}
}

type fillQuery struct {
	by *flow.Decl
	creationFilling
}

// holderFills reports whether other code that reads one of the fields or variables fills the path.
func (f *Function) holderFills(holders []string, into creationFilling) bool {
	for _, holder := range holders {
		for _, d := range f.body.Package.Mentioning(holder) {
			if d != f.body.Decl && d.Kind == token.FUNC && (!d.File.Test || f.body.File.Test) && holder != f.body.Objects[0].Name() &&
				f.filled.Get(fillQuery{d, into}, func() bool { return f.Of(d.Body()).fills(into.filling(), point{}) }) {
				return true
			}
		}
	}
	return false
}

// A filling is a move or a link into some paths, from some others.
type filling struct {
	into, from func(shape.Path) bool
	elsewhere  bool // a source that no caller supplies counts too

	// links says that a symbolic link counts here, and linksBelow that it does in helpers.
	// One that a copy or an unpacking makes can lead only a longer path astray.
	links, linksBelow bool
}

func goesBelow(p shape.Path) bool {
	_, reach := p.Creation()
	return reach != shape.Itself
}

// fills reports whether the declaration can have made the move or link by the time that
// control is at the point.
func (f *Function) fills(wanted filling, at point) bool {
	for _, call := range f.indexed().calls {
		if at.instr != nil && call != at.instr && !mayPrecede(call, at.instr) {
			continue
		}
		is := func(v ir.Value, test func(shape.Path) bool) bool {
			return flow.IsString(v.Type()) && slices.ContainsFunc(f.shape(ref{value: v}, point{instr: call}, sound), test)
		}
		switch args := argumentsOf(call); {
		case f.model(call, packs.Fills) != nil:
			if call != at.instr && (wanted.links || calleeOf(call).Name() != "Symlink") && is(args[1], wanted.into) && is(args[0], wanted.from) {
				return true
			}
		case slices.ContainsFunc(args, isMovingWord):
			if call != at.instr && wanted.elsewhere && is(args[len(args)-1], wanted.into) {
				return true
			}
		case f.isFirstParty(calleeOf(call)):
			callee, args := calleeOf(call).(*types.Func), call.Common().Args
			for i, arg := range args {
				if !is(arg, wanted.into) {
					continue
				}
				for j := fromElsewhere; j < len(args); j++ {
					if (j < 0 && wanted.elsewhere || j >= 0 && j != i && is(args[j], wanted.from)) && f.fillsParameter(callee, i, j, wanted.linksBelow) {
						return true
					}
				}
			}
		}
	}
	return false
}

func isForeign(p shape.Path) bool {
	made, _ := p.Creation()
	return !p.IsEmpty() && (made == nil || made.Filled)
}

// isMovingWord reports whether v is a word by which a command moves, links or mounts data into its last operand.
func isMovingWord(v ir.Value) bool {
	word, _ := constantString(v)
	return slices.Contains([]string{"mv", "move", "--remove-source-files", "ln", "mount"}, word)
}

// fromElsewhere stands for a source that is no parameter.
const fromElsewhere = -1

// fillsParameter reports whether fn moves or links one of its parameters into another.
func (a *Analysis) fillsParameter(fn *types.Func, destination, source int, links bool) bool {
	return a.properties.Get(fn, fmt.Sprint("/fills/", destination, "/", source, "/", links), func() bool {
		startsWith := func(param int) func(shape.Path) bool {
			return func(p shape.Path) bool {
				if p.IsEmpty() || p.Parts[0].Kind != shape.Param {
					return param == fromElsewhere && isForeign(p)
				}
				return p.Parts[0].Slot().Param == param
			}
		}
		f := a.followed(fn, sound)
		return f != nil && f.fills(filling{startsWith(destination), startsWith(source), source == fromElsewhere, links, links}, point{})
	})
}
