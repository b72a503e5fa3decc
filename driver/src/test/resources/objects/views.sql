CREATE TABLE t AS SELECT 1 AS id, 'a' AS name, 5 AS spare;
!ok 1

CREATE TABLE u AS SELECT 1 AS id, 7 AS n;
!ok 1

CREATE VIEW v (k) AS SELECT id, name FROM t;
!ok

CREATE VIEW w AS SELECT v.k + 1 AS next FROM v;
!ok

SELECT * FROM v;
k | name
1 | a

SELECT * FROM W;
next
2

CREATE VIEW v AS SELECT 1;
!error 42P07 A view named v already exists

CREATE VIEW t AS SELECT 1;
!error 42P07 Table main.t already exists

CREATE OR REPLACE VIEW t AS SELECT 1;
!error 42809 main.t is not a view

CREATE TABLE v (i INT);
!error 42P07 A view named v already exists

CREATE SCHEMA s;
!ok

CREATE VIEW bad AS SELECT id, id FROM t;
!error 42701 The view has two columns named id

CREATE VIEW bad AS SELECT * FROM nope;
!error 42P01 Table nope does not exist in schema main (line 1, column 34)

CREATE VIEW bad (a, b) AS SELECT 1;
!error 42601 There are 2 names for the query's 1 columns

DROP TABLE v;
!error 42809 main.v is a view, not a table

DROP VIEW t;
!error 42809 t is not a view

DROP VIEW nope;
!error 42P01 There is no view nope

DROP VIEW IF EXISTS nope;
!ok

TRUNCATE v;
!error 42809 main.v is a view, and has no rows or versions of its own

CREATE OR REPLACE VIEW v (k) AS SELECT id * 10, name FROM t;
!ok

SELECT * FROM w;
next
11

CREATE OR REPLACE VIEW v (other) AS SELECT id, name FROM t;
!error 42P16 The new columns of view main.v would break view main.w; drop that first

CREATE VIEW starred AS SELECT * FROM u UNION SELECT id, spare FROM t;
!ok

CREATE VIEW joined AS SELECT name, n FROM t NATURAL JOIN u;
!ok

ALTER TABLE u ADD COLUMN name TEXT DEFAULT 'other';
!ok

SELECT * FROM starred ORDER BY n;
id | n
1 | 5
1 | 7

SELECT * FROM joined;
name | n
a | 7

DROP VIEW starred, joined;
!ok

CREATE VIEW nested AS SELECT name FROM t WHERE id IN (SELECT id FROM u);
!ok

ALTER TABLE u DROP COLUMN id;
!error 2BP01 Column id cannot be dropped, because view main.nested depends on it; drop that first, or add CASCADE

ALTER TABLE u ALTER id TYPE BIGINT;
!error 0A000 Column id keeps its type while view main.nested uses it; drop the view, and create it again afterwards

ALTER TABLE u DROP COLUMN n;
!ok

ALTER TABLE u DROP COLUMN id CASCADE;
!ok

SELECT * FROM nested;
!error 42P01 Table nested does not exist in schema main (line 1, column 15)

CREATE VIEW qualified AS SELECT t.name FROM t;
!ok

ALTER TABLE t RENAME TO renamed;
!ok

ALTER TABLE renamed RENAME name TO label;
!ok

ALTER VIEW v RENAME TO first;
!ok

CREATE TABLE t AS SELECT 99 AS id, 'new' AS name;
!ok 1

SELECT * FROM qualified, first, w;
name | k | name | next
a | 10 | a | 11

ALTER VIEW first RENAME TO t;
!error 42P07 Table main.t already exists

ALTER VIEW IF EXISTS v RENAME TO x;
!ok

ALTER TABLE first RENAME TO v;
!ok

DROP VIEW v;
!error 2BP01 main.v cannot be dropped, because view main.w depends on it; drop that first, or add CASCADE

DROP TABLE renamed;
!error 2BP01 main.renamed cannot be dropped, because view main.qualified depends on it; drop that first, or add CASCADE

DROP VIEW v, w;
!ok

CREATE VIEW s.far AS SELECT * FROM qualified;
!ok

CREATE TEMP TABLE renamed AS SELECT 0 AS id;
!ok 1

SELECT * FROM s.far;
name
a

DROP TABLE renamed;
!ok

DROP VIEW qualified;
!error 2BP01 main.qualified cannot be dropped, because view s.far depends on it; drop that first, or add CASCADE

DROP SCHEMA s;
!error 2BP01 Schema s holds view far; drop that first, or add CASCADE

DROP TABLE renamed CASCADE;
!ok

SELECT * FROM s.far;
!error 42P01 Table far does not exist in schema s (line 1, column 15)

CREATE TABLE s.t AS SELECT 3 AS id;
!ok 1

CREATE VIEW back AS SELECT * FROM s.t;
!ok

DROP SCHEMA s CASCADE;
!ok

SELECT * FROM back;
!error 42P01 Table back does not exist in schema main (line 1, column 15)

CREATE SEQUENCE q;
!ok

CREATE VIEW numbered AS SELECT nextval('q') AS n, 'nextval(''q'')' AS text;
!ok

ALTER SEQUENCE q RENAME TO r;
!ok

SELECT * FROM numbered;
n | text
1 | nextval('q')

DROP SEQUENCE r;
!error 2BP01 main.r cannot be dropped, because view main.numbered depends on it; drop that first, or add CASCADE

DROP SEQUENCE r CASCADE;
!ok

-- PostgreSQL has other rules for what follows, or lacks the syntax.

CREATE VIEW v AS SELECT id, name FROM t;
!ok

CREATE VIEW IF NOT EXISTS v AS SELECT 1;
!ok

CREATE VIEW w AS SELECT id FROM v;
!ok

CREATE OR REPLACE VIEW v AS SELECT id, 'x' AS name FROM w;
!error 42P19 In main.v: In main.w: View main.v reads itself (line 1, column 16)

INSERT INTO v VALUES (1, 'x');
!error 42809 main.v is a view, and has no rows or versions of its own (line 1, column 1)

CREATE TEMP TABLE scratch (i INT);
!ok

CREATE VIEW bad AS SELECT * FROM scratch;
!error 42P16 A stored view cannot name temp.scratch, which only this connection knows; write CREATE TEMP VIEW

DROP TABLE scratch;
!ok

CREATE TABLE __lance_jdbc (i INT);
!error 42602 The name __lance_jdbc is reserved for a schema's views and sequences

SELECT * FROM __lance_jdbc;
!error 42P01 Table __lance_jdbc does not exist in schema main (line 1, column 15)

DROP TABLE __LANCE_JDBC;
!error 42P01 Table __LANCE_JDBC does not exist in schema main

COMMENT ON VIEW v IS 'all of t';
!ok

COMMENT ON COLUMN v.id IS 'the key';
!ok

SHOW CREATE VIEW v;
create_table
CREATE VIEW main.v AS SELECT id, name FROM t

DESCRIBE v;
column_name | column_type | nullable | key | comment | default
id | INTEGER | YES | NULL | the key | NULL
name | VARCHAR | YES | NULL | NULL | NULL

SHOW TABLES;
table_name
t
u
v
w

SELECT table_name, table_type, table_comment FROM information_schema.tables WHERE table_schema = 'main';
table_name | table_type | table_comment
t | BASE TABLE | NULL
u | BASE TABLE | NULL
v | VIEW | all of t
w | VIEW | NULL

SELECT table_name, view_definition FROM information_schema.views WHERE table_schema = 'main';
table_name | view_definition
v | SELECT id, name FROM t
w | SELECT id FROM v

CREATE SCHEMA s;
!ok

CREATE TABLE s.t AS SELECT 2 AS id;
!ok 1

CREATE VIEW s.outer_t AS SELECT id FROM t;
!ok

USE s;
!ok

SELECT * FROM outer_t, main.w;
id | id
99 | 99

USE main;
!ok

CREATE OR REPLACE TABLE t AS SELECT 'x' AS id, 'y' AS name;
!ok 1

SELECT * FROM w;
!error 42804 In main.w: In main.v: column id was INTEGER and is now VARCHAR; create the view again (line 1, column 16)

CREATE OR REPLACE TABLE t AS SELECT 1 AS other;
!ok 1

SELECT * FROM w;
!error 42703 In main.w: In main.v: Column id no longer exists; create the view again (line 1, column 8)

BEGIN;
!ok

CREATE VIEW x AS SELECT 1;
!error 25001 CREATE VIEW cannot be rolled back, and so cannot run in a transaction; run it in auto-commit, or set ddl_in_transaction=commit to commit first

DROP VIEW w;
!error 25001 DROP VIEW cannot be rolled back, and so cannot run in a transaction; run it in auto-commit, or set ddl_in_transaction=commit to commit first

CREATE SEQUENCE q;
!error 25001 CREATE SEQUENCE cannot be rolled back, and so cannot run in a transaction; run it in auto-commit, or set ddl_in_transaction=commit to commit first

CREATE TEMP VIEW x AS SELECT 1;
!ok

DROP VIEW x;
!ok

DROP VIEW IF EXISTS x;
!ok

ROLLBACK;
!ok


CREATE TABLE prior_sale AS SELECT 1 AS a, 2 AS b, 3 AS c, [1, 0]::VECTOR(2) AS e;
!ok 1

CREATE TABLE plain AS SELECT 1 AS a, [1, 0]::VECTOR(2) AS e;
!ok 1

CREATE VIEW shown AS /* both */ WITH prior_sale AS (SELECT prior_sale.a FROM prior_sale) SELECT o.b FROM prior_sale, main.prior_sale o;
!ok

CREATE VIEW sought AS SELECT p.a FROM plain VERSION AS OF 1 p, vector_search('plain', 'e', [1, 0]), (TABLE plain) x, plain;
!ok

ALTER TABLE prior_sale RENAME b TO "from";
!ok

ALTER TABLE prior_sale DROP c;
!ok

ALTER TABLE plain RENAME TO s.moved;
!ok

SHOW CREATE VIEW shown;
create_table
CREATE VIEW main.shown AS WITH prior_sale AS (SELECT prior_sale.a FROM (SELECT a, "from" AS b, NULL AS c, e FROM main.prior_sale) AS prior_sale) SELECT o.b FROM prior_sale, (SELECT a, "from" AS b, NULL AS c, e FROM main.prior_sale) o

SHOW CREATE VIEW sought;
create_table
CREATE VIEW main.sought AS SELECT p.a FROM s.moved VERSION AS OF 1 p, vector_search(s.moved, 'e', [1, 0]), (TABLE s.moved) x, s.moved AS plain
