package pin

import (
	"go/ast"
	"go/types"
	"slices"
	"strings"

	"github.com/destructlint/destructlint/internal/flow"
)

// A constant is pinned by its value, unless that differs between builds. Then
// it is pinned by its name, so that a site has one pin on every platform.

// varying is the summary of a first-party constant whose value depends on the
// build: a digest of the strings that it is made of.
type varying string

func variesByBuild(w *flow.World, c *types.Const) varying {
	if c.Pkg() == nil {
		return ""
	}
	switch path := flow.ImportPath(c.Pkg()); {
	case strings.HasPrefix(path, "golang.org/x/sys/"),
		slices.Contains([]string{"os", "syscall", "runtime", "path/filepath", "math", "math/bits", "strconv"}, path):
		return "system"
	}
	return flow.Summarize(w, c, func(d *flow.Decl) varying {
		if d.File.Constrained {
			return "constrained"
		}
		for _, name := range d.Text.Identifiers() {
			other, _ := d.Package.Types.Scope().Lookup(name).(*types.Const)
			if isSystemName(name) || other != nil && !slices.Contains(d.Objects, types.Object(other)) && variesByBuild(w, other) != "" {
				return varying(digest(checkLength, d.Text.Strings()...))
			}
		}
		return ""
	})
}

// isSystemName goes by spelling, since a constant's declaration is never
// type-checked on its own.
func isSystemName(name string) bool {
	return strings.HasPrefix(name, "O_") ||
		slices.Contains([]string{"Separator", "PathSeparator", "ListSeparator", "PathListSeparator", "DevNull", "GOOS", "GOARCH"}, name)
}

// varies reports whether the value of a constant expression depends on the build.
func (e *encoder) varies(x ast.Expr) bool {
	for n := range ast.Preorder(x) {
		id, _ := n.(*ast.Ident)
		switch obj := e.body.Info.Uses[id].(type) {
		case *types.Const:
			if value := e.localConstant(obj); value != nil && e.varies(value) || variesByBuild(e.body.World(), obj) != "" {
				return true
			}
		case *types.Builtin:
			if obj.Pkg() == types.Unsafe {
				return true
			}
		}
	}
	return false
}

func (e *encoder) varyingConstant(c *types.Const, d depth) {
	if value := e.localConstant(c); value != nil {
		e.expr(value, d)
	} else {
		e.write(flow.Name(c), string(variesByBuild(e.body.World(), c)))
	}
}

// localConstant returns the expression that defines a constant of the body, or nil.
func (e *encoder) localConstant(c *types.Const) ast.Expr {
	if c.Pkg() == nil || flow.IsGlobal(c) {
		return nil
	}
	for n := range ast.Preorder(e.body.Syntax) {
		if spec, ok := n.(*ast.ValueSpec); ok {
			for i, name := range spec.Names {
				if e.body.Info.Defs[name] == c && i < len(spec.Values) {
					return spec.Values[i]
				}
			}
		}
	}
	return nil
}
