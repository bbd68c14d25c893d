// Package keyed defines its tables, so their keys are known.
package keyed

import (
	"database/sql"
	_ "embed"
)

const groups = `CREATE TABLE groups (path TEXT PRIMARY KEY, owner TEXT)`

//go:embed members.sql
var Members string

func Statements(db *sql.DB, text string, id int) {
	db.Exec("DELETE FROM groups WHERE path = ?", text)                   // census: sql.delete-one violation
	db.Exec("DELETE FROM groups WHERE owner = ?", text)                  // census: sql.delete-many violation
	db.Exec("DELETE FROM members WHERE id = ?", id)                      // census: sql.delete-many violation
	db.Exec("DELETE FROM members WHERE tenant = ? AND id = ?", text, id) // census: sql.delete-one violation
	db.Exec("DELETE FROM only_in_tests WHERE name = ?", text)            // census: sql.delete-many violation
	db.Exec("DELETE FROM only_on_linux WHERE name = ?", text)            // census: sql.delete-many violation
}

func Each(db *sql.DB, paths []string) {
	for _, path := range paths {
		db.Exec("DELETE FROM groups WHERE path = ?", path) // census: sql.delete-many violation
	}
}
