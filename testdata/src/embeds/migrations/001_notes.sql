-- DROP TABLE notes;
CREATE TABLE notes (id integer, owner integer REFERENCES users ON DELETE CASCADE);
DELETE FROM drafts -- census: sql.delete-many violation
 WHERE owner IS NULL;
ALTER TABLE users DROP COLUMN nickname; -- census: sql.drop violation
