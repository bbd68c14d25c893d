package sqltext

import (
	"slices"
	"strings"
	"testing"

	"github.com/destructlint/destructlint/internal/rules"
)

func TestKeys(t *testing.T) {
	const (
		one, many = rules.SQLDeleteOne, rules.SQLDeleteMany
		byPath    = "CREATE TABLE IF NOT EXISTS t (path TEXT PRIMARY KEY, mail varchar(80) NOT NULL UNIQUE, id int, size numeric(9, 2))"
		byPair    = "create table t(tenant int, id int, constraint pk primary key (tenant, id desc))"
	)
	for _, test := range []struct {
		scripts string // with "|" between them
		where   string
		want    rules.ID
	}{
		{"", "path = ?", many},
		{"", "id = ?", one},
		{byPath, "path = ?", one},
		{byPath, `size > 0 AND (t."MAIL" = $1)`, one},
		{byPath, "size = ?", many},
		{byPath, "id = ?", many},
		{byPath, "rowid = ?", one},
		{byPath, "id = ? LIMIT 1", one},
		{byPath, "path = ? OR path = ?", many},
		{byPath, "path = mail", many},
		{byPath, "path LIKE ?", many},
		{byPath, "path = ? …", many},
		{byPair, "id = ? AND tenant = ?", one},
		{byPair, "id = ?", many},
		{"CREATE TABLE t (a int, b int, UNIQUE KEY ab (`a`, `b`), KEY just_a (a))", "a = ? AND b = ?", one},
		{"CREATE TABLE t (a int, b int, UNIQUE KEY ab (`a`, `b`), KEY just_a (a))", "a = ?", many},
		{"CREATE TABLE t (path text, UNIQUE (lower(path)))", "path = ?", many},
		{"CREATE TABLE t (path text /* PRIMARY KEY */ DEFAULT 'unique')", "path = ?", many},
		{"CREATE TABLE u (path text PRIMARY KEY)", "path = ?", many},
		{"CREATE TABLE archive.t (path text PRIMARY KEY)", "path = ?", many},
		{"CREATE TABLE t (path String PRIMARY KEY) ENGINE = MergeTree", "path = ?", many},
		{"CREATE TABLE t (path STRING, PRIMARY KEY (path) NOT ENFORCED)", "path = ?", many},
		{"CREATE TABLE t (id INT64) PRIMARY KEY (id)", "id = ?", one},
		{"CREATE TABLE t (id int, ", "id = ?", one},
		{"CREATE TABLE t (id %s, path text)", "id = ?", one},

		{byPath + "|" + byPath, "path = ?", one},
		{byPath + "|CREATE TABLE t (path text)", "path = ?", many},
		{byPair + "|CREATE TABLE t (id int PRIMARY KEY)", "id = ?", many},
		{byPath + "|CREATE TABLE t AS SELECT * FROM u", "path = ?", many},
		{byPath + "|create table t: %w|ALTER TABLE t ADD COLUMN age int|DROP INDEX by_size", "path = ?", one},
		{byPath + "|ALTER TABLE u DROP CONSTRAINT u_pkey", "path = ?", one},
		{byPath + "|ALTER TABLE public.t DROP CONSTRAINT t_pkey", "path = ?", many},
		{byPath + "|DO $$ BEGIN ALTER TABLE t DROP CONSTRAINT t_pkey; END $$", "path = ?", many},
		{byPath + "|ALTER TABLE %s DROP PRIMARY KEY", "path = ?", many},
		{byPath + "|ALTER TABLE ", "path = ?", many},
		{byPath + "|ALTER TABLE t RENAME COLUMN path TO old", "path = ?", many},
		{byPath + "|ALTER TABLE t_new RENAME TO t", "path = ?", many},
		{byPath + "|ALTER TABLE t_new RENAME TO ", "path = ?", many},
		{byPath + "|RENAME TABLE u TO t", "path = ?", many},
		{byPath + "|DROP INDEX mail ON t", "mail = ?", many},
		{byPath + "|ALTER TABLE ONLY t ADD CONSTRAINT k UNIQUE (id)", "id = ?", one},
		{byPath + "|CREATE UNIQUE INDEX k ON t (id)", "id = ?", one},
		{byPath + "|CREATE UNIQUE INDEX k ON t (size) WHERE size > 0", "size = ?", many},
	} {
		scripts := strings.Split(test.scripts, "|")
		for range 2 {
			var keys Keys
			for _, script := range scripts {
				keys.Add(script)
			}
			if got := keys.Rule(Read("DELETE FROM t WHERE " + test.where)[0]); got != test.want {
				t.Errorf("WHERE %s is %s, want %s, after %q", test.where, got, test.want, scripts)
			}
			slices.Reverse(scripts)
		}
	}
}

func TestKeysTakeAScriptThatBreaksOffAnywhere(t *testing.T) {
	const script = "CREATE TABLE t (a int, CONSTRAINT k UNIQUE (a, b), b int); CREATE UNIQUE INDEX i ON t (a); DROP INDEX i ON u; ALTER TABLE u RENAME TO v"
	for end := range len(script) {
		var keys Keys
		keys.Add(script[:end])
		if got := keys.Rule(Read("DELETE FROM t WHERE a = ?")[0]); got != rules.SQLDeleteMany {
			t.Errorf("half of a key is %s after %q", got, script[:end])
		}
	}
}
