package sqltext

import (
	"slices"

	"github.com/destructlint/destructlint/internal/rules"
)

// clauseAt returns the statement whose verb is ts[i], up to the parenthesis
// that encloses it, the clause that says what it returns, or the next statement.
// Transact-SQL needs no semicolon before that.
func clauseAt(ts tokens, i int) tokens {
	clause := ts[i : i+ts[i:].index("returning")]
	for n := 1; n < len(clause); n++ {
		switch previous := clause[n-1]; {
		case clause[n].is("("):
			n += 1 + clause[n+1:].index()
		case isStatementVerb(clause[n]) && (previous.kind != symbol || previous.is(")")) && !previous.is("update", "from", "set", "where", "and", "or", "not"):
			return clause[:n]
		}
	}
	return clause
}

// withPrefix returns the tokens of WITH … that precede the verb at i. They may
// choose its rows.
func withPrefix(ts tokens, i int) tokens {
	if ts[0].is("with") {
		return ts[:i]
	}
	return nil
}

// delete reads the DELETE at ts[i].
func (r *reader) delete(ts tokens, i int, altered tokens) {
	clause := clauseAt(ts, i)
	s := Statement{Rule: rules.SQLDeleteMany, Certain: true, Subject: "rows of"}
	if target := ts[1:].skip("into"); ts[0].is("merge") && ts.at(i-1).is("then") {
		r.add(ts[i], s, target[:1], target[1:i-(len(ts)-len(target))])
		return
	}
	table, rest, limited := deletedTable(clause, altered)
	if table == nil {
		return
	}
	where := rest.index("where")
	condition := rest[min(where+1, len(rest)):]
	if !hasLimitOfOne(rest) && !isJoin(rest[:where]) {
		s.Table, s.Fixed = table.String(), fixedColumns(condition)
	}
	switch scope := scopeOf(condition, table.String()); {
	case hasLimitOfOne(rest), scope == One && !isJoin(rest[:where]):
		s.Rule = rules.SQLDeleteOne
	case limited, isJoin(rest[:where]), rest.index("limit") < len(rest), where < len(rest) && scope != All:
	case slices.ContainsFunc(rest[:where], token.isUnknown): // "DELETE FROM notes " + clause
		s.Certain = false
	default:
		s.Rule = rules.SQLDeleteAll
	}
	s.Unmistakable = where < len(rest) && slices.ContainsFunc(rest[where:], func(t token) bool { return t.kind == symbol })
	r.add(ts[i], s, table, slices.Concat(withPrefix(ts, i), rest))
}

// deletedTable returns the table of a DELETE and what follows it, or nil if the
// words are no such statement. limited says that TOP bounds it.
func deletedTable(clause, altered tokens) (table, rest tokens, limited bool) {
	rest = clause[1:].skip("low_priority", "quick", "ignore")
	if limited = rest.at(0).is("top") && rest.at(1).is("("); limited {
		rest = rest[2:]
		rest = rest[min(rest.index()+1, len(rest)):]
	}
	aliases, after := nameList(rest)
	switch {
	case altered != nil && rest.at(0).is("where"): // ALTER TABLE t DELETE WHERE
		return altered, rest, limited
	case rest.at(0).is("from"):
		rest = rest[1:].skip("only")
	case after.at(0).is("from") && (isJoin(after) || after.index("where") < len(after)): // DELETE a FROM a JOIN b
		rest = after[1:]
	case len(aliases) != 1 || !after.at(0).is("where"): // DELETE t WHERE
		return nil, nil, false
	}
	if !rest.at(0).isName() {
		return nil, nil, false
	}
	return rest[:1], rest[1:], limited
}

// update reads the UPDATE at ts[i], which is a site only if it may change every row.
func (r *reader) update(ts tokens, i int) {
	clause := clauseAt(ts, i)
	target := clause[1:].skip("low_priority", "ignore", "only", "or", "replace", "rollback", "abort", "fail")
	set := target.index("set")
	const longest = 3 // notes AS n
	if set == 0 || set > longest || set == len(target) || !target[0].isName() || isJoin(target[:set]) {
		return
	}
	rest := target[set+1:]
	where := rest.index("where")
	assigned := rest[:where]
	if !assigned.at(1).is("=") && !assigned.at(0).is("(") && !assigned.at(0).isUnknown() || rest.index("limit") < len(rest) || isJoin(assigned[assigned.index("from"):]) {
		return
	}
	last, before := assigned.at(len(assigned)-1), assigned.at(len(assigned)-2)
	switch {
	case where < len(rest) && scopeOf(rest[where+1:], "") != All:
	case where == len(rest) && last.isUnknown() && len(assigned) > 1 && (before.kind != symbol || before.is(")")): // "SET a = ? " + clause
	default:
		s := Statement{Rule: rules.SQLUpdateAll, Certain: where < len(rest) || !last.isUnknown() || before.is("="), Subject: "values in", Unmistakable: true}
		r.add(ts[i], s, target[:1], target[set:])
	}
}

// overwrite reads INSERT OVERWRITE, by which a warehouse replaces a table's rows or a partition's.
func (r *reader) overwrite(ts tokens) {
	target := ts[2:].skip("into", "table")
	s := Statement{Rule: rules.SQLDeleteAll, Certain: true, Subject: "rows of", Unmistakable: true}
	if target.at(1).is("partition") {
		s.Rule = rules.SQLDeleteMany
	}
	if target.at(0).isName() && target.index("select", "values") < len(target) {
		r.add(ts[0], s, target[:1], target[1:target.index("select", "values")])
	}
}

// isJoin reports whether a list of tables has more than one.
func isJoin(tables tokens) bool { return tables.index("join", "using", ",") < len(tables) }

func hasLimitOfOne(ts tokens) bool {
	i := ts.index("limit")
	return ts.at(i+1).text == "1" && !ts.at(i+2).is(",")
}
