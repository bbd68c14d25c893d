package stores

import (
	"go/types"
	"maps"
	"slices"
	"strings"

	"github.com/destructlint/destructlint/internal/flow"
	"github.com/destructlint/destructlint/internal/packs"
)

// sinksOf returns the sinks that describe fn: as a function of a library, as
// generated code, or as the method of an interface that stands for a library.
func (f *Finder) sinksOf(fn *types.Func) []*packs.Sink {
	sinks := slices.DeleteFunc(slices.Clone(f.packs.StoreSinks.Lookup(fn)), func(s *packs.Sink) bool { return s.Marker != "" })
	sig := fn.Signature()
	if len(sinks) > 0 || sig.Recv() == nil {
		return sinks
	}
	isInterface := types.IsInterface(sig.Recv().Type())
	for _, sink := range f.anywhere[fn.Name()] {
		if sink.Distinct && isInterface && sig.Params().Len() > 1 && isContext(sig.Params().At(0).Type()) || sink.Marker != "" && hasMarker(sig, sink) {
			sinks = append(sinks, sink)
		}
	}
	if len(sinks) > 0 || !isInterface {
		return sinks
	}
	return f.sinksBySignature(fn)
}

// sinksBySignature recognises a library's method by a type of that library: its
// result, or a parameter that is named after it.
//
//	type api interface {
//		DeleteObject(context.Context, *s3.DeleteObjectInput, ...func(*s3.Options)) (*s3.DeleteObjectOutput, error)
//	}
func (f *Finder) sinksBySignature(fn *types.Func) []*packs.Sink {
	var telling []*types.TypeName
	if results := fn.Signature().Results(); results.Len() > 0 {
		telling = append(telling, namedType(results.At(0).Type()))
	}
	for param := range fn.Signature().Params().Variables() {
		if t := namedType(param.Type()); t != nil && strings.HasPrefix(t.Name(), fn.Name()) {
			telling = append(telling, t)
		}
	}
	for _, t := range telling {
		if t == nil || t.Pkg() == fn.Pkg() {
			continue
		}
		byName := f.packs.StoreSinks.In(t.Pkg())
		for _, name := range slices.Sorted(maps.Keys(byName)) {
			if sinks := byName[name]; strings.HasSuffix(name, "."+fn.Name()) && sinks[0].Marker == "" {
				return sinks
			}
		}
	}
	return nil
}

// hasMarker reports whether a parameter of sig, or a field within its result,
// has the sink's marker as its type.
func hasMarker(sig *types.Signature, sink *packs.Sink) bool {
	isMarker := func(v *types.Var) bool {
		t := namedType(v.Type())
		return t != nil && t.Name() == sink.Marker && t.Pkg() != nil && slices.Contains(sink.Packages, packs.Unversioned(flow.ImportPath(t.Pkg())))
	}
	if slices.ContainsFunc(slices.Collect(sig.Params().Variables()), isMarker) {
		return true
	}
	if sig.Results().Len() != 1 {
		return false
	}
	fields := fieldsOf(sig.Results().At(0).Type())
	if len(fields) == 1 { // it wraps another builder
		fields = fieldsOf(fields[0].Type())
	}
	return slices.ContainsFunc(fields, isMarker)
}

// namedType returns the name of t, or of what it points at or lists.
func namedType(t types.Type) *types.TypeName {
	for {
		switch u := types.Unalias(t).(type) {
		case *types.Pointer:
			t = u.Elem()
		case *types.Slice:
			t = u.Elem()
		case *types.Named:
			return u.Obj()
		default:
			return nil
		}
	}
}

// fieldsOf returns the fields of the struct that t is, points at or lists.
func fieldsOf(t types.Type) []*types.Var {
	if name := namedType(t); name != nil {
		if s, ok := name.Type().Underlying().(*types.Struct); ok {
			return slices.Collect(s.Fields())
		}
	}
	return nil
}
