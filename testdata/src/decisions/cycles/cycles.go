// Package cycles has targets that depend on themselves through functions with more parameters.
package cycles

import "database/sql"

var cutoff int64

func Advance(a, b, c, step int64) { cutoff += step }

func Trim(db *sql.DB) {
	dropBefore(db, cutoff+1) // census: sql.delete-many violation
}

func dropBefore(db *sql.DB, cutoff int64) {
	db.Exec("DELETE FROM events WHERE at < ?", cutoff) // census: sql.delete-many violation
}

func older(db *sql.DB, n int64) int64 {
	at := newer(db, n, 1, 2, 3)
	dropBefore(db, at) // census: sql.delete-many violation
	return at
}

func newer(db *sql.DB, a, b, c, n int64) int64 { return older(db, n) + n }
