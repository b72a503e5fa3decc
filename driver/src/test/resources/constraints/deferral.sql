CREATE TABLE shelf (id INT PRIMARY KEY);
!ok

CREATE TABLE book (shelf INT CONSTRAINT soon REFERENCES shelf DEFERRABLE);
!ok

CREATE TABLE lamp (shelf INT CONSTRAINT late REFERENCES shelf INITIALLY DEFERRED);
!ok

CREATE TABLE vase (shelf INT CONSTRAINT never REFERENCES shelf);
!ok

SELECT constraint_name, is_deferrable, initially_deferred FROM information_schema.table_constraints WHERE table_name IN ('book', 'lamp', 'vase') ORDER BY 1;
constraint_name | is_deferrable | initially_deferred
late | YES | YES
never | NO | NO
soon | YES | NO

SET CONSTRAINTS ALL DEFERRED;
!ok

INSERT INTO book VALUES (1);
!error 23503

BEGIN;
!ok

INSERT INTO book VALUES (1);
!error 23503

SET CONSTRAINTS never DEFERRED;
!error 42809

SET CONSTRAINTS absent IMMEDIATE;
!error 42704

SET CONSTRAINTS ALL DEFERRED;
!ok

INSERT INTO vase VALUES (1);
!error 23503

INSERT INTO book VALUES (1);
!ok 1

INSERT INTO lamp VALUES (2);
!ok 1

-- IMMEDIATE checks what is pending, and changes nothing if that fails.
SET CONSTRAINTS soon IMMEDIATE;
!error 23503

INSERT INTO book VALUES (1);
!ok 1

INSERT INTO shelf VALUES (1);
!ok 1

SET CONSTRAINTS main.soon IMMEDIATE;
!ok

DELETE FROM shelf;
!error 23503

SET CONSTRAINTS ALL IMMEDIATE;
!error 23503

INSERT INTO shelf VALUES (2);
!ok 1

SET CONSTRAINTS ALL IMMEDIATE;
!ok

INSERT INTO lamp VALUES (3);
!error 23503

COMMIT;
!ok

-- The setting ends with its transaction or its savepoint.
BEGIN;
!ok

SAVEPOINT s;
!ok

SET CONSTRAINTS soon, late DEFERRED;
!ok

INSERT INTO book VALUES (3);
!ok 1

ROLLBACK TO s;
!ok

INSERT INTO book VALUES (3);
!error 23503

INSERT INTO lamp VALUES (3);
!ok 1

SAVEPOINT t;
!ok

INSERT INTO shelf VALUES (3);
!ok 1

SET CONSTRAINTS late IMMEDIATE;
!ok

ROLLBACK TO t;
!ok

COMMIT;
!error 23503

CREATE TEMP TABLE tree (id INT PRIMARY KEY, up INT REFERENCES tree DEFERRABLE);
!ok

BEGIN;
!ok

SET CONSTRAINTS tree_up_fkey DEFERRED;
!ok

INSERT INTO tree VALUES (1, 2);
!ok 1

COMMIT;
!error 23503

SELECT count(*) AS n FROM book;
n
2
