package judge

import (
	"go/scanner"
	"go/token"
	"go/types"
	"slices"
	"strings"

	"github.com/destructlint/destructlint/allowlist"
	"github.com/destructlint/destructlint/internal/rules"
)

// A callPattern finds the call of an entry among the tokens of a function.
type callPattern []string

// anyName stands in a callPattern for a name that may have been changed.
const anyName = ""

// newCallPattern allows for renaming, which keeps an approval and leaves the
// entry's text behind:
//
//	call = "wipe(dir)"   // the entry
//	wipe(path)           // a function that has no dir any more
//
// A command line gets no such allowance, because its runner also runs harmless ones.
func newCallPattern(e *allowlist.Entry, code []string) callPattern {
	text, truncated := strings.CutSuffix(e.Call, "…")
	p := tokenize(text)
	if truncated && len(p) > 0 {
		p = p[:len(p)-1]
	}
	if family := rules.ID(e.Rule).Family(); family != rules.FS && family != rules.Hazard || !slices.Contains(p, "(") {
		return p
	}
	for i, word := range p[:len(p)-1] {
		fixed := p[i+1] == "(" || i == 0 && word == "os" || types.Universe.Lookup(word) != nil
		if token.IsIdentifier(word) && !fixed && !slices.Contains(code, word) {
			p[i] = anyName
		}
	}
	return p
}

func (p callPattern) matchesAt(code []string, start int) bool {
	if len(p) == 0 || start+len(p) > len(code) || start > 0 && code[start-1] == "." {
		return false
	}
	return slices.EqualFunc(p, code[start:start+len(p)], func(want, got string) bool {
		return want == got || want == anyName && token.IsIdentifier(got)
	})
}

// tokenize leaves out what depends on layout: comments, commas, semicolons, and
// the width of white space, which an entry's call loses even within strings.
func tokenize(source string) []string {
	var s scanner.Scanner
	s.Init(token.NewFileSet().AddFile("", -1, len(source)), []byte(source), nil, 0)
	var words []string
	for _, kind, literal := s.Scan(); kind != token.EOF; _, kind, literal = s.Scan() {
		switch {
		case kind == token.COMMA || kind == token.SEMICOLON:
		case kind.IsLiteral():
			words = append(words, strings.Join(strings.Fields(literal), " "))
		default:
			words = append(words, kind.String())
		}
	}
	return words
}
