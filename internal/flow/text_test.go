package flow_test

import (
	"go/scanner"
	"go/token"
	"slices"
	"strconv"
	"testing"

	"github.com/destructlint/destructlint/internal/flow"
)

// FuzzText holds the byte scanner to go/scanner. A name or a string that it
// misses would let a body with a site be skipped.
func FuzzText(f *testing.F) {
	f.Add("func f() { os.RemoveAll(`a\\` + \"b\\\"\") /* c */ ; é := '\\'' // d\n}")
	f.Add("x = 0x1p-2 + 1_0i/y + .5e3; z := \"--ha\" +\r\n\t\"rd\"")
	f.Fuzz(func(t *testing.T, source string) {
		text := flow.NewText([]byte(source))
		names, values := text.Identifiers(), text.Strings()
		var s scanner.Scanner
		s.Init(token.NewFileSet().AddFile("", -1, len(source)), []byte(source), nil, 0)
		var missed []string
		previous := token.ILLEGAL
		for _, tok, literal := s.Scan(); tok != token.EOF; _, tok, literal = s.Scan() {
			value, _ := strconv.Unquote(literal)
			// No program has a name right after a number, nor a declaration a byte order mark.
			if tok == token.IDENT && !previous.IsLiteral() && !slices.Contains(names, literal) && source[0] != 0xEF ||
				tok == token.STRING && !slices.Contains(values, value) {
				missed = append(missed, literal)
			}
			previous = tok
		}
		if s.ErrorCount == 0 && missed != nil {
			t.Errorf("missed %q among %q and %q", missed, names, values)
		}
	})
}

func TestMayEndInCall(t *testing.T) {
	for body, want := range map[string]bool{
		"{ os.Exit(1) }": true, "{\r\n\tos.Exit(1);\r\n}": true, "{\n\tos.Exit(1) // {}\n}": true, "{\n\tos.Exit(1) /* a\n b */\n}": true,
		"{\n\tos.Exit(1)\n\t// done\n}": true, "{}": false, "{\n\tif bad {\n\t\tos.Exit(1)\n\t}\n}": false, "{ n++ }": false,
	} {
		if got := flow.NewText([]byte("func f() " + body)).MayEndInCall(); got != want {
			t.Errorf("%q: got %v", body, got)
		}
	}
}
