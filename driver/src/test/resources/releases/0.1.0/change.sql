-- Changes a copy of catalog.zip. Keys, lengths, defaults and the size of files still hold.
INSERT INTO declared (part, site) VALUES ('a', 1);
!error 23505 Table main.declared would have two rows with the primary key site = 1, part = 'a'

INSERT INTO declared (part, site, name) VALUES ('c', 1, 'too long');
!error 22001 Value 'too long' is too long for VARCHAR(6)

INSERT INTO declared (part, site, name) VALUES ('c', 1, NULL);
!error 23502 Column name of table main.declared is NOT NULL; give it a value

INSERT INTO declared (part, site) VALUES ('c', 1), ('d', 1), ('e', 1);
!ok 3

SELECT part, name, price, since, tags FROM declared WHERE seen IS NOT NULL;
part | name | price | since | tags
c | it's | 3.00 | 2030-01-31 | [new]
d | it's | 3.00 | 2030-01-31 | [new]
e | it's | 3.00 | 2030-01-31 | [new]

SELECT count(DISTINCT _fragid) AS files FROM declared WHERE seen IS NOT NULL;
files
2

UPDATE declared SET price = 9 WHERE site = 2;
!ok 1

SELECT part, price FROM declared WHERE site = 2;
part | price
a | 9.00

INSERT INTO altered (id) VALUES (4);
!ok 1

SELECT * FROM altered WHERE id = 4;
id | new_name | unfilled | filled
4 | NULL | -1.0 | yes

-- Every type can be written again.
INSERT INTO scalars SELECT * FROM scalars;
!ok 3

INSERT INTO times SELECT * FROM times;
!ok 3

INSERT INTO nested SELECT * FROM nested;
!ok 3

INSERT INTO blobs_2_1 SELECT * FROM blobs_2_2;
!ok 3

INSERT INTO blobs_2_2 SELECT * FROM blobs_2_1 WHERE id = 1;
!ok 2

SELECT count(*) AS n FROM (SELECT DISTINCT * FROM times);
n
3

SELECT sum(octet_length(content)) AS bytes FROM blobs_2_1;
bytes
160006

-- History goes on.
DELETE FROM history WHERE id = 1;
!ok 1

ALTER TABLE history CREATE TAG later;
!ok

ALTER TABLE history DROP TAG 'v1.0-trial';
!ok

ALTER TABLE history DROP BRANCH 'team/trial';
!ok

SELECT * FROM history VERSION AS OF 'later';
id | state
3 | updated
4 | merged
5 | merged

-- So do the indexes.
UPDATE indexed SET body = 'a lantern', plain = [99, 1, 0, 0] WHERE id = 7;
!ok 1

SELECT id FROM full_text_search('indexed', 'body', 'lantern camping') ORDER BY id;
id
7
9

SELECT id FROM vector_search('indexed', 'plain', [100, 1, 0, 0], k => 2);
id
7
41

DROP INDEX by_code ON indexed;
!ok

-- And the schemas.
INSERT INTO sales."Odd name-1.0 (a+b)!&,:;=@" VALUES (1);
!ok 1

CREATE TABLE vacant.t AS SELECT 1 AS n;
!ok 1

ALTER TABLE sales.eu.north.orders RENAME TO vacant.orders;
!ok

DROP SCHEMA sales.eu CASCADE;
!ok

DROP TABLE sales.outside;
!ok

SELECT * FROM '${catalog}/elsewhere/outside.lance';
id
1

SELECT table_schema, table_name FROM information_schema.tables WHERE table_schema <> 'main' ORDER BY ALL;
table_schema | table_name
"main" | t
"one.level" | t
sales | Odd name-1.0 (a+b)!&,:;=@
vacant | orders
vacant | t

