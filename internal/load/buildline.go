package load

import (
	"bytes"
	"go/build/constraint"
	"iter"

	"github.com/destructlint/destructlint/internal/flow"
)

// buildLine returns what //go:build demands, or else the older // +build. Like
// go, it heeds the older form only before a blank line and before any /* */.
func (s *source) buildLine() constraint.Expr {
	var older, pending constraint.Expr
	afterBlock := false
	for c := range leadingComments(s.content) {
		if c.afterBlankLine {
			older, pending = and(older, pending), nil
		}
		switch {
		case c.text == "":
		case c.text[1] == '*':
			afterBlock, pending = true, nil
		case constraint.IsPlusBuild(c.text) && !afterBlock:
			if expr, err := constraint.Parse(c.text); err == nil {
				pending = and(pending, expr)
			}
		case constraint.IsGoBuild(c.text) && c.startsLine:
			expr, err := constraint.Parse(c.text)
			if err != nil {
				s.fault = s.syntaxError(c.offset, "the //go:build line does not parse: "+err.Error())
			}
			return expr
		}
	}
	return older
}

// A leadingComment precedes all code. One without text stands for the code.
type leadingComment struct {
	text                       string
	offset                     int
	startsLine, afterBlankLine bool
}

// leadingComments works on a file that does not parse, such as a template.
func leadingComments(src []byte) iter.Seq[leadingComment] {
	return func(yield func(leadingComment) bool) {
		for rest, first := bytes.TrimPrefix(src, []byte("\uFEFF")), true; ; first = false {
			next := bytes.TrimLeft(rest, " \t\r\n")
			breaks := bytes.Count(rest[:len(rest)-len(next)], []byte("\n"))
			c := leadingComment{offset: len(src) - len(next), startsLine: first || breaks > 0, afterBlankLine: breaks > 1}
			if bytes.HasPrefix(next, []byte("//")) || bytes.HasPrefix(next, []byte("/*")) {
				end := flow.SkipOpaque(next, 0)
				c.text, rest = string(bytes.TrimSpace(next[:end])), next[end:]
			}
			if !yield(c) || c.text == "" {
				return
			}
		}
	}
}
