CREATE TABLE shelf (id INT PRIMARY KEY, label VARCHAR(10) UNIQUE, floor INT);
!ok

CREATE TABLE tome (id INT PRIMARY KEY, shelf BIGINT REFERENCES shelf, label VARCHAR REFERENCES shelf (label));
!ok

INSERT INTO shelf VALUES (1, 'a', 0), (2, 'b', 0), (3, 'abcdefghij', 0);
!ok 3

INSERT INTO tome VALUES (1, 1, NULL), (2, NULL, 'b');
!ok 2

INSERT INTO tome VALUES (3, 5, NULL);
!error 23503

INSERT INTO tome VALUES (3, 4294967297, NULL);
!error 23503

INSERT INTO tome VALUES (3, NULL, 'abcdefghijk');
!error 23503

INSERT INTO tome VALUES (3, 1, 'a'), (4, 2, 'z');
!error 23503

UPDATE tome SET shelf = 9;
!error 23503

INSERT INTO tome VALUES (1, 9, NULL) ON CONFLICT (id) DO UPDATE SET shelf = excluded.shelf;
!error 23503

INSERT INTO tome VALUES (1, 9, NULL) ON CONFLICT DO NOTHING;
!ok

MERGE INTO tome t USING (VALUES (7, 9)) s (id, shelf) ON t.id = s.id WHEN NOT MATCHED THEN INSERT VALUES (s.id, s.shelf, NULL);
!error 23503

DELETE FROM shelf WHERE id = 1;
!error 23503

DELETE FROM shelf WHERE id = 2 RETURNING label;
!error 23503

UPDATE shelf SET id = 7 WHERE id = 1;
!error 23503

UPDATE shelf SET id = id, floor = 1;
!ok 3

INSERT INTO shelf VALUES (2, 'c', 0) ON CONFLICT (id) DO UPDATE SET label = excluded.label;
!error 23503

MERGE INTO shelf t USING (VALUES (1)) s (id) ON t.id = s.id WHEN MATCHED THEN DELETE;
!error 23503

DELETE FROM shelf WHERE id = 3 RETURNING label;
label
abcdefghij

-- Against the transaction's own changes.
BEGIN;
!ok

INSERT INTO shelf VALUES (4, 'd', 0);
!ok 1

INSERT INTO tome VALUES (4, 4, 'd');
!ok 1

SAVEPOINT mark;
!ok

DELETE FROM shelf WHERE id = 4;
!error 23503

ROLLBACK TO mark;
!ok

DELETE FROM tome WHERE id = 1;
!ok 1

DELETE FROM shelf WHERE id = 1;
!ok 1

SAVEPOINT mark;
!ok

INSERT INTO tome VALUES (1, 1, NULL);
!error 23503

ROLLBACK TO mark;
!ok

COMMIT;
!ok

SELECT * FROM tome ORDER BY id;
id | shelf | label
2 | NULL | b
4 | 4 | d

-- Names and types change.
ALTER TABLE shelf RENAME TO rack;
!ok

ALTER TABLE rack RENAME COLUMN id TO no;
!ok

ALTER TABLE tome RENAME TO book;
!ok

ALTER TABLE book RENAME COLUMN shelf TO rack;
!ok

ALTER TABLE book ALTER COLUMN rack TYPE SMALLINT;
!ok

ALTER TABLE rack ALTER COLUMN no TYPE DECIMAL(8, 1);
!ok

ALTER TABLE book ALTER COLUMN rack TYPE VARCHAR;
!error 42804

ALTER TABLE book ALTER COLUMN rack TYPE INT USING rack + 10;
!error 23503

INSERT INTO book VALUES (5, 5, NULL);
!error 23503

INSERT INTO book VALUES (5, 2, NULL);
!ok 1

INSERT INTO rack VALUES (2.1, 'e', 0);
!ok 1

DELETE FROM rack WHERE no = 2.1;
!ok 1

DELETE FROM rack WHERE no = 4;
!error 23503

ALTER TABLE rack DROP CONSTRAINT shelf_label_key;
!error 2BP01

ALTER TABLE rack DROP CONSTRAINT shelf_label_key CASCADE;
!ok

INSERT INTO book VALUES (6, NULL, 'nowhere');
!ok 1

ALTER TABLE book DROP CONSTRAINT tome_shelf_fkey;
!ok

DELETE FROM rack WHERE no = 4;
!ok 1

ALTER TABLE book ADD FOREIGN KEY (rack) REFERENCES rack;
!error 23503

DELETE FROM rack WHERE no = 2;
!ok 1

-- What cannot be declared.
CREATE TABLE bad (a INT REFERENCES rack (floor));
!error 42830

CREATE TABLE bad (a VARCHAR REFERENCES book);
!error 42804

CREATE TABLE bad (a INT, b INT, FOREIGN KEY (a, b) REFERENCES book);
!error 42830

CREATE TABLE bad (a INT REFERENCES absent);
!error 42P01

CREATE TEMP TABLE bad (a INT REFERENCES book);
!error 42P16

-- Several columns, in another order than the key's.
CREATE TABLE cell (x INT, y VARCHAR, PRIMARY KEY (x, y));
!ok

CREATE TABLE mark (y VARCHAR, x INT, FOREIGN KEY (y, x) REFERENCES cell (y, x) ON UPDATE CASCADE);
!ok

INSERT INTO cell VALUES (1, 'a'), (2, 'b');
!ok 2

INSERT INTO mark VALUES ('a', 1), ('b', 2), ('z', NULL);
!ok 3

INSERT INTO mark VALUES ('a', 1), ('a', 2), ('b', 1);
!error 23503

UPDATE cell SET x = x + 10;
!ok 2

SELECT * FROM mark ORDER BY y;
y | x
a | 11
b | 12
z | NULL

-- Deferred keys.
CREATE TABLE hen (id INT PRIMARY KEY, egg INT);
!ok

CREATE TABLE egg (id INT PRIMARY KEY, hen INT REFERENCES hen DEFERRABLE INITIALLY DEFERRED);
!ok

ALTER TABLE hen ADD FOREIGN KEY (egg) REFERENCES egg;
!ok

INSERT INTO egg VALUES (1, 1);
!error 23503

BEGIN;
!ok

INSERT INTO egg VALUES (1, 1), (2, 2);
!ok 2

INSERT INTO hen VALUES (1, 1);
!ok 1

DELETE FROM egg WHERE id = 2;
!ok 1

COMMIT;
!ok

BEGIN;
!ok

DELETE FROM hen;
!ok 1

INSERT INTO hen VALUES (1, NULL);
!ok 1

COMMIT;
!ok

BEGIN;
!ok

DELETE FROM hen;
!ok 1

COMMIT;
!error 23503

SELECT * FROM hen;
id | egg
1 | NULL

-- Temporary tables, also within a transaction.
BEGIN;
!ok

CREATE TEMP TABLE top (id INT PRIMARY KEY);
!ok

INSERT INTO top VALUES (1), (2);
!ok 2

CREATE TEMP TABLE below (top INT REFERENCES top ON DELETE CASCADE);
!ok

INSERT INTO below VALUES (1), (2);
!ok 2

DELETE FROM top WHERE id = 1;
!ok 1

COMMIT;
!ok

INSERT INTO below VALUES (1);
!error 23503

SELECT * FROM below;
top
2
