// Package sqltext finds the statements that destroy data in SQL text of any
// dialect, parts of which may be unknown. It knows nothing of Go.
package sqltext

import (
	"cmp"
	"slices"
	"strings"

	"github.com/destructlint/destructlint/internal/rules"
)

// Hole stands for unknown text: a name, a value or a clause.
const Hole = "…"

// A Statement is one destructive statement, or one such clause of a statement.
type Statement struct {
	Rule    rules.ID
	Certain bool // false if the rule depends on what a hole holds

	// Unmistakable says that this cannot be prose, as "delete from cache" can.
	Unmistakable bool

	Subject string // "rows of entries", "table …"

	// Condition is all that chooses the rows, spelt so that layout, comments,
	// case and the style of placeholders do not matter.
	Condition string

	// Fixed are the columns of Table that a DELETE's condition gives one value each, if it
	// rests on them whether that deletes one row or many. See Keys.
	Table string
	Fixed []string

	// These are offsets in the text: of the verb, of each hole in Subject, and
	// of each hole in Condition.
	Offset                       int
	SubjectHoles, ConditionHoles []int
}

// Read returns the destructive statements of a script, in order.
func Read(text string) []Statement {
	var found []Statement
	for _, tokens := range readings(text) {
		for _, s := range readScript(tokens) {
			if !slices.ContainsFunc(found, func(other Statement) bool { return other.Offset == s.Offset && other.Rule == s.Rule }) {
				found = append(found, s)
			}
		}
	}
	slices.SortStableFunc(found, func(a, b Statement) int { return cmp.Compare(a.Offset, b.Offset) })
	return found
}

// Triggers reports whether a piece of text may hold the verb of a destructive
// statement. It is quick, and false for nearly all prose.
func Triggers(piece string) bool {
	hasVerb := false
	for start := 0; start < len(piece); {
		end := start
		for end < len(piece) && isWordByte(piece[end]) {
			end++
		}
		if word := piece[start:end]; isVerb(word) && len(word) < len(piece) {
			rest := strings.TrimSpace(piece[end:])
			opens := rest == "" && end < len(piece) && strings.TrimSpace(piece[:start]) == "" // "update " + table
			if word == strings.ToUpper(word) || opens || startsClause(rest) {
				return true
			}
			hasVerb = true
		}
		start = end + 1
	}
	return hasVerb && (len(Read(piece)) > 0 || len(Read(piece+Hole)) > 0)
}

func isVerb(word string) bool {
	if len(word) < len("drop") || len(word) > len("overwrite") {
		return false
	}
	return slices.ContainsFunc([]string{"drop", "delete", "update", "truncate", "replace", "reset", "purge", "overwrite"}, func(verb string) bool {
		return word[0]|0x20 == verb[0] && strings.EqualFold(word, verb)
	})
}

// startsClause reports whether text goes on as it does after a verb of SQL.
func startsClause(text string) bool {
	end := 0
	for end < len(text) && isWordByte(text[end]) {
		end++
	}
	return slices.Contains([]string{"from", "table", "database", "schema", "column", "master", "binary"}, strings.ToLower(text[:end]))
}

func isWordByte(c byte) bool {
	return 'a' <= c|0x20 && c|0x20 <= 'z' || '0' <= c && c <= '9' || c == '_'
}
