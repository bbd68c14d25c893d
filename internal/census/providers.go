package census

import (
	"go/ast"
	"go/types"
	"slices"

	"github.com/destructlint/destructlint/internal/flow"
)

// A provider is a declaration that has made a name destructive, or holds words of a
// command under it.
type provider struct {
	text     *flow.Text
	pkg      string // the import path of the declaration
	pkgName  string
	isTest   bool
	isGlobal bool // the name is of a package-level object, and not of a method or field
	gift
}

// A gift is what the users of a name get from a provider.
type gift uint8

const (
	destruction gift = iota // each use is a site
	decisions               // a call that decides is a site
	dryRunWord              // a constant that names a dry-run flag
	commandWords
)

func newProvider(d *flow.Decl, obj types.Object, g gift) provider {
	pkg := d.Package.Types
	return provider{text: d.Text, pkg: pkg.Path(), pkgName: pkg.Name(), isTest: d.File.Test, isGlobal: obj.Parent() == pkg.Scope(), gift: g}
}

// providers are listed by the name that they provide.
type providers map[string][]provider

func (all providers) add(name string, by provider) {
	if !slices.Contains(all[name], by) {
		all[name] = append(all[name], by)
	}
}

func anyProvider(provider) bool { return true }

// mayReach reports whether the text of d may refer to one of the providers that count.
func (all providers) mayReach(d *flow.Decl, counts func(provider) bool) bool {
	return len(all) > 0 && slices.ContainsFunc(d.Text.Identifiers(), func(name string) bool {
		return slices.ContainsFunc(all[name], func(by provider) bool { return counts(by) && by.mayBeMeant(name, d) })
	})
}

// mayBeMeant reports whether name, in the text of d, may stand for what by provides.
func (by provider) mayBeMeant(name string, d *flow.Decl) bool {
	switch {
	case by.pkg == d.Package.Types.Path():
		return true
	case !ast.IsExported(name):
		return false
	}
	return !by.isGlobal || d.MayImport(by.pkg, by.pkgName)
}

// reach is mayReach by the types in b, which tell most namesakes apart.
func (all providers) reach(b *flow.Body, counts func(provider) bool) bool {
	if len(b.Errors) > 0 || b.CallsC() {
		return true
	}
	for id, obj := range b.Info.Uses {
		if obj.Pkg() != nil && slices.ContainsFunc(all[id.Name], func(by provider) bool {
			return counts(by) && (by.pkg == obj.Pkg().Path() || !by.isGlobal && flow.IsInterfaceMethod(obj))
		}) {
			return true
		}
	}
	return false
}
