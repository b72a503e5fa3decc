CREATE TABLE person (id INT PRIMARY KEY, mail VARCHAR, team INT, gone BOOLEAN DEFAULT false, hits INT DEFAULT 0);
!ok

CREATE UNIQUE INDEX by_mail ON person (lower(mail));
!ok

CREATE UNIQUE INDEX by_team ON person (team) WHERE NOT gone AND team > 0;
!ok

INSERT INTO person (id, mail, team, gone) VALUES (1, 'Ann', 1, false), (2, 'Bob', 2, true);
!ok 2

-- An expression.
INSERT INTO person (id, mail) VALUES (3, 'ANN') ON CONFLICT (lower(mail)) DO UPDATE SET hits = person.hits + 1 RETURNING id, hits;
id | hits
1 | 1

INSERT INTO person (id, mail) VALUES (3, 'bob'), (4, 'Cy'), (5, NULL), (6, NULL) ON CONFLICT ((LOWER("mail"))) DO UPDATE SET mail = excluded.mail RETURNING id, mail;
id | mail
2 | bob
4 | Cy
5 | NULL
6 | NULL

INSERT INTO person (id, mail) VALUES (7, 'Di'), (8, 'DI') ON CONFLICT (lower(mail)) DO UPDATE SET hits = 1;
!error 21000

INSERT INTO person (id, mail) VALUES (7, 'Di'), (8, 'DI'), (9, 'cy') ON CONFLICT (lower(mail)) DO NOTHING RETURNING id;
id
7

INSERT INTO person (id, mail) VALUES (1, 'Ed') ON CONFLICT (lower(mail)) DO NOTHING;
!error 23505

INSERT INTO person (id, mail) VALUES (10, 'di') ON CONFLICT (lower(mail)) DO UPDATE SET mail = 'ann';
!error 23505

INSERT INTO person (id, mail) VALUES (10, 'Ed') ON CONFLICT (upper(mail)) DO NOTHING;
!error 42P10

INSERT INTO person (id, mail) VALUES (10, 'Ed') ON CONFLICT (lower(absent)) DO NOTHING;
!error 42703

-- A partial index matches only where both rows are in it.
INSERT INTO person (id, team) VALUES (10, 1) ON CONFLICT (team) WHERE team > 0 AND NOT gone DO UPDATE SET hits = 7 RETURNING id, hits;
id | hits
1 | 7

INSERT INTO person (id, team) VALUES (10, 2) ON CONFLICT (team) WHERE team > 0 AND NOT gone DO UPDATE SET hits = 7 RETURNING id, hits;
id | hits
10 | 0

INSERT INTO person (id, team, gone) VALUES (11, 1, true) ON CONFLICT (team) WHERE team > 0 AND NOT gone DO UPDATE SET hits = 7 RETURNING id, hits;
id | hits
11 | 0

INSERT INTO person (id, team, gone) VALUES (12, 2, true), (13, 2, true), (14, 2, false), (15, 0, false), (16, 0, false) ON CONFLICT (team) WHERE NOT gone AND team > 0 AND hits = 0 DO UPDATE SET hits = excluded.id RETURNING id, hits;
id | hits
12 | 0
13 | 0
10 | 14
15 | 0
16 | 0

INSERT INTO person (id, team, gone) VALUES (17, 1, false), (18, 1, true) ON CONFLICT (team) WHERE NOT gone AND team > 0 DO NOTHING RETURNING id;
id
18

INSERT INTO person (id, team) VALUES (19, 1) ON CONFLICT (team) WHERE NOT gone DO NOTHING;
!error 42P10

-- Any condition suits an index of all rows.
INSERT INTO person (id) VALUES (1) ON CONFLICT (id) WHERE gone DO UPDATE SET hits = 9 RETURNING id, hits;
id | hits
1 | 9

BEGIN;
!ok

INSERT INTO person (id, mail) VALUES (20, 'Flo') ON CONFLICT (lower(mail)) WHERE gone DO UPDATE SET hits = 3;
!ok 1

INSERT INTO person (id, mail) VALUES (21, 'FLO') ON CONFLICT (lower(mail)) WHERE gone DO UPDATE SET hits = 3 RETURNING id, hits;
id | hits
20 | 3

COMMIT;
!ok

-- An index of documents is only declared.
CREATE TABLE note (doc JSONB);
!ok

CREATE INDEX ON note USING gin (doc jsonb_path_ops);
!ok

CREATE INDEX by_tags ON note USING gin ((doc -> 'tags'));
!ok

CREATE UNIQUE INDEX ON note ((doc ->> 'key'));
!ok

INSERT INTO note VALUES ('{"key":"a"}'), ('{"key":"a","tags":[1]}') ON CONFLICT ((doc ->> 'key')) DO NOTHING;
!ok 1

ALTER TABLE note RENAME doc TO body;
!ok

SELECT count(*) AS n FROM note WHERE body = '{ "key": "a" }';
n
1

DROP INDEX note_doc_idx, by_tags;
!ok
