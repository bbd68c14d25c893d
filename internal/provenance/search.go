package provenance

import (
	"bytes"
	"go/token"
	"go/types"
	"slices"

	"github.com/destructlint/destructlint/internal/flow"
	"github.com/destructlint/destructlint/internal/shape"
)

// search returns the declarations outside tests that mention obj's name and pass the filter.
func (a *Analysis) search(obj types.Object, filter func(*flow.Decl) bool) []*Function {
	home := a.world.PackageOf(obj)
	if home == nil {
		return nil
	}
	packages := []*flow.Package{home}
	if obj.Exported() {
		packages = append(packages, a.world.Importers(home)...)
	}
	inTests := a.world.DeclOf(obj) != nil && a.world.DeclOf(obj).File.Test
	var found []*Function
	for _, pkg := range packages {
		for _, d := range pkg.Mentioning(obj.Name()) {
			if pkg != home && flow.IsGlobal(obj) && !d.MayImport(home.Types.Path(), home.Types.Name()) {
				continue // it means a namesake
			}
			if d.Kind != token.CONST && (!d.File.Test || inTests) && len(found) < maxSearched && filter(d) {
				found = append(found, a.Of(d.Body()))
			}
		}
	}
	return found
}

// callersOf returns the calls of fn, also those through an interface that its receiver implements.
func (a *Analysis) callersOf(fn *types.Func) []caller {
	callers, known := a.callers[fn]
	if known {
		return callers
	}
	spelling := []byte(fn.Name() + "(")
	mayRun := func(obj types.Object) bool {
		callee, ok := obj.(*types.Func)
		return ok && (callee == fn || Implements(fn, callee))
	}
	for _, f := range a.search(fn, func(d *flow.Decl) bool { return bytes.Contains(d.Text.Bytes(), spelling) }) {
		if !f.refersTo(fn.Name(), mayRun) {
			continue // which spares its IR
		}
		for _, call := range f.indexed().calls {
			if mayRun(calleeOf(call)) {
				callers = append(callers, caller{f, call})
			}
		}
	}
	a.callers[fn] = callers
	return callers
}

func (a *Analysis) implementationsOf(method *types.Func) []*Function {
	return a.search(method, func(d *flow.Decl) bool {
		fn, ok := d.Objects[0].(*types.Func)
		return ok && Implements(fn, method)
	})
}

// Implements reports whether a call of the interface's method may run the concrete one.
func Implements(concrete, method *types.Func) bool {
	recv := concrete.Signature().Recv()
	if recv == nil || concrete.Name() != method.Name() || !flow.IsInterfaceMethod(method) || flow.IsInterfaceMethod(concrete) {
		return false
	}
	t := recv.Type()
	if _, ok := t.(*types.Pointer); !ok {
		t = types.NewPointer(t)
	}
	return types.Implements(t, method.Signature().Recv().Type().Underlying().(*types.Interface))
}

func (a *Analysis) writersOf(v *types.Var) []*Function {
	if _, known := a.writers[v]; !known {
		a.writers[v] = slices.DeleteFunc(a.search(v, func(d *flow.Decl) bool { return mayStore(d, v) }), func(f *Function) bool {
			isIt := func(obj types.Object) bool { return obj != nil && f.body.Declared(obj) == v }
			return !slices.ContainsFunc(f.body.Objects, isIt) && !f.refersTo(v.Name(), isIt) // which spares its IR
		})
		if a.world.PackageOf(v) != nil {
			for _, d := range a.positionalSetters(v) {
				if !d.File.Test && !slices.Contains(a.writers[v], a.Of(d.Body())) {
					a.writers[v] = append(a.writers[v], a.Of(d.Body()))
				}
			}
		}
	}
	return a.writers[v]
}

type storesKey struct {
	v      *types.Var
	within shape.Access
}

// storesOf returns the stores to a field or package variable in all the packages at hand.
func (a *Analysis) storesOf(key storesKey) []store {
	all, known := a.stores[key]
	if !known {
		for _, writer := range a.writersOf(key.v) {
			all = append(all, writer.storesTo(key.v, key.within)...)
		}
		a.stores[key] = all
	}
	return all
}
