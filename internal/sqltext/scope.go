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
	switch {
	case isAlwaysTrue(condition):
		return All
	case slices.ContainsFunc(fixedColumns(condition), func(column string) bool { return IsKey(column, table) }):
		return One
	}
	return Many
}

// alternatives cuts a condition at each OR, and each part at each AND.
func alternatives(condition tokens) (all [][]tokens) {
	for _, alternative := range condition[:condition.index("order", "limit", "end")].split("or") {
		all = append(all, alternative.split("and"))
	}
	return all
}

func isParenthesised(term tokens) bool { return term.at(0).is("(") && term[1:].index() == len(term)-2 }

func isAlwaysTrue(condition tokens) bool {
	mayFail := func(term tokens) bool {
		switch left := term.at(0); {
		case isParenthesised(term):
			return !isAlwaysTrue(term[1 : len(term)-1])
		case len(term) == 3 && term[1].is("=", "=="): // 1 = 1
			return left.kind == placeholder || left.text != term[2].text || left.isUnknown() || len(term.holes()) > 0
		default:
			return len(term) != 1 || !left.is("true") && left.text != "1"
		}
	}
	return slices.ContainsFunc(alternatives(condition), func(terms []tokens) bool { return !slices.ContainsFunc(terms, mayFail) })
}

// fixedColumns returns the columns that have one value in all the rows that meet the condition.
func fixedColumns(condition tokens) (columns []string) {
	all := alternatives(condition)
	if len(all) > 1 {
		return nil
	}
	for _, term := range all[0] {
		switch {
		case isParenthesised(term):
			columns = append(columns, fixedColumns(term[1:len(term)-1])...)
		case len(term) >= 3 && term[0].isName() && term[1].is("=", "==") && isOneValue(term[2:]):
			columns = append(columns, lastElement(term[:1].String()))
		}
	}
	return columns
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
		return strings.ToLower(strings.ReplaceAll(lastElement(name), "_", ""))
	}
	column, table = plain(column), plain(table)
	owner, isID := strings.CutSuffix(column, "id")
	return slices.Contains([]string{"id", "uuid", "guid", "ulid", "rowid", "pk", "key", "token"}, column) ||
		isID && owner != "" && (table == owner || table == owner+"s" || table == owner+"es")
}
