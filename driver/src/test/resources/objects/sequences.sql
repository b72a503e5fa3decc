CREATE SEQUENCE s;
!ok

SELECT currval('s');
!error 55000 This connection has not called nextval of sequence s yet

SELECT lastval();
!error 55000 This connection has not called nextval yet

SELECT nextval('s') AS a, nextval('s'::regclass) AS b, currval('s') AS c, lastval() AS d;
a | b | c | d
1 | 2 | 2 | 2

SELECT nextval('s') AS a, nextval('s') AS b, currval('s') AS c FROM generate_series(1, 2);
a | b | c
3 | 4 | 4
5 | 6 | 6

SELECT last_value, is_called FROM s;
last_value | is_called
6 | true

SELECT setval('s', 100) AS a, nextval('s') AS b;
a | b
100 | 101

SELECT setval('s', 200, false) AS a, currval('s') AS b, nextval('s') AS c;
a | b | c
200 | 101 | 200

SELECT setval('s', 0);
!error 22003 Value 0 is outside sequence s, which goes from 1 to 9223372036854775807

SELECT nextval(NULL) AS a;
a
NULL

SELECT count(*) AS n FROM (SELECT nextval('s') FROM generate_series(1, 10)) q;
n
10

SELECT i, nextval('s') AS v FROM generate_series(1, 100) g(i) ORDER BY i DESC LIMIT 2;
i | v
100 | 211
99 | 212

SELECT CASE WHEN i = 2 THEN nextval('s') END AS a, coalesce(i, nextval('s')) AS b FROM generate_series(1, 3) g(i);
a | b
NULL | 1
213 | 2
NULL | 3

WITH w AS (SELECT nextval('s') AS v) SELECT a.v AS a, b.v AS b FROM w a, w b WHERE a.v BETWEEN 1 AND 1000;
a | b
214 | 214

SELECT nextval(n) AS v FROM (VALUES ('s'), ('S')) t(n);
v
215
216

CREATE SEQUENCE s;
!error 42P07 A sequence named s already exists

CREATE SEQUENCE IF NOT EXISTS s;
!ok

CREATE TABLE s (i INT);
!error 42P07 A sequence named s already exists

CREATE TABLE IF NOT EXISTS s (i INT);
!ok

DROP TABLE s;
!error 42809 main.s is a sequence, not a table

DROP VIEW s;
!error 42809 s is not a view

INSERT INTO s VALUES (1, true);
!error 42809 main.s is a sequence, and has no rows or versions of its own (line 1, column 1)

SELECT nextval('nope');
!error 42P01 There is no sequence nope

SELECT nextval('nope.s');
!error 3F000 Schema nope does not exist

ALTER SEQUENCE s INCREMENT BY 10;
!ok

SELECT nextval('s') AS v;
v
226

ALTER SEQUENCE s RESTART;
!ok

SELECT nextval('s') AS v;
v
1

ALTER SEQUENCE s RESTART WITH 7 MAXVALUE 20;
!ok

SELECT nextval('s') AS v FROM generate_series(1, 2);
v
7
17

SELECT nextval('s');
!error 2200H Sequence s has reached its maximum, 20

ALTER SEQUENCE s CYCLE;
!ok

SELECT nextval('s') AS v FROM generate_series(1, 5);
v
1
11
1
11
1

ALTER SEQUENCE s RESTART WITH 21;
!error 22023 RESTART value 21 is not between 1 and 20

ALTER SEQUENCE IF EXISTS nope RESTART;
!ok

ALTER SEQUENCE nope RESTART;
!error 42P01 There is no sequence nope

CREATE SEQUENCE down AS SMALLINT INCREMENT BY -20000;
!ok

SELECT nextval('down') AS v FROM generate_series(1, 2);
v
-1
-20001

SELECT nextval('down');
!error 2200H Sequence down has reached its minimum, -32768

CREATE SEQUENCE wide MINVALUE -9223372036854775808 INCREMENT BY 9223372036854775807 CACHE 100;
!ok

SELECT nextval('wide') AS v FROM generate_series(1, 3);
v
-9223372036854775808
-1
9223372036854775806

SELECT nextval('wide');
!error 2200H Sequence wide has reached its maximum, 9223372036854775807

CREATE SEQUENCE bad INCREMENT BY 0;
!error 22023 INCREMENT must not be zero

CREATE SEQUENCE bad AS TEXT;
!error 22023 A sequence needs an integer type, not VARCHAR

CREATE SEQUENCE bad AS SMALLINT MAXVALUE 40000;
!error 22023 MINVALUE and MAXVALUE must fit the type SMALLINT

CREATE SEQUENCE bad START WITH 0;
!error 22023 START value 0 is not between 1 and 9223372036854775807

CREATE SEQUENCE bad MINVALUE 5 MAXVALUE 5;
!error 22023 MINVALUE 5 must be less than MAXVALUE 5

CREATE SEQUENCE bad CACHE 0;
!error 22023 CACHE must be greater than zero

CREATE SEQUENCE bad START WITH 99999999999999999999;
!error 22003 START 99999999999999999999 is not a BIGINT

CREATE SEQUENCE bad CACHE 1 CACHE 2;
!error 42601 Option cache needs exactly one value (line 1, column 35)

DROP SEQUENCE down, wide, s;
!ok

DROP SEQUENCE s;
!error 42P01 There is no sequence s

DROP SEQUENCE IF EXISTS s;
!ok

CREATE SEQUENCE s;
!ok

SELECT currval('s');
!error 55000 This connection has not called nextval of sequence s yet

CREATE TABLE t (id BIGINT DEFAULT nextval('s'::regclass), v INT);
!ok

CREATE TABLE u (id BIGINT DEFAULT nextval('nope'));
!error 42P01 There is no sequence nope

SELECT nextval('t');
!error 42809 t is not a sequence

CREATE SEQUENCE t;
!error 42P07 Table main.t already exists

DROP SEQUENCE t;
!error 42809 t is not a sequence

BEGIN;
!ok

INSERT INTO t (v) VALUES (1), (2);
!ok 2

ROLLBACK;
!ok

BEGIN READ ONLY;
!ok

SELECT nextval('s');
!error 25006 The transaction is read-only; use one that is READ WRITE

ROLLBACK;
!ok

ALTER SEQUENCE s RENAME TO r;
!ok

INSERT INTO t (v) VALUES (3) RETURNING id;
id
3

ALTER TABLE t ADD COLUMN w INT DEFAULT nextval('r');
!ok

UPDATE t SET id = nextval('r') RETURNING id, w;
id | w
5 | 4

DROP SEQUENCE r;
!error 2BP01 Sequence main.r cannot be dropped, because the default of column id of table main.t depends on it; drop that first, or add CASCADE

DROP SEQUENCE r CASCADE;
!ok

INSERT INTO t (v) VALUES (4) RETURNING id, w;
id | w
NULL | NULL

CREATE SEQUENCE owned OWNED BY t.v;
!ok

SELECT nextval(pg_get_serial_sequence('t', 'v')) AS v, pg_get_serial_sequence('t', 'id') AS none;
v | none
1 | NULL

ALTER TABLE t RENAME v TO x;
!ok

TRUNCATE t RESTART IDENTITY;
!ok

SELECT nextval('owned') AS v;
v
1

ALTER TABLE t DROP COLUMN x;
!ok

SELECT nextval('owned');
!error 42P01 There is no sequence owned

CREATE SEQUENCE owned;
!ok

ALTER SEQUENCE owned OWNED BY t.id;
!ok

CREATE SEQUENCE kept OWNED BY t.id;
!ok

ALTER SEQUENCE kept OWNED BY NONE;
!ok

DROP TABLE t;
!ok

SELECT nextval('owned');
!error 42P01 There is no sequence owned

SELECT nextval('kept') AS v;
v
1

CREATE SCHEMA other;
!ok

CREATE TABLE other.t (id INT DEFAULT nextval('kept'));
!ok

CREATE SEQUENCE other.kept START WITH 500;
!ok

INSERT INTO other.t DEFAULT VALUES RETURNING id;
id
2

CREATE SEQUENCE far OWNED BY other.t.id;
!error 55000 A sequence must be in the schema of the table that owns it

DROP TABLE other.t;
!ok

DROP SCHEMA other;
!error 2BP01 Schema other holds sequence kept; drop that first, or add CASCADE

DROP SEQUENCE other.kept;
!ok

DROP SCHEMA other;
!ok

CREATE TEMP SEQUENCE kept START WITH 70;
!ok

SELECT nextval('kept') AS v;
v
70

DROP SEQUENCE kept;
!ok

SELECT nextval('kept') AS v;
v
3

SELECT NEXT VALUE FOR kept AS v;
v
4

CREATE TABLE n (id INT DEFAULT NEXT VALUE FOR kept);
!ok

INSERT INTO n DEFAULT VALUES RETURNING id;
id
5

SELECT sequence_name, data_type, start_value, increment, cycle_option FROM information_schema.sequences;
sequence_name | data_type | start_value | increment | cycle_option
kept | BIGINT | 1 | 1 | NO

