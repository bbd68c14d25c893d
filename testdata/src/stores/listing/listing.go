// Package listing deletes by key, in loops.
package listing

import "database/sql"

func Listed(db *sql.DB) {
	rows, _ := db.Query("SELECT id FROM notes WHERE stale")
	var ids []int
	for rows.Next() {
		var id int
		rows.Scan(&id)
		ids = append(ids, id)
	}
	for _, id := range ids {
		db.Exec("DELETE FROM notes WHERE id = ?", id) // census: sql.delete-many violation
	}
}

func Retried(db *sql.DB) {
	var id int
	db.QueryRow("SELECT min(id) FROM notes").Scan(&id)
	for range 3 {
		db.Exec("DELETE FROM notes WHERE id = ?", id) // census: sql.delete-one violation
	}
}

func Named(db *sql.DB, ids []int) {
	for _, id := range ids {
		db.Exec("DELETE FROM notes WHERE id = ?", id) // census: sql.delete-one violation
	}
}
