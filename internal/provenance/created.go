package provenance

import (
	"go/constant"
	"go/token"
	"go/types"
	"slices"
	"strings"

	"honnef.co/go/tools/go/ir"

	"github.com/destructlint/destructlint/internal/flow"
	"github.com/destructlint/destructlint/internal/packs"
	"github.com/destructlint/destructlint/internal/shape"
)

// Owned returns, for a proof, every value that o can have in this build. A path
// that this run made has a Creation.
func (o Operand) Owned() shape.Shape {
	if !o.isKnown() {
		return unreadable()
	}
	return o.f.owned(o.value, o.at)
}

// Relative is Owned in terms of the function's parameters, whoever calls it.
func (o Operand) Relative() shape.Shape {
	if !o.isKnown() {
		return unreadable()
	}
	return o.f.leaving(o.f.shape(o.ref, o.at, sound), o.at)
}

func (f *Function) owned(v ir.Value, at point) shape.Shape {
	return f.leaving(f.fromCallers(f.shape(ref{value: v}, at, sound)), at)
}

// refine adds to the shape of r what the conditions at the point say about it.
func (f *Function) refine(s shape.Shape, r ref, at point, mode mode) shape.Shape {
	if r.access != "" || at.instr == nil || !isText(r.value.Type()) {
		return s
	}
	if slices.ContainsFunc(s, mayBeEmpty) && f.isNonZero(r.value, at) {
		s = s.NonEmpty()
	}
	if !slices.ContainsFunc(s, func(p shape.Path) bool { return !p.IsOwn() || mayBeEmpty(p) }) {
		return s
	}
	if made := f.creationOf(r.value, at, mode); made != nil {
		return markMade(s, made, mode)
	}
	if mode == likely && f.staysBelow(r.value, at) {
		return s.With(shape.StaysBelow)
	}
	return s
}

func mayBeEmpty(p shape.Path) bool {
	return p.IsEmpty() || slices.ContainsFunc(p.Parts, func(part shape.Part) bool { return part.Flags.Has(shape.MayBeEmpty) })
}

// markMade notes that this run made each alternative of s. A proof needs no more than that.
func markMade(s shape.Shape, made *shape.Creation, mode mode) shape.Shape {
	made.Relative = made.Relative && slices.ContainsFunc(s, func(p shape.Path) bool { return !p.IsAbsolute() })
	if mode == sound {
		return shape.Of(shape.Part{Made: made})
	}
	return s.NonEmpty().Ending(func(p shape.Part) shape.Part {
		p.Made = made
		return p
	}).After(made.At)
}

func (f *Function) creation(call ir.CallInstruction, by string, replaced bool) *shape.Creation {
	return &shape.Creation{By: by, At: f.Step(call.Source(), "is created by "+by), Replaced: replaced, Relative: true}
}

// created returns the shape of what a call of MkdirTemp, Create or the like gives.
func (f *Function) created(call *ir.Call, table *packs.Function, d def, mode mode) shape.Shape {
	if table.Model == packs.TestTemp {
		return markMade(f.hole(shape.Shared, "test directory", d, mode), f.creation(call, "testing's TempDir", false), mode)
	}
	path := f.shape(ref{value: subjectOf(call, table)}, d.at, mode)
	if table.Model == packs.Temp {
		return markMade(f.temporary(path, call, mode), f.creation(call, flow.ShortName(calleeOf(call)), false), mode)
	}
	if made := f.makes(call); made != nil && slices.ContainsFunc(path, func(p shape.Path) bool { return !p.IsOwn() || mayBeEmpty(p) }) {
		return markMade(path, made, mode)
	}
	return path
}

// temporary returns the name of a new temporary file in dir.
func (f *Function) temporary(dir shape.Shape, call *ir.Call, mode mode) shape.Shape {
	dir = dir.Map(func(p shape.Path) shape.Path {
		if p.IsEmpty() {
			p.Parts = []shape.Part{{Kind: shape.Shared, Text: "temp", Meaning: shape.Constant("temp")}}
		}
		return p
	})
	if mode == sound {
		return dir
	}
	pattern, _ := constantString(call.Common().Args[1])
	prefix, suffix, _ := strings.Cut(pattern, "*")
	random := shape.Of(shape.Part{Kind: shape.Generated, Text: "random", Flags: shape.Unique, Meaning: shape.Constant("random")})
	return shape.Join(dir, shape.Concat(shape.Text(prefix), random, shape.Text(suffix)))
}

// makes returns what a call creates at its first argument if it succeeds, or nil.
func (f *Function) makes(call ir.CallInstruction) *shape.Creation {
	table := f.model(call, packs.Mkdir, packs.Create, packs.Open)
	if table == nil {
		return nil
	}
	switch name := flow.ShortName(calleeOf(call)); {
	case table.Model == packs.Mkdir:
		return f.creation(call, "a successful "+name, false)
	case table.Model == packs.Open && f.hasFlags(call, "O_CREATE", "O_EXCL"):
		return f.creation(call, "an exclusive "+name, false)
	case table.Model == packs.Create || f.hasFlags(call, "O_TRUNC"):
		return f.creation(call, name, true)
	}
	return nil
}

// hasFlags reports whether the flags of an OpenFile are sure to include the named ones.
func (f *Function) hasFlags(open ir.CallInstruction, names ...string) bool {
	args := open.Common().Args
	flags, ok := f.resolve(args[len(args)-2]).(*ir.Const) // the permissions come last
	return ok && flags.Value != nil && !slices.ContainsFunc(names, func(name string) bool {
		flag, ok := calleeOf(open).Pkg().Scope().Lookup(name).(*types.Const)
		return !ok || constant.Sign(constant.BinaryOp(flags.Value, token.AND, flag.Val())) == 0
	})
}

// creationOf returns the call that is known at the point to have made the path v, or nil.
func (f *Function) creationOf(v ir.Value, at point, mode mode) *shape.Creation {
	for call := range f.succeededAt(at) {
		if f.model(call, packs.Mkdir, packs.Create, packs.Open) != nil && f.same(call.Common().Args[0], v, call) {
			if made := f.makes(call); made != nil {
				return made
			}
		}
	}
	return f.staged(v, at)
}

// IsMadeAgain reports whether the function goes on to create, link or move a file to the path o.
func (o Operand) IsMadeAgain() bool {
	return o.isKnown() && slices.ContainsFunc(o.f.indexed().calls, func(call ir.CallInstruction) bool {
		var path ir.Value
		if made := o.f.makes(call); made != nil && made.Replaced {
			path = call.Common().Args[0]
		} else if slices.Contains(o.f.indexed().moves, call) {
			path = call.Common().Args[1]
		}
		return path != nil && o.f.isSameAnywhere(path, o.value) && call.Parent() == o.at.instr.Parent() && mayPrecede(o.at.instr, call)
	})
}

// staged recognises a file that is written beside its destination, to be renamed onto
// it. It is this code's own even if the write has failed.
//
//	part := dst + ".part"
//	if os.WriteFile(part, data, 0o600) != nil { os.Remove(part) }
//	os.Rename(part, dst)
func (f *Function) staged(v ir.Value, at point) *shape.Creation {
	for _, move := range f.indexed().moves {
		args := move.Common().Args
		if calleeOf(move).Name() != "Rename" || !f.isSameAnywhere(v, args[0]) || !f.isBeside(args[0], args[1]) {
			continue
		}
		for _, write := range f.indexed().calls {
			if made := f.makes(write); made != nil && made.Replaced && precedes(write, at.instr) && f.isSameAnywhere(write.Common().Args[0], v) {
				made.By += ", as a staging file"
				return made
			}
		}
	}
	return nil
}

func (f *Function) isSameAnywhere(a, b ir.Value) bool { return f.same(a, b, nil) || f.same(b, a, nil) }

// isBeside reports whether path is destination with a suffix, or is another name in its directory.
func (f *Function) isBeside(path, destination ir.Value) bool {
	var pieces []ir.Value
	switch v := f.resolve(path).(type) {
	case *ir.BinOp:
		pieces = []ir.Value{v.X}
	case *ir.Call:
		if f.model(v, packs.Join, packs.Format, packs.Dir) != nil {
			pieces = argumentsOf(v)
		}
	}
	return slices.ContainsFunc(pieces, func(piece ir.Value) bool {
		return f.isSameValue(unboxed(piece), destination) || f.isBeside(unboxed(piece), destination)
	})
}

// isSameValue is same for a value that is only compared, and that no proof relies on
// to be unchanged: two reads of one field count as equal.
func (f *Function) isSameValue(a, b ir.Value) bool {
	return f.isSameAnywhere(a, b) || f.locate(a).ref == f.locate(b).ref && f.locate(a).field != nil
}
