package sqltext

import (
	"slices"
	"strings"
)

// A Scope is how many rows a condition can match.
type Scope int

// The scopes, from the narrowest.
const (
	One Scope = iota
	Many
	All
)

// ReadCondition reads the text that would follow WHERE in a statement on the
// table. It also returns it as Statement.Condition is spelt.
func ReadCondition(text, table string) (Scope, string) {
	ts := readings(text)[0]
	return scopeOf(ts, table), ts.String()
}

func scopeOf(condition tokens, table string) Scope {
	condition = condition[:condition.index("order", "limit", "end")]
	alternatives := condition.split("or")
	if len(alternatives) > 1 {
		widest := Many
		for _, alternative := range alternatives {
			widest = max(widest, scopeOf(alternative, table))
		}
		return widest
	}
	narrowest := All
	for _, term := range condition.split("and") {
		narrowest = min(narrowest, scopeOfTerm(term, table))
	}
	return narrowest
}

func scopeOfTerm(term tokens, table string) Scope {
	switch left := term.at(0); {
	case left.is("(") && term[1:].index() == len(term)-2:
		return scopeOf(term[1:len(term)-1], table)
	case len(term) == 1 && (left.is("true") || left.text == "1"):
		return All
	case len(term) < 3 || !term[1].is("=", "=="):
		return Many
	case len(term) == 3 && left.kind != placeholder && left.text == term[2].text && !left.isUnknown() && len(term.holes()) == 0: // 1 = 1
		return All
	case left.isName() && IsKey(term[:1].String(), table) && isOneValue(term[2:]):
		return One
	}
	return Many
}

// isOneValue reports whether the right side of "id =" is the same for every row.
func isOneValue(ts tokens) bool {
	switch first := ts[0]; {
	case len(ts) > 1 && ts[len(ts)-1].isUnknown(): // it may go on with OR
		return false
	case first.kind == word && !first.isUnknown():
		name := strings.ToLower(first.text)
		return ts.at(1).is("(") && !first.is("any", "some", "all") && ts.at(2).kind == placeholder || strings.HasPrefix(name, "old.") || strings.HasPrefix(name, "new.")
	default:
		return first.kind != quotedName
	}
}

// IsKey reports whether a column is named like the key of the table: "id", or
// "note_id" in notes.
func IsKey(column, table string) bool {
	plain := func(name string) string {
		return strings.ToLower(strings.ReplaceAll(name[strings.LastIndex(name, ".")+1:], "_", ""))
	}
	column, table = plain(column), plain(table)
	owner, isID := strings.CutSuffix(column, "id")
	return slices.Contains([]string{"id", "uuid", "guid", "ulid", "rowid", "pk", "key", "token"}, column) ||
		isID && owner != "" && (table == owner || table == owner+"s" || table == owner+"es")
}
