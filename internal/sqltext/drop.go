package sqltext

import (
	"slices"
	"strings"

	"github.com/destructlint/destructlint/internal/rules"
)

// create notes a temporary table, and reports CREATE OR REPLACE TABLE t.
func (r *reader) create(ts tokens) {
	rest := ts[1:].skip("or", "replace", "global", "local")
	switch {
	case rest.at(0).is("temp", "temporary") && rest.at(1).is("table"):
		if name, _ := nameList(rest[2:].skip("if", "not", "exists")); len(name.holes()) == 0 {
			r.temporary = append(r.temporary, name.String())
		}
	case ts.at(2).is("replace") && rest.at(0).is("table", "database", "schema") && rest.at(1).isName():
		r.add(ts[2], Statement{Rule: rules.SQLDrop, Certain: true, Subject: rest[:1].String()}, rest[1:2], nil)
	}
}

// drop reads DROP TABLE IF EXISTS a, b CASCADE, and its kin.
func (r *reader) drop(ts tokens) {
	what := ts.at(1)
	if what.isUnknown() {
		r.add(ts[0], Statement{Rule: rules.SQLDrop}, ts[1:], nil)
		return
	}
	names, rest := nameList(ts[min(2, len(ts)):].skip("if", "exists", "by"))
	var cascade tokens
	if i := slices.IndexFunc(rest, func(t token) bool { return t.is("cascade") }); i >= 0 {
		cascade = rest[i : i+1]
	}
	s := Statement{Rule: rules.SQLDrop, Certain: true, Subject: strings.ToLower(what.text), Unmistakable: ts.at(2).is("if") || cascade != nil}
	switch {
	case len(names) == 0:
		return
	case what.is("table", "tables", "database", "schema", "keyspace", "tablespace"):
	case what.is("owned"):
		s.Subject = "all that is owned by"
	case what.is("type", "domain", "extension") && cascade != nil:
		s.Subject = "columns that use " + s.Subject
	case what.is("user", "role"):
		s.Rule = rules.SQLDeleteOne
	default:
		return
	}
	r.add(ts[0], s, names, cascade)
}

// dropPart reads the DROP of ALTER TABLE t DROP COLUMN c. The word COLUMN may be
// left out. table is nil if the text starts at DROP.
func (r *reader) dropPart(ts, table tokens) {
	if ts.at(1).is("constraint", "index", "key", "primary", "foreign", "unique", "check", "default", "not", "identity", "expression",
		"period", "system", "projection", "statistics", "trigger", "policy", "row", "clustering", "view", "sequence", "function", "type") {
		return
	}
	s := Statement{Rule: rules.SQLDrop, Certain: !ts.at(1).isUnknown(), Subject: "column", Unmistakable: table != nil}
	if ts.at(1).is("partition") {
		s.Subject = "partition"
	}
	part := ts[1:].skip("column", "partition", "if", "exists", "(")
	if len(part) == 0 || len(table) > 0 && r.isTemporary(table[0]) {
		return
	}
	names := part[:1]
	if len(table) > 0 {
		names = tokens{part[0], {kind: word, text: "of"}, table[0]}
	}
	r.add(ts[0], s, names, nil)
}

// truncate reads TRUNCATE TABLE a, b CASCADE, and ALTER TABLE t TRUNCATE PARTITION p.
func (r *reader) truncate(ts, altered tokens) {
	names, rest := nameList(ts[1:].skip("table", "if", "exists", "only"))
	if altered != nil && ts.at(1).is("partition") {
		names, rest = altered, ts[1:]
	}
	ends := len(rest) == 0 || rest[0].isUnknown() || rest[0].is("cascade", "restart", "continue", "restrict", "partition", "on", "drop", "reuse", "with", "end", "go", "*")
	if len(names) > 0 && (ends || ts.at(1).is("table")) {
		r.add(ts[0], Statement{Rule: rules.SQLDeleteAll, Certain: true, Subject: "rows of"}, names, rest)
	}
}

// binaryLogs reads RESET MASTER and PURGE BINARY LOGS, after which a server can
// no longer be recovered to a point in time.
func (r *reader) binaryLogs(ts tokens) {
	if ts[0].is("reset") && ts.at(1).is("master") && (len(ts) == 2 || ts[2].is("to")) || ts.at(1).is("binary", "master") && ts.at(2).is("logs") {
		r.add(ts[0], Statement{Rule: rules.SQLDrop, Certain: true, Subject: "binary logs"}, nil, ts[2:].skip("logs"))
	}
}
