package stores

import (
	"go/constant"
	"go/token"
	"go/types"
	"slices"

	"github.com/destructlint/destructlint/internal/flow"
	"github.com/destructlint/destructlint/internal/packs"
	"github.com/destructlint/destructlint/internal/sqltext"
)

// A Prefilter tells from its text that a declaration has no effect on a store, so
// that it need not be parsed. A name as common as Delete counts only once a
// library that has it is imported. One Prefilter serves all the builds of a run.
type Prefilter struct {
	names    map[string]bool
	imported map[string]bool
	triggers map[*flow.Text]bool
}

// NewPrefilter returns a Prefilter that knows no package yet.
func NewPrefilter() *Prefilter {
	return &Prefilter{names: make(map[string]bool), imported: make(map[string]bool), triggers: make(map[*flow.Text]bool)}
}

// Add learns the names that matter in pkg, whose first-party imports have been added.
func (p *Prefilter) Add(f *Finder, pkg *flow.Package) {
	for name, sinks := range f.anywhere {
		p.names[name] = p.names[name] || sinks[0].Distinct
	}
	p.addImports(f.packs, pkg.Types)
	for _, d := range pkg.Decls {
		for _, obj := range d.Objects {
			if f.Supplies(obj) {
				p.names[obj.Name()] = true
			}
		}
	}
}

func (p *Prefilter) addImports(set *packs.Set, pkg *types.Package) {
	for _, imported := range pkg.Imports() {
		if !p.imported[imported.Path()] {
			p.imported[imported.Path()] = true
			for name := range set.StoreSinks.In(imported) {
				p.names[packs.Identifier(name)] = true
			}
			p.addImports(set, imported)
		}
	}
}

// Passes reports whether the text may have an effect on a store.
func (p *Prefilter) Passes(text *flow.Text) bool {
	if _, known := p.triggers[text]; !known {
		p.triggers[text] = hasTrigger(text)
	}
	return p.triggers[text] || slices.ContainsFunc(text.Identifiers(), func(name string) bool { return p.names[name] })
}

func triggers(literal string) bool { return sqltext.Triggers(literal) || isLua(literal) }

func hasTrigger(text *flow.Text) bool { return slices.ContainsFunc(text.Strings(), triggers) }

// supplier is the summary of a function or variable that may give destructive text.
type supplier bool

// Supplies reports whether a constant, a package-level variable or the result of
// a function may hold destructive text. It parses nothing.
func (f *Finder) Supplies(obj types.Object) bool {
	switch obj := obj.(type) {
	case *types.Const:
		return obj.Val().Kind() == constant.String && triggers(constant.StringVal(obj.Val()))
	case *types.Var:
		if !flow.IsGlobal(obj) {
			return false
		}
	case *types.Func:
		if results := obj.Signature().Results(); results.Len() == 0 || !isText(results.At(0).Type()) {
			return false
		}
	default:
		return false
	}
	return bool(flow.Summarize(f.world, obj, func(d *flow.Decl) supplier {
		return supplier(d.Kind != token.CONST && hasTrigger(d.Text) || slices.ContainsFunc(d.Text.Identifiers(), func(name string) bool {
			return name != obj.Name() && f.Supplies(d.Package.Types.Scope().Lookup(name))
		}))
	}))
}

// isText reports whether t is a string, a slice of strings, or a Lua script.
func isText(t types.Type) bool {
	if t == nil {
		return false
	}
	if slice, ok := t.Underlying().(*types.Slice); ok {
		t = slice.Elem()
	}
	return flow.IsString(t) || isScript(t)
}

func isScript(t types.Type) bool { return packs.Identifier(flow.TypeName(t)) == "Script" }
