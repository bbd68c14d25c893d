package hazard

import (
	"go/ast"

	"github.com/destructlint/destructlint/internal/flow"
	"github.com/destructlint/destructlint/internal/rules"
	"github.com/destructlint/destructlint/internal/shape"
)

// A witness is what a check notes about its finding besides the message.
type witness struct {
	before, after []shape.Step
	wider         bool // see Finding.Wider
}

// because notes a step that leads to the site. The first is the cause.
func (s *site) because(n ast.Node, note string) { s.before = append(s.before, s.core.Step(n, note)) }

// then notes a step that comes after the site.
func (s *site) then(n ast.Node, note string) { s.after = append(s.after, s.core.Step(n, note)) }

func (s *site) finding(rule rules.ID, message string) Finding {
	f := Finding{Effect: s.Effect, Message: message, Wider: s.wider}
	if f.Rule = rule; len(s.before)+len(s.after) > 0 {
		f.Steps = append(append(s.before, s.core.Step(s.Node, "reaches "+flow.Quote(s.Node))), s.after...)
	}
	return f
}
