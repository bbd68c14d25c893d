// Package queries holds text that other code runs.
package queries

const Expire = "DELETE FROM notes WHERE written_at < ?"

var Reset = "TRUNCATE notes" // census: sql.delete-all violation uncertain

type Migration struct{ Description, Up string }

func All() []Migration {
	return []Migration{{
		Description: "DROP TABLE drafts",
		Up:          "DROP TABLE drafts", // census: sql.drop violation uncertain
	}}
}
