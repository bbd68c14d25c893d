// Package direct hands constant text to database/sql.
package direct

import (
	"context"
	"database/sql"
)

const purgeNotes = `-- name: PurgeNotes :exec
DELETE FROM notes WHERE written_at < $1
`

// querier is the interface that sqlc writes.
type querier interface {
	ExecContext(context.Context, string, ...any) (sql.Result, error)
}

func Statements(ctx context.Context, db *sql.DB, id int) {
	db.Exec("DROP TABLE notes")                                    // census: sql.drop violation
	db.ExecContext(ctx, "truncate notes")                          // census: sql.delete-all violation
	db.Exec("UPDATE notes SET body = ''")                          // census: sql.update-all violation
	db.QueryRow("DELETE FROM notes WHERE id = ? RETURNING id", id) // census: sql.delete-one violation
	db.Prepare("DELETE FROM notes WHERE owner = ?")                // census: sql.delete-many violation
	db.Exec("DROP TABLE a; DROP TABLE b; DELETE FROM c")           // census: sql.drop violation; sql.delete-all violation
	db.Exec("UPDATE notes SET deleted_at = now() WHERE id = ?", id)
	db.Exec("INSERT INTO history VALUES (?)", "DROP TABLE notes")
}

func Generated(ctx context.Context, q querier, before int) {
	q.ExecContext(ctx, purgeNotes, before) // census: sql.delete-many violation
}

func Reassigned(tx *sql.Tx) {
	query := "DELETE FROM notes"
	tx.Exec(query) // census: sql.delete-all violation
	query = "SELECT 1"
	tx.Exec(query)
}

var steps = []func(*sql.Tx){
	func(tx *sql.Tx) {
		tx.Exec("ALTER TABLE notes DROP COLUMN title") // census: sql.drop violation
	},
}
