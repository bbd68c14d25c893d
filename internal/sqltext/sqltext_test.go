package sqltext

import (
	"flag"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"
)

// verdicts spells each statement as "rule: subject", with "?" if it is uncertain.
func verdicts(text string) string {
	var all []string
	for _, s := range Read(text) {
		doubt := "?"
		if s.Certain {
			doubt = ""
		}
		all = append(all, strings.TrimPrefix(string(s.Rule), "sql.")+doubt+": "+s.Subject)
	}
	return strings.Join(all, "; ")
}

func examples() [][2]string {
	return [][2]string{
		{"DROP TABLE IF EXISTS a, \"B\" CASCADE", "drop: table a, b"},
		{"drop database `…`;", "drop: database …"},
		{"DROP TABLE [dbo].[Notes]", "drop: table dbo.notes"},
		{"DROP TABLE `…`.`…`", "drop: table ….…"},
		{"DROP TABLE events_%d", "drop: table events_%d"},
		{"DROP SCHEMA %s CASCADE", "drop: schema %s"},
		{"DROP … …", "drop?: … …"},
		{"DROP TYPE mood CASCADE", "drop: columns that use type mood"},
		{"DROP USER IF EXISTS '…'@'…'", "delete-one: user '…'"},
		{"CREATE OR REPLACE TABLE t AS SELECT 1", "drop: table t"},
		{"ALTER TABLE t DROP COLUMN a, DROP b, DROP CONSTRAINT c", "drop: column a of t; drop: column b of t"},
		{"ALTER TABLE t DROP PARTITION p0", "drop: partition p0 of t"},
		{"ALTER TABLE t TRUNCATE PARTITION p0", "delete-all: rows of t"},
		{"ALTER TABLE t DELETE WHERE day < ?", "delete-many: rows of t"},
		{"IF OBJECT_ID('t') IS NOT NULL DROP TABLE t", "drop: table t"},
		{"INSERT OVERWRITE TABLE t SELECT * FROM u", "delete-all: rows of t"},
		{"insert overwrite t partition (day = ?) select 1", "delete-many: rows of t"},
		{"RESET MASTER;", "drop: binary logs"},
		{"PURGE BINARY LOGS BEFORE ?", "drop: binary logs"},
		{"/*!40000 DROP DATABASE IF EXISTS shop*/;", "drop: database shop"},
		{"DO $$ BEGIN EXECUTE format('DROP TABLE %I', n); END $$", "drop: table %i"},
		{"DO $x$ BEGIN EXECUTE 'TRUNCATE ' || n; END $x$", "delete-all: rows of _"},
		{"\ufeffTRUNCATE a, b RESTART IDENTITY;\r\n", "delete-all: rows of a, b"},
		{"# it's a comment\nTRUNCATE t", "delete-all: rows of t"},
		{`INSERT INTO t VALUES ('c:\'); DELETE FROM t`, "delete-all: rows of t"},
		{`INSERT INTO t VALUES ('it\'s'); DELETE FROM t`, "delete-all: rows of t"},

		{"DELETE FROM …", "delete-all: rows of …"},
		{"DELETE FROM t RETURNING id", "delete-all: rows of t"},
		{"DELETE FROM t\nSELECT 1 FROM u WHERE id = 1", "delete-all: rows of t"},
		{"UPDATE t SET a = (SELECT 1)\nUPDATE u SET b = 2 WHERE id = 1", "update-all: values in t"},
		{"ALTER TABLE t ADD a int\nGO\nUPDATE t SET a = 1\nGO", "update-all: values in t"},
		{"GRANT SELECT ON t TO u\ngo\nDROP TABLE t", "drop: table t"},
		{"UPDATE go SET go = 1, merge = 2", "update-all: values in go"},
		{"DELETE FROM t WHERE merge = 1 AND id = ?", "delete-one: rows of t"},
		{"DELETE FROM t WHERE 1=1", "delete-all: rows of t"},
		{"DELETE FROM t WHERE id = ? OR (true)", "delete-all: rows of t"},
		{"DELETE FROM t -- WHERE id = ?", "delete-all: rows of t"},
		{"DELETE FROM t…", "delete-many?: rows of t"},
		{"DELETE FROM t_… …", "delete-many?: rows of t_…"},
		{"DELETE FROM t WHERE …", "delete-many: rows of t"},
		{"DELETE FROM t WHERE … = …", "delete-many: rows of t"},
		{"DELETE FROM t WHERE id = ? …", "delete-many: rows of t"},
		{"DELETE FROM t WHERE id = ? OR id = ?", "delete-many: rows of t"},
		{"DELETE FROM t WHERE id = ANY($1)", "delete-many: rows of t"},
		{"DELETE FROM t WHERE id IN (…)", "delete-many: rows of t"},
		{"DELETE FROM t WHERE id = parent", "delete-many: rows of t"},
		{"DELETE FROM t WHERE NOT id = ?", "delete-many: rows of t"},
		{"DELETE FROM notes WHERE user_id = ?", "delete-many: rows of notes"},
		{"DELETE FROM t USING u WHERE u.id = ? AND t.u = u.id", "delete-many: rows of t"},
		{"DELETE a FROM t a JOIN u ON a.u = u.id", "delete-many: rows of t"},
		{"DELETE FROM t LIMIT 100", "delete-many: rows of t"},
		{"DELETE TOP (10) FROM t", "delete-many: rows of t"},
		{"WITH gone AS (DELETE FROM t WHERE old RETURNING *) INSERT INTO u SELECT * FROM gone WHERE id = 1", "delete-many: rows of t"},
		{"WITH gone AS (DELETE FROM t) SELECT 1 WHERE id = 1", "delete-all: rows of t"},
		{"MERGE INTO t USING u ON t.id = u.id WHEN MATCHED THEN DELETE", "delete-many: rows of t"},
		{"EXPLAIN ANALYZE DELETE FROM t", "delete-all: rows of t"},
		{"-- name: Drop :exec\nDELETE FROM notes\nWHERE user_id=$1 AND id=$2", "delete-one: rows of notes"},
		{"delete from notes where note_id=:id", "delete-one: rows of notes"},
		{"DELETE FROM t WHERE (t.`id` = $…)", "delete-one: rows of t"},
		{"DELETE FROM t WHERE id='…'", "delete-one: rows of t"},
		{"DELETE FROM t WHERE id=%d", "delete-one: rows of t"},
		{"DELETE FROM t WHERE a < 3 LIMIT 1", "delete-one: rows of t"},

		{"UPDATE t SET a = (SELECT b FROM u WHERE u.id = t.id)", "update-all: values in t"},
		{"update … set a=…", "update-all: values in …"},
		{"UPDATE t SET …", "update-all?: values in t"},
		{"UPDATE t SET a = ? WHERE true", "update-all: values in t"},

		{"UPDATE t SET a = ? WHERE b = ?", ""},
		{"UPDATE t SET a = ? …", ""},
		{"UPDATE t JOIN u ON t.u = u.id SET a = 1", ""},
		{"INSERT INTO t VALUES (1) ON CONFLICT (id) DO UPDATE SET a = 1", ""},
		{"INSERT INTO t VALUES (1) ON DUPLICATE KEY UPDATE a = 1", ""},
		{"SELECT deleted_at, truncate(a, 2) FROM t FOR UPDATE", ""},
		{"SELECT 'DROP TABLE t', $$DROP TABLE t$$ /* DELETE FROM t */ -- TRUNCATE t", ""},
		{"CREATE TABLE t (u int REFERENCES u ON DELETE CASCADE ON UPDATE SET NULL)", ""},
		{"CREATE TRIGGER x AFTER INSERT OR DELETE OR TRUNCATE ON t EXECUTE FUNCTION f()", ""},
		{"REVOKE DELETE, TRUNCATE ON t FROM u", ""},
		{"PRAGMA wal_checkpoint(TRUNCATE); PRAGMA journal_mode = DELETE", ""},
		{"DROP INDEX i; DROP VIEW v; DROP TYPE m; DROP TEMPORARY TABLE t; DROP TABLE temp.t", ""},
		{"CREATE TEMP TABLE t (a int); DELETE FROM t; DROP TABLE t", ""},
		{"ALTER TABLE t ALTER a DROP NOT NULL, ALTER b DROP DEFAULT, DROP PRIMARY KEY", ""},
		{"EXPLAIN DELETE FROM t", ""},
		{"DELETE /v1/notes", ""},
		{"DROP TABLE", ""},
	}
}

func TestRead(t *testing.T) {
	for _, example := range examples() {
		text, want := example[0], example[1]
		if got := verdicts(text); got != want {
			t.Errorf("%s\n got %q\nwant %q", text, got, want)
		}
		if want != "" && !Triggers(text) {
			t.Errorf("%s does not trigger", text)
		}
	}
}

func TestProseIsNotUnmistakable(t *testing.T) {
	for text, want := range map[string]bool{
		"delete from cache": false, "Drop table support": false, "truncate logs": false, "cannot DROP TABLE t": false,
		"DELETE FROM cache": true, "delete from cache where age > ?": true, "drop table if exists t": true, "alter table t drop c": true,
	} {
		if found := Read(text); len(found) != 1 || found[0].Unmistakable != want {
			t.Errorf("%s: got %+v", text, found)
		}
	}
}

func TestConditionIgnoresSpelling(t *testing.T) {
	condition := func(text string) string { return Read("DELETE FROM t " + text)[0].Condition }
	const base = "WHERE a < $1 AND b <> 'x' AND c = $2"
	if same := "where \"A\"<?\n\tand b != 'x' /* why */ and c=? RETURNING id;"; condition(base) != condition(same) {
		t.Errorf("%q differs from %q", condition(base), condition(same))
	}
	for _, other := range []string{"WHERE a > $1 AND b <> 'x' AND c = $2", "WHERE a < $2 AND b <> 'x' AND c = $1", "WHERE a < $1 AND b <> 'X' AND c = $2"} {
		if condition(base) == condition(other) {
			t.Errorf("%s has the condition of %s", other, base)
		}
	}
}

func TestHolesAreTraced(t *testing.T) {
	const text = "SELECT …; DELETE FROM … WHERE a = '…'"
	s := Read(text)[0]
	if s.Offset != strings.Index(text, "DELETE") || !slices.Equal(s.SubjectHoles, []int{strings.Index(text, "… WHERE")}) ||
		!slices.Equal(s.ConditionHoles, []int{strings.LastIndex(text, Hole)}) {
		t.Errorf("got %+v", s)
	}
}

// TestAnyTextIsRead shuffles the words of the examples, and wants offsets that
// lie in the text.
func TestAnyTextIsRead(t *testing.T) {
	if seed := flag.Lookup("rapid.seed"); seed.Value.String() == "0" {
		if err := seed.Value.Set("1"); err != nil {
			t.Fatal(err)
		}
	}
	var words []string
	for _, example := range examples() {
		words = append(words, strings.SplitAfter(example[0], " ")...)
	}
	rapid.Check(t, func(t *rapid.T) {
		for range 50 {
			text := strings.Join(rapid.SliceOfN(rapid.SampledFrom(words), 1, 12).Draw(t, "words"), "")
			new(Keys).Add(text)
			for _, s := range Read(text) {
				for _, offset := range slices.Concat(s.SubjectHoles, s.ConditionHoles) {
					if !strings.HasPrefix(text[offset:], Hole) {
						t.Fatalf("%q has no hole at %d", text, offset)
					}
				}
			}
		}
	})
}
