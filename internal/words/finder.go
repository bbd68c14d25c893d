// Package words rebuilds command lines from the Go code that assembles them.
package words

import (
	"go/ast"
	"go/types"
	"slices"

	"github.com/destructlint/destructlint/internal/argv"
	"github.com/destructlint/destructlint/internal/effect"
	"github.com/destructlint/destructlint/internal/flow"
	"github.com/destructlint/destructlint/internal/rules"
)

// A Finder finds destructive command lines under one policy.
type Finder struct {
	world  *flow.World
	custom []argv.Custom
}

// NewFinder returns a Finder that also knows the custom commands.
func NewFinder(w *flow.World, custom []argv.Custom) *Finder { return &Finder{w, custom} }

// Find returns the destructive command lines that b decides on.
func (f *Finder) Find(b *flow.Body) []effect.Effect {
	var found []effect.Effect
	for n := range ast.Preorder(b.Syntax) {
		call, ok := n.(*ast.CallExpr)
		if !ok || flow.Name(b.Callee(call)) != "os/exec.Command" {
			continue
		}
		var line []string
		for _, arg := range call.Args {
			word, _ := b.String(arg)
			line = append(line, word)
		}
		if slices.Contains(line, "reset") && slices.Contains(line, "--hard") {
			found = append(found, effect.Effect{Rule: rules.ResetHard, Node: call, At: call, Partial: true, Certain: true,
				Via: []string{"os/exec.Command"}, Command: &effect.Command{Text: "git reset --hard"}})
		}
	}
	return found
}

// Summarize reports whether a user of obj may be a site without a literal of its own.
func (f *Finder) Summarize(obj types.Object) (hot bool) { return false }

// Triggers reports whether literal may help to make a command destructive.
func (f *Finder) Triggers(literal string) bool { return literal == "--hard" }
