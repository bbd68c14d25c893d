package flow

import (
	"go/ast"
	"go/types"
	"slices"
	"strings"
)

// varying is the summary of a first-party constant whose value depends on the build.
type varying bool

// Varies reports whether the value of the constant depends on the build, as that
// of filepath.Separator does.
func (w *World) Varies(c *types.Const) bool {
	if c.Pkg() == nil {
		return false
	}
	if IsSystem(c.Pkg()) {
		return true
	}
	return bool(Summarize(w, c, func(d *Decl) varying {
		return varying(d.File.Constrained || slices.ContainsFunc(d.Text.Identifiers(), func(name string) bool {
			other, _ := d.Package.Types.Scope().Lookup(name).(*types.Const)
			return isSystemName(name) || other != nil && !slices.Contains(d.Objects, types.Object(other)) && w.Varies(other)
		}))
	}))
}

// IsSystem reports whether pkg has constants that differ between platforms.
func IsSystem(pkg *types.Package) bool {
	path := ImportPath(pkg)
	return strings.HasPrefix(path, "golang.org/x/sys/") ||
		slices.Contains([]string{"os", "syscall", "runtime", "path/filepath", "math", "math/bits", "strconv"}, path)
}

// isSystemName goes by spelling, since a constant's declaration is never
// type-checked on its own.
func isSystemName(name string) bool {
	return strings.HasPrefix(name, "O_") ||
		slices.Contains([]string{"Separator", "PathSeparator", "ListSeparator", "PathListSeparator", "DevNull", "GOOS", "GOARCH"}, name)
}

// Varies reports whether the value of a constant expression depends on the build.
func (b *Body) Varies(x ast.Node) bool {
	for n := range ast.Preorder(x) {
		id, _ := n.(*ast.Ident)
		switch obj := b.Info.Uses[id].(type) {
		case *types.Const:
			if value := b.LocalConstant(obj); value != nil && b.Varies(value) || b.World().Varies(obj) {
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

// LocalConstant returns the expression that defines a constant of the body, or nil.
func (b *Body) LocalConstant(c *types.Const) ast.Expr {
	if c.Pkg() == nil || IsGlobal(c) {
		return nil
	}
	for n := range ast.Preorder(b.Syntax) {
		if spec, ok := n.(*ast.ValueSpec); ok {
			for i, name := range spec.Names {
				if b.Info.Defs[name] == c && i < len(spec.Values) {
					return spec.Values[i]
				}
			}
		}
	}
	return nil
}
