package words

import (
	"go/types"
	"slices"

	"github.com/destructlint/destructlint/internal/flow"
)

// From policy version 2 on, words are followed through an interface to the
// methods that implement it in its own package or in the caller's. Every driver
// can see those.
//
//	func (cli) MoveTo(ref, mode string) { git("reset", mode, ref) }
//	func sync(g Git)                    { g.MoveTo("main", "--hard") }

// implementations holds the summaries of the methods that implement one of an
// interface, as far as they run words of their callers.
type implementations []summary

// noteInterfaceCall remembers a call of an interface method that gets a verb, an
// option or a mode.
func (in *interpreter) noteInterfaceCall(c *call) {
	if interfaceOf(c.obj) == nil || c.expr == nil || c.sig == nil || in.store == nil {
		return
	}
	noted, isTold := *c, false
	noted.args = slices.Clone(c.args)
	for i, arg := range c.args {
		noted.args[i] = in.snapshot(arg)
	}
	for i := range c.sig.Params().Len() {
		name, _ := c.parameter(i)
		value := noted.arg(i)
		isTold = isTold || value.has(hasClue) || value.anyText(isDeciding) || value.has(hasLit) && modeNames.In(name)
	}
	if isTold {
		in.interfaceCalls = append(in.interfaceCalls, &noted)
	}
}

// interfaceOf returns the interface that obj is a method of, or nil.
func interfaceOf(obj types.Object) *types.Interface {
	fn, ok := obj.(*types.Func)
	if !ok || fn.Signature().Recv() == nil || fn.Pkg() == nil {
		return nil
	}
	iface, _ := underlying(fn.Signature().Recv().Type()).(*types.Interface)
	return iface
}

// exitsThroughInterfaces returns the exits that the noted calls have in the
// methods that they may run.
func (in *interpreter) exitsThroughInterfaces() []exit {
	known := len(in.exits)
	for _, c := range in.interfaceCalls {
		all := implementationsOf(in.World(), c.obj)
		if in.Package.Types != c.obj.Pkg() {
			all = slices.Concat(all, implementationsIn(in.World(), in.Package.Types, c.obj))
		}
		for _, s := range all {
			in.instantiate(s, c.obj, c.expr, c.args).leave(s.Exits, c.expr)
		}
	}
	added := slices.Clone(in.exits[known:])
	in.exits = in.exits[:known]
	return added
}

// implementationsOf returns those in the package of the interface.
func implementationsOf(w *flow.World, method types.Object) implementations {
	all := flow.Published[implementations](w, method)
	if all == nil {
		all = implementationsIn(w, method.Pkg(), method)
		flow.Publish(w, method, all)
	}
	return all
}

func implementationsIn(w *flow.World, pkg *types.Package, method types.Object) implementations {
	var all implementations
	for _, name := range pkg.Scope().Names() {
		named, ok := pkg.Scope().Lookup(name).Type().(*types.Named)
		if !ok || named.Obj().Name() != name {
			continue
		}
		for m := range named.Methods() {
			if d := w.DeclOf(m); m.Name() != method.Name() || d == nil || d.File.Test || !types.Implements(types.NewPointer(named), interfaceOf(method)) {
				continue
			}
			if s := summaryOf(w, m); len(s.Exits) > 0 {
				all = append(all, s)
			}
		}
	}
	return all
}

// SummarizeInterfaces computes what other packages need to know of the
// interfaces of pkg.
func (f *Finder) SummarizeInterfaces(pkg *types.Package) {
	for _, name := range pkg.Scope().Names() {
		if iface, ok := underlying(pkg.Scope().Lookup(name).Type()).(*types.Interface); ok {
			for method := range iface.ExplicitMethods() {
				if method.Exported() && method.Pkg() == pkg {
					implementationsOf(f.world, method)
				}
			}
		}
	}
}
