CREATE TABLE shop (id INT PRIMARY KEY, name VARCHAR, code INT UNIQUE, boss INT);
!ok

CREATE TABLE sale (shop INT, n INT, amount INT, PRIMARY KEY (shop, n));
!ok

INSERT INTO shop VALUES (1, 'a', 10, NULL), (2, NULL, 20, 1), (3, 'c', 30, 1);
!ok 3

INSERT INTO sale VALUES (1, 1, 5), (1, 2, 6), (2, 1, 7), (9, 1, 8);
!ok 4

-- The primary key decides the other columns of its table.
SELECT s.*, sum(amount) AS total FROM shop s LEFT JOIN sale ON sale.shop = s.id GROUP BY s.id ORDER BY code DESC;
id | name | code | boss | total
3 | c | 30 | 1 | NULL
2 | NULL | 20 | 1 | 7
1 | a | 10 | NULL | 11

SELECT upper(name) AS u, count(*) AS n, rank() OVER (ORDER BY boss) AS r FROM sale LEFT JOIN shop ON sale.shop = id GROUP BY id HAVING code IS DISTINCT FROM 20 ORDER BY id;
u | n | r
A | 2 | 1
NULL | 1 | 1

SELECT b.name, (SELECT count(*) FROM shop x WHERE x.code > b.code) AS n FROM shop a JOIN shop b ON a.boss = b.id GROUP BY b.id;
name | n
a | 2

SELECT amount FROM sale GROUP BY n, shop ORDER BY 1;
amount
5
6
7
8

CREATE VIEW totals AS SELECT name, sum(amount) AS total FROM shop, sale WHERE shop = id GROUP BY id;
!ok

SELECT * FROM totals ORDER BY total;
name | total
NULL | 7
a | 11

-- Nothing else does.
SELECT a.name FROM shop a JOIN shop b ON a.boss = b.id GROUP BY b.id;
!error 42803

SELECT amount FROM sale GROUP BY shop;
!error 42803

SELECT name FROM shop GROUP BY code;
!error 42803

SELECT name FROM shop GROUP BY id / 2;
!error 42803

SELECT name FROM shop GROUP BY ROLLUP (id);
!error 42803

SELECT name FROM (SELECT b.id, a.name FROM shop a, shop b) t GROUP BY id;
!error 42803

-- Any join keeps the key.
SELECT name, count(*) AS n FROM shop JOIN (SELECT shop AS id FROM sale) s USING (id) GROUP BY id ORDER BY code;
name | n
a | 2
NULL | 1

SELECT name, sum(amount) AS n FROM shop, LATERAL (SELECT amount FROM sale WHERE sale.shop = id) s GROUP BY id ORDER BY code;
name | n
a | 11
NULL | 7

SELECT name, sum(i) AS n FROM shop, unnest(ARRAY[id, code]) u (i) GROUP BY id ORDER BY code;
name | n
a | 11
NULL | 22
c | 33

SELECT name, count(amount) AS n FROM shop LEFT JOIN sale ON sale.shop = id AND amount IN (SELECT id + 4 FROM shop) GROUP BY id ORDER BY code;
name | n
a | 2
NULL | 1
c | 0

-- A view depends on the key by which it groups.
CREATE VIEW best AS SELECT max(total) AS total FROM totals;
!ok

CREATE VIEW names AS SELECT id, name FROM shop GROUP BY id, name;
!ok

ALTER TABLE shop DROP CONSTRAINT shop_pkey;
!error 2BP01

ALTER TABLE sale DROP CONSTRAINT sale_pkey;
!ok

ALTER TABLE shop DROP CONSTRAINT shop_pkey CASCADE;
!ok

SELECT * FROM best;
!error 42P01

SELECT count(*) AS n FROM names;
n
3

SELECT name FROM shop GROUP BY id;
!error 42803
