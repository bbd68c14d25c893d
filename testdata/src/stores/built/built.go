// Package built assembles its statements.
package built

import (
	"database/sql"
	"fmt"
	"strings"
)

func Formatted(db *sql.DB, name string) {
	db.Exec(fmt.Sprintf("DROP DATABASE `%s`", name))   // census: sql.drop violation
	db.Exec("delete from "+name+" where owner = ?", 1) // census: sql.delete-many violation
}

func Optional(db *sql.DB, id string) {
	query := "DELETE FROM notes"
	if id != "" {
		query += " WHERE id = ?"
	}
	db.Exec(query, id) // census: sql.delete-all violation
}

func Clause(db *sql.DB, where string) {
	db.Exec("DELETE FROM notes " + where) // census: sql.delete-many violation uncertain
	db.Exec("UPDATE notes SET seen = 1 " + where)
}

func Builder(db *sql.DB, ids []any) {
	var b strings.Builder
	b.WriteString("DELETE FROM notes WHERE id IN (")
	for range ids {
		b.WriteString("?,")
	}
	b.WriteString("0)")
	db.Exec(b.String(), ids...) // census: sql.delete-many violation
}

func Joined(db *sql.DB, owner string) {
	conditions := []string{"1 = 1"}
	if owner != "" {
		conditions = append(conditions, "owner = ?")
	}
	db.Exec("DELETE FROM notes WHERE "+strings.Join(conditions, " AND "), owner) // census: sql.delete-all violation
}

func Each(db *sql.DB) {
	for _, table := range []string{"notes", "tags"} {
		db.Exec("DELETE FROM " + table) // census: sql.delete-all violation
	}
}

func deleteQuery(table string) string { return "DELETE FROM " + table }

func Helper(db *sql.DB) {
	db.Exec(deleteQuery("notes")+" WHERE id = ?", 1) // census: sql.delete-one violation
}

var migrations = []struct{ up string }{{"CREATE TABLE a (b int)"}, {"DROP TABLE a"}}

func Migrate(db *sql.DB) {
	for _, m := range migrations {
		db.Exec(m.up) // census: sql.drop violation
	}
}
