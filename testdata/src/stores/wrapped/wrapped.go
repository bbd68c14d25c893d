// Package wrapped runs text through functions of its own.
package wrapped

import (
	"database/sql"
	"fmt"
	"strings"

	"example.com/stores/queries"
)

type Store struct {
	db    *sql.DB
	clear string
}

func New(db *sql.DB, table string) *Store {
	return &Store{db: db, clear: "DELETE FROM " + table} // census: sql.delete-all violation uncertain
}

func (s *Store) execf(format string, args ...any) { s.db.Exec(fmt.Sprintf(format, args...)) }

func (s *Store) apply(text string) { s.db.Exec(text) }

func rebind(query string) string { return strings.NewReplacer("?", "$1").Replace(query) }

func (s *Store) Use(name string) {
	s.execf("DROP TABLE %s", name)                          // census: sql.drop violation
	s.apply("DROP TABLE notes")                             // census: sql.drop violation uncertain
	s.db.Exec(rebind("DELETE FROM t WHERE name = ?"), name) // census: sql.delete-many violation
	s.db.Exec(queries.Expire, 0)                            // census: sql.delete-many violation
	s.db.Exec(queries.Reset)                                // census: sql.delete-all violation
}

func Imported(db *sql.DB) {
	db.Exec(queries.Reset) // census: sql.delete-all violation
}

func Closure(db *sql.DB) {
	run := func(text string) {
		db.Exec(text) // census: sql.drop violation
	}
	run("DROP TABLE notes")
}
