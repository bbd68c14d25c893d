package direct

import "database/sql"

func reset(db *sql.DB) {
	db.Exec("DELETE FROM notes") // census: sql.delete-all off
}
