CREATE TABLE members (tenant TEXT, id INTEGER, PRIMARY KEY (tenant, id));
DELETE FROM groups WHERE path = '/'; -- census: sql.delete-one violation
