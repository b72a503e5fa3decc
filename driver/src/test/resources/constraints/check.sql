-- NULL passes a check, and a forbidden NULL is reported before one.
CREATE TABLE parcel (id INT NOT NULL, state VARCHAR CHECK (state IN ('NEW', 'SENT')), year INT, sent DATE, CHECK (EXTRACT(year FROM sent) >= year AND state <> 'year'));
!ok

INSERT INTO parcel VALUES (1, 'NEW', 2020, NULL), (2, NULL, 2020, '2021-01-01');
!ok 2

INSERT INTO parcel VALUES (3, 'LOST', NULL, NULL);
!error 23514

INSERT INTO parcel VALUES (NULL, 'LOST', NULL, NULL);
!error 23502

UPDATE parcel SET year = 2022;
!error 23514

MERGE INTO parcel p USING (VALUES (1)) s (id) ON p.id = s.id WHEN MATCHED THEN UPDATE SET state = 'LOST';
!error 23514

-- A check follows its columns.
ALTER TABLE parcel RENAME COLUMN year TO "made in";
!ok

UPDATE parcel SET "made in" = 2022;
!error 23514

UPDATE parcel SET "made in" = 2021;
!ok 2

ALTER TABLE parcel ALTER COLUMN "made in" TYPE BIGINT USING "made in" + 1;
!error 23514

ALTER TABLE parcel ALTER COLUMN "made in" TYPE BIGINT;
!ok

UPDATE parcel SET "made in" = 2022;
!error 23514

ALTER TABLE parcel DROP COLUMN sent;
!ok

ALTER TABLE parcel ADD COLUMN sent DATE DEFAULT '1999-01-01';
!ok

UPDATE parcel SET "made in" = 2022;
!ok 2

ALTER TABLE parcel ADD CHECK (id > 1);
!error 23514

ALTER TABLE parcel ADD CHECK (id > 1) NOT VALID;
!ok

INSERT INTO parcel (id) VALUES (0);
!error 23514

ALTER TABLE parcel DROP CONSTRAINT parcel_id_check;
!ok

ALTER TABLE parcel DROP CONSTRAINT parcel_state_check;
!ok

INSERT INTO parcel (id, state) VALUES (0, 'LOST');
!ok 1

-- An update of most rows, which may write its columns alone.
CREATE TABLE stock (id INT, low INT, high INT, code INT UNIQUE, CHECK (low <= high));
!ok

INSERT INTO stock SELECT i, 0, i, i FROM generate_series(1, 3000) g (i);
!ok 3000

UPDATE stock SET low = 2;
!error 23514

UPDATE stock SET code = code % 2999;
!error 23505

UPDATE stock SET low = 1;
!ok 3000

BEGIN;
!ok

UPDATE stock SET high = high - 1;
!error 23514

ROLLBACK;
!ok

CREATE TEMP TABLE note (n INT UNIQUE CHECK (n > 0));
!ok

INSERT INTO note VALUES (0);
!error 23514

INSERT INTO note VALUES (1), (1);
!error 23505

-- A column may have its table's name before it.
CREATE TABLE age (n INT, note VARCHAR, CHECK ("age"."n" > 21 AND AGE.note <> 'age.n'));
!ok

ALTER TABLE age RENAME TO years;
!ok

INSERT INTO years VALUES (30, 'n');
!ok 1

INSERT INTO years VALUES (30, 'age.n');
!error 23514
