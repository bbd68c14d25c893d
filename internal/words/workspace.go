package words

import (
	"go/types"
	"reflect"

	"github.com/destructlint/destructlint/internal/argv"
	"github.com/destructlint/destructlint/internal/flow"
)

// A workspace holds what all the bodies of one flow.World share, so that nothing is
// worked out twice.
type workspace struct {
	lines    *argv.Cache
	literals map[string]flags
	keepers  map[types.Type]bool // see keepsWords

	summaries flow.Summaries[summary]

	// custom holds the commands that the version 2 policy of a package lists.
	custom map[*types.Package][]argv.Custom

	// latest is of the body that Find read last, whose summaries are asked for next.
	// No summary was being computed then, so it rests only on final ones.
	latest *judgment
}

func workspaceOf(w *flow.World) *workspace {
	space := flow.Published[*workspace](w, nil)
	if space == nil {
		space = &workspace{
			lines: argv.NewCache(), literals: make(map[string]flags), keepers: make(map[types.Type]bool),
			custom: make(map[*types.Package][]argv.Custom),
		}
		space.summaries = flow.Summaries[summary]{World: w, Lattice: flow.Lattice[summary]{
			Equal: func(a, b summary) bool { return reflect.DeepEqual(a, b) }, Widen: widening,
		}}
		flow.Publish(w, nil, space)
	}
	return space
}

// flagsOf returns the flags of a literal that pkg spells.
func (space *workspace) flagsOf(text string, pkg *types.Package) flags {
	all, known := space.literals[text]
	if !known {
		all = flagsOf(text)
		space.literals[text] = all
	}
	if custom := space.custom[pkg]; len(custom) > 0 && argv.CluesIn(text, custom)&argv.Verb != 0 {
		all |= hasCustomWord
	}
	return all
}

// interpreted is interpret, unless Find has just done that.
func interpreted(d *flow.Decl) *interpreter {
	if j := workspaceOf(d.Package.World).latest; j != nil && j.in.Decl == d {
		return j.in
	}
	return interpret(d.Body())
}

// judged returns what d destroys under the built-in rules.
func judged(d *flow.Decl) *judgment {
	if j := workspaceOf(d.Package.World).latest; j != nil && j.in.Decl == d && len(j.custom) == 0 {
		return j
	}
	return judge(interpreted(d), nil)
}
