-- NULLs are distinct, and keys are checked at the end of a statement.
CREATE TABLE member (id INT PRIMARY KEY, mail VARCHAR UNIQUE, a INT, b INT, UNIQUE (a, b));
!ok

INSERT INTO member VALUES (1, 'x', 1, 1), (2, NULL, 1, NULL), (3, NULL, 1, NULL);
!ok 3

INSERT INTO member VALUES (4, 'x', 4, 4);
!error 23505

INSERT INTO member VALUES (4, 'y', 1, 1);
!error 23505

INSERT INTO member VALUES (4, 'y', 4, 4), (5, 'y', 5, 5);
!error 23505

UPDATE member SET mail = 'x' WHERE id = 2;
!error 23505

UPDATE member SET b = 7;
!error 23505

UPDATE member SET mail = 'x', b = b WHERE id = 1;
!ok 1

MERGE INTO member m USING (VALUES (9, 'x')) s (id, mail) ON m.id = s.id WHEN NOT MATCHED THEN INSERT (id, mail) VALUES (s.id, s.mail);
!error 23505

MERGE INTO member m USING (VALUES (2, 'x')) s (id, mail) ON m.id = s.id WHEN MATCHED THEN UPDATE SET mail = s.mail;
!error 23505

-- ON CONFLICT.
INSERT INTO member VALUES (7, 'x', 7, 7) ON CONFLICT (mail) DO UPDATE SET a = excluded.a;
!ok 1

INSERT INTO member VALUES (7, 'z', 7, 1) ON CONFLICT (b, a) DO NOTHING;
!ok

INSERT INTO member VALUES (7, 'x', 8, 8) ON CONFLICT ON CONSTRAINT member_mail_key DO UPDATE SET b = 2;
!ok 1

INSERT INTO member VALUES (1, 'q', 8, 8) ON CONFLICT ON CONSTRAINT member_pkey DO NOTHING;
!ok

INSERT INTO member VALUES (7, 'x', 8, 8) ON CONFLICT ON CONSTRAINT absent DO NOTHING;
!error 42704

INSERT INTO member VALUES (7, 'x', 8, 8) ON CONFLICT (id) DO NOTHING;
!error 23505

INSERT INTO member VALUES (7, 'x', 8, 8) ON CONFLICT DO NOTHING;
!ok

-- The third row is inserted, since the second, which has its id, is not.
INSERT INTO member VALUES (10, 'k', 0, 0), (11, 'k', 0, 1), (11, 'l', 0, 1), (12, NULL, 7, 2), (13, NULL, NULL, 1), (14, NULL, NULL, 1) ON CONFLICT DO NOTHING RETURNING id, mail;
id | mail
10 | k
11 | l
13 | NULL
14 | NULL

SELECT * FROM member ORDER BY id;
id | mail | a | b
1 | x | 7 | 2
2 | NULL | 1 | NULL
3 | NULL | 1 | NULL
10 | k | 0 | 0
11 | l | 0 | 1
13 | NULL | NULL | 1
14 | NULL | NULL | 1

-- A transaction sees its own keys.
BEGIN;
!ok

DELETE FROM member WHERE mail = 'k';
!ok 1

INSERT INTO member (id, mail) VALUES (20, 'k');
!ok 1

INSERT INTO member (id, mail) VALUES (21, 'k') ON CONFLICT DO NOTHING;
!ok

INSERT INTO member (id, mail) VALUES (21, 'k');
!error 23505

ROLLBACK;
!ok

-- Unique indexes of expressions, and of some rows.
CREATE TABLE pet (owner INT, name VARCHAR, gone BOOLEAN);
!ok

CREATE UNIQUE INDEX pet_name ON pet (owner, lower(name)) WHERE NOT gone;
!ok

INSERT INTO pet VALUES (1, 'Rex', false), (1, 'REX', true), (2, 'rex', false), (1, 'rex', NULL);
!ok 4

INSERT INTO pet VALUES (1, 'rEx', false);
!error 23505

INSERT INTO pet VALUES (1, 'rEx', false), (1, 'rEx', true) ON CONFLICT DO NOTHING;
!ok 1

UPDATE pet SET gone = false WHERE name = 'REX';
!error 23505

ALTER TABLE pet RENAME COLUMN name TO lower;
!ok

INSERT INTO pet VALUES (2, 'REX', false);
!error 23505

-- Keys that come and go.
CREATE TABLE late (a INT, b DECIMAL(4, 1));
!ok

INSERT INTO late VALUES (1, 1.1), (1, 1.2), (NULL, 2);
!ok 3

ALTER TABLE late ADD UNIQUE (a);
!error 23505

ALTER TABLE late ADD PRIMARY KEY (b, a);
!error 23502

ALTER TABLE late ADD UNIQUE (b);
!ok

ALTER TABLE late ALTER COLUMN b TYPE INT;
!error 23505

DELETE FROM late WHERE a IS NULL;
!ok 1

ALTER TABLE late ADD CONSTRAINT whole PRIMARY KEY (b, a);
!ok

ALTER TABLE late DROP CONSTRAINT late_b_key;
!ok

INSERT INTO late VALUES (2, 1.1);
!ok 1

INSERT INTO late VALUES (2, 1.1);
!error 23505

INSERT INTO late VALUES (NULL, 1.1);
!error 23502

ALTER TABLE late DROP CONSTRAINT whole;
!ok

INSERT INTO late VALUES (2, 1.1);
!ok 1
