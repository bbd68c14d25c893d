package census

import (
	"go/ast"
	"go/token"
	"go/types"
	"slices"

	"github.com/destructlint/destructlint/internal/flow"
	"github.com/destructlint/destructlint/internal/site"
)

// GuardCall returns the first place where the package, outside its tests and
// outside the guard, uses a function of the guard or one of its checks.
func (p *Package) GuardCall() (site.Span, bool) {
	names := p.guardNames()
	for _, d := range p.source.Decls {
		if d.Kind == token.CONST || d.File.Test || d.Objects[0].Name() == "_" || p.scope.IsGuard(d.Objects[0]) ||
			!slices.ContainsFunc(d.Text.Identifiers(), func(name string) bool { return names[name] }) {
			continue
		}
		b := d.Body()
		for n := range ast.Preorder(b.Syntax) {
			id, _ := n.(*ast.Ident)
			if fn, ok := b.Info.Uses[id].(*types.Func); ok && (p.scope.IsGuard(fn.Origin()) || p.scope.isCheck(fn.Origin(), "")) {
				return spanOf(b, id), true
			}
		}
	}
	return site.Span{}, false
}

// guardNames returns the identifiers by which the guard can be called.
func (p *Package) guardNames() map[string]bool {
	names := make(map[string]bool)
	guard := p.place.Module.Policy.Guard
	for _, fn := range guard.Functions {
		names[identifierOf(fn)] = true
	}
	for _, check := range guard.Checks {
		names[identifierOf(check.Func)] = true
	}
	seen := make(map[*types.Package]bool)
	var visit func(*types.Package)
	visit = func(pkg *types.Package) {
		seen[pkg] = true
		if p.scope.isGuardPackage(pkg) {
			addFunctions(names, pkg.Scope())
		}
		for _, imported := range pkg.Imports() {
			if !seen[imported] {
				visit(imported)
			}
		}
	}
	visit(p.source.Types)
	return names
}

func addFunctions(names map[string]bool, scope *types.Scope) {
	for _, name := range scope.Names() {
		switch obj := scope.Lookup(name).(type) {
		case *types.Func:
			names[name] = true
		case *types.TypeName:
			t := obj.Type()
			if !types.IsInterface(t) {
				t = types.NewPointer(t)
			}
			for method := range types.NewMethodSet(t).Methods() {
				names[flow.Origin(method.Obj()).Name()] = true
			}
		}
	}
}
