package rules

// The rules for relational and document databases.
const (
	SQLDrop       ID = "sql.drop"
	SQLDeleteAll  ID = "sql.delete-all"
	SQLUpdateAll  ID = "sql.update-all"
	SQLDeleteMany ID = "sql.delete-many"
	SQLDeleteOne  ID = "sql.delete-one"
)

func sqlRules() []Rule {
	return []Rule{{
		ID:      SQLDrop,
		Since:   2,
		Summary: "drops a database, a table or a column, with its data",
		Detail: "Covers `DROP` of a database, schema, table, partition or column, `CREATE OR REPLACE TABLE`, and statements that delete a " +
			"server's binary logs; the migrators of gorm and bun; MongoDB's `Drop`; and `dropdb`. An index, a view, a constraint and a " +
			"temporary table hold no data of their own, and are not sites.",
		Remedy: "Rename it now and drop it in a later release, or approve it with a reason that says where the data went.",
		Bad: `func retire(db *sql.DB) error {
	_, err := db.Exec("DROP TABLE invoices")
	return err
}`,
		Good: `func retire(db *sql.DB) error {
	_, err := db.Exec("ALTER TABLE invoices RENAME TO invoices_retired")
	return err
}`,
	}, {
		ID:      SQLDeleteAll,
		Since:   2,
		Summary: "deletes every row of a table",
		Detail: "Covers `TRUNCATE`, a `DELETE` whose condition is missing, optional or always true, the same made with a query builder, and " +
			"MongoDB's `DeleteMany` with an empty filter.",
		Remedy: "Add a condition, or approve it with a reason that says how the rows are made again.",
		Bad: `func signOut(db *sql.DB) error {
	_, err := db.Exec("DELETE FROM sessions")
	return err
}`,
		Good: `func signOut(db *sql.DB, id int) error {
	_, err := db.Exec("DELETE FROM sessions WHERE id = ?", id)
	return err
}`,
	}, {
		ID:      SQLUpdateAll,
		Since:   2,
		Summary: "overwrites a column in every row of a table",
		Detail:  "Covers an `UPDATE` whose condition is missing, optional or always true, and the same made with a query builder.",
		Remedy:  "Add a condition, or approve it with a reason that says why the old values are not needed.",
		Bad: `func setOwner(db *sql.DB, owner string) error {
	_, err := db.Exec("UPDATE notes SET owner = ?", owner)
	return err
}`,
		Good: `func setOwner(db *sql.DB, owner string) error {
	_, err := db.Exec("UPDATE notes SET owner = ? WHERE owner IS NULL", owner)
	return err
}`,
	}, {
		ID:      SQLDeleteMany,
		Since:   2,
		Summary: "deletes every row that a condition matches",
		Detail: "Covers a `DELETE` whose condition is not a key, also within `WITH` or `MERGE`; the same made with a query builder; MongoDB's " +
			"`DeleteMany`; and a delete by key in a loop over the rows of a query.",
		Remedy: "Check that the condition cannot match more than is meant, whatever its arguments are, and approve it with a reason.",
		Bad: `func expire(db *sql.DB, before time.Time) error {
	_, err := db.Exec("DELETE FROM orders WHERE placed_at < ?", before)
	return err
}`,
		Good: `func expire(db *sql.DB, before time.Time) error {
	_, err := db.Exec("UPDATE orders SET archived = true WHERE placed_at < ?", before)
	return err
}`,
	}, {
		ID:      SQLDeleteOne,
		Since:   2,
		OptIn:   true,
		Summary: "deletes one row by its key",
		Detail: "Covers a `DELETE` that compares a key column with one value or has `LIMIT 1`, the same made with a query builder, MongoDB's " +
			"`DeleteOne`, and `DROP USER`. A key is what a `CREATE TABLE` of the same package declares, or else a column named like `id`.",
		Remedy: "Mark the row as deleted, or approve it with a reason.",
		Bad: `func closeAccount(db *sql.DB, id int) error {
	_, err := db.Exec("DELETE FROM accounts WHERE id = ?", id)
	return err
}`,
		Good: `func closeAccount(db *sql.DB, id int) error {
	_, err := db.Exec("UPDATE accounts SET deleted_at = now() WHERE id = ?", id)
	return err
}`,
	}}
}
