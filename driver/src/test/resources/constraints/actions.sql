CREATE TABLE p (id INT PRIMARY KEY);
!ok

CREATE TABLE follows (id INT PRIMARY KEY, p INT REFERENCES p ON DELETE CASCADE ON UPDATE CASCADE);
!ok

CREATE TABLE nulls (id INT, p INT REFERENCES p ON DELETE SET NULL ON UPDATE SET NULL);
!ok

CREATE TABLE defaults (id INT, p INT DEFAULT 0 REFERENCES p ON DELETE SET DEFAULT ON UPDATE SET DEFAULT);
!ok

CREATE TABLE holds (follows INT REFERENCES follows ON DELETE RESTRICT);
!ok

INSERT INTO p VALUES (0), (1), (2), (3);
!ok 4

INSERT INTO follows VALUES (1, 1), (2, 2), (3, 3), (4, 1);
!ok 4

INSERT INTO nulls SELECT * FROM follows;
!ok 4

INSERT INTO defaults SELECT * FROM follows;
!ok 4

INSERT INTO holds VALUES (3);
!ok 1

DELETE FROM p WHERE id = 1;
!ok 1

UPDATE p SET id = 20 WHERE id = 2;
!ok 1

-- A statement that fails further down changes nothing.
DELETE FROM p WHERE id = 3;
!error 23503

DELETE FROM p WHERE id = 0;
!error 23503

SELECT * FROM follows ORDER BY id;
id | p
2 | 20
3 | 3

SELECT * FROM nulls ORDER BY id;
id | p
1 | NULL
2 | NULL
3 | 3
4 | NULL

SELECT * FROM defaults ORDER BY id;
id | p
1 | 0
2 | 0
3 | 3
4 | 0

MERGE INTO p USING (VALUES (20), (3), (8)) s (id) ON p.id = s.id WHEN MATCHED AND s.id = 20 THEN DELETE WHEN MATCHED THEN UPDATE SET id = 30 WHEN NOT MATCHED THEN INSERT VALUES (s.id);
!ok 3

SELECT * FROM follows ORDER BY id;
id | p
3 | 30

-- The children's other constraints hold.
CREATE TABLE strict (a INT NOT NULL REFERENCES p ON DELETE SET NULL, b SMALLINT CHECK (b < 100) REFERENCES p ON UPDATE CASCADE, c INT UNIQUE DEFAULT 0 REFERENCES p ON DELETE SET DEFAULT);
!ok

INSERT INTO p VALUES (5), (6), (7);
!ok 3

INSERT INTO strict VALUES (8, 5, 6), (8, 5, 7);
!ok 2

DELETE FROM p WHERE id = 8;
!error 23502

UPDATE p SET id = 500 WHERE id = 5;
!error 23514

UPDATE p SET id = 50000 WHERE id = 5;
!error 22003

DELETE FROM p WHERE id IN (6, 7);
!error 23505

-- NO ACTION lets another row take the key, and RESTRICT does not.
CREATE TABLE q (id INT PRIMARY KEY);
!ok

CREATE TABLE lax (q INT REFERENCES q);
!ok

INSERT INTO q VALUES (2), (1);
!ok 2

INSERT INTO lax VALUES (2);
!ok 1

UPDATE q SET id = id + 1;
!ok 2

CREATE TABLE firm (q INT REFERENCES q ON UPDATE RESTRICT);
!ok

INSERT INTO firm VALUES (3);
!ok 1

UPDATE q SET id = CASE id WHEN 3 THEN 4 ELSE 3 END;
!error 23503

-- A table that refers to itself.
CREATE TABLE node (id INT PRIMARY KEY, up INT REFERENCES node ON DELETE CASCADE ON UPDATE CASCADE);
!ok

INSERT INTO node VALUES (2, 1), (1, 1);
!ok 2

INSERT INTO node VALUES (3, 4);
!error 23503

INSERT INTO node SELECT i, i - 1 FROM generate_series(3, 300) g (i);
!ok 298

UPDATE node SET id = id + 1000;
!ok 300

SELECT min(up) AS min, max(up) AS max FROM node;
min | max
1001 | 1299

DELETE FROM node WHERE id = 1004;
!ok 1

SELECT * FROM node ORDER BY id;
id | up
1001 | 1001
1002 | 1001
1003 | 1002

CREATE TABLE boss (id INT PRIMARY KEY, boss INT REFERENCES boss ON DELETE RESTRICT);
!ok

INSERT INTO boss VALUES (1, NULL), (2, 1);
!ok 2

DELETE FROM boss WHERE id = 1;
!error 23503

DELETE FROM boss;
!ok 2

-- A cycle of cascades.
CREATE TABLE ping (id INT PRIMARY KEY, pong INT);
!ok

CREATE TABLE pong (id INT PRIMARY KEY, ping INT REFERENCES ping ON DELETE CASCADE);
!ok

INSERT INTO ping VALUES (1, 2), (2, 1), (3, NULL);
!ok 3

INSERT INTO pong VALUES (1, 1), (2, 2), (3, 3);
!ok 3

ALTER TABLE ping ADD FOREIGN KEY (pong) REFERENCES pong ON DELETE CASCADE;
!ok

DELETE FROM ping WHERE id = 1;
!ok 1

SELECT ping.id, pong.id FROM ping, pong;
id | id
3 | 3

-- More keys than are looked up one by one.
CREATE TABLE many (id INT PRIMARY KEY);
!ok

CREATE TABLE more (id INT, many BIGINT REFERENCES many ON DELETE CASCADE ON UPDATE CASCADE);
!ok

INSERT INTO many SELECT * FROM generate_series(1, 5000);
!ok 5000

INSERT INTO more SELECT i, i % 5002 FROM generate_series(1, 5001) g (i);
!error 23503

BEGIN;
!ok

INSERT INTO more SELECT i, 1 + i % 5000 FROM generate_series(1, 20000) g (i);
!ok 20000

DELETE FROM many WHERE id = 77;
!ok 1

UPDATE many SET id = -id WHERE id % 2 = 0;
!ok 2500

DELETE FROM many WHERE id > 2000;
!ok 1500

SELECT count(*) AS count FROM more WHERE many = -78;
count
4

COMMIT;
!ok

SELECT count(*) AS count, sum(many) AS sum FROM more;
count | sum
13996 | -21010308
