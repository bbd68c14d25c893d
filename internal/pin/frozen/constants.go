package frozen

import (
	"go/types"

	"github.com/destructlint/destructlint/internal/flow"
)

// A constant is pinned by its value, unless that differs between builds. Then
// it is pinned by its name, so that a site has one pin on every platform.

// varying is the summary of a first-party constant whose value depends on the
// build: a digest of the strings that it is made of.
type varying string

func variesByBuild(w *flow.World, c *types.Const) varying {
	switch {
	case !w.Varies(c):
		return ""
	case flow.IsSystem(c.Pkg()):
		return "system"
	}
	return flow.Summarize(w, c, func(d *flow.Decl) varying {
		if d.File.Constrained {
			return "constrained"
		}
		return varying(digest(checkLength, d.Text.Strings()...))
	})
}

func (e *encoder) varyingConstant(c *types.Const, d depth) {
	if value := e.body.LocalConstant(c); value != nil {
		e.expr(value, d)
	} else {
		e.write(flow.Name(c), string(variesByBuild(e.body.World(), c)))
	}
}
