package sqltext

import (
	"slices"
	"strings"
)

type kind int

const (
	symbol      kind = iota
	word             // a keyword or a name; it may hold holes
	quotedName       // "name", `name` or [name]
	literal          // a number or a string
	body             // $$ a string that may be code $$
	placeholder      // ?, $1, :name or @name
	end              // past the last token
)

type token struct {
	kind   kind
	text   string
	offset int
}

// is reports whether t is one of the keywords or symbols, given in lower case.
func (t token) is(texts ...string) bool {
	return (t.kind == word || t.kind == symbol) && slices.ContainsFunc(texts, func(text string) bool { return strings.EqualFold(t.text, text) })
}

func (t token) isName() bool { return t.kind == word || t.kind == quotedName || t.kind == placeholder }

// isUnknown reports whether t is a hole, or a verb that a caller will format.
func (t token) isUnknown() bool { return t.kind == word && (t.text == Hole || t.text[0] == '%') }

type tokens []token

func (ts tokens) at(i int) token {
	if i < 0 || i >= len(ts) {
		return token{kind: end}
	}
	return ts[i]
}

// has reports whether any token, at any depth, is among texts.
func (ts tokens) has(texts ...string) bool {
	return slices.ContainsFunc(ts, func(t token) bool { return t.is(texts...) })
}

// skip returns what follows the leading tokens that are among texts.
func (ts tokens) skip(texts ...string) tokens {
	for ts.at(0).is(texts...) {
		ts = ts[1:]
	}
	return ts
}

// index returns the place of the first of texts outside parentheses, or len(ts).
// It stops at a parenthesis that closes an outer one.
func (ts tokens) index(texts ...string) int {
	depth := 0
	for i, t := range ts {
		switch {
		case depth == 0 && t.is(texts...), depth == 0 && t.is(")"):
			return i
		case t.is("("):
			depth++
		case t.is(")"):
			depth--
		}
	}
	return len(ts)
}

// split cuts ts at each separator outside parentheses.
func (ts tokens) split(separator string) []tokens {
	var parts []tokens
	for {
		i := ts.index(separator)
		if parts = append(parts, ts[:i]); i == len(ts) {
			return parts
		}
		ts = ts[i+1:]
	}
}

// holes returns the offset of each hole.
func (ts tokens) holes() []int {
	var offsets []int
	for _, t := range ts {
		for i := range t.text {
			if strings.HasPrefix(t.text[i:], Hole) {
				offsets = append(offsets, t.offset+i)
			}
		}
	}
	return offsets
}

// String spells ts in the one way that Statement.Condition promises.
func (ts tokens) String() string {
	texts := make([]string, len(ts))
	for i, t := range ts {
		switch {
		case t.kind == word, t.kind == quotedName:
			texts[i] = strings.ToLower(unquoted(t.text))
		case t.kind == placeholder && !strings.Contains(t.text, Hole) && ts.isInOrder(i):
			texts[i] = "?"
		case t.is("!="):
			texts[i] = "<>"
		default:
			texts[i] = t.text
		}
	}
	return strings.Join(texts, " ")
}

func unquoted(name string) string {
	return strings.Map(func(r rune) rune {
		if strings.ContainsRune("\"`[]", r) {
			return -1
		}
		return r
	}, name)
}

// isInOrder reports whether the placeholder at i is $N and the Nth one, so that
// "?" says the same.
func (ts tokens) isInOrder(i int) bool {
	n := 1
	for _, t := range ts[:i] {
		if t.kind == placeholder {
			n++
		}
	}
	return n < 10 && ts[i].text == "$"+string(rune('0'+n))
}
