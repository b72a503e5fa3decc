-- The operand of CASE and of BETWEEN has one value for a row.
SELECT count(c) AS n, count(DISTINCT c) AS kinds FROM (SELECT CASE floor(random() * 2) WHEN 0 THEN 'a' WHEN 1 THEN 'b' END AS c FROM range(1000));
n | kinds
1000 | 2

SELECT count(c) AS n, min(c - i) AS low, max(c - i) AS high FROM (SELECT i, CASE floor(random() * 2) WHEN 0 THEN i WHEN 1 THEN CASE floor(random() * 2) WHEN 0 THEN i + 1 WHEN 1 THEN i + 2 END END AS c FROM range(1000) r(i));
n | low | high
1000 | 0 | 2

SELECT count(*) AS n FROM range(1000) WHERE floor(random() * 2) BETWEEN 1 AND 0;
n
0

SELECT count(*) AS n FROM range(1000) WHERE floor(random() * 2) NOT BETWEEN SYMMETRIC 1 AND 0;
n
0

-- A subquery has one answer, however often its column is read.
SELECT x = x AS same FROM (SELECT (SELECT random()) AS x);
same
true

SELECT count(*) AS n FROM (SELECT (SELECT random() + a.k) AS x FROM range(100) a(k)) WHERE x = x;
n
100

-- A correlated subquery draws again for an equal outer row.
SELECT count(DISTINCT r) AS n FROM (SELECT (SELECT random() + a.k) AS r FROM (VALUES (1), (1), (1)) a(k));
n
3

SELECT count(DISTINCT pick) AS n FROM (SELECT (SELECT id FROM dept WHERE id > a.k ORDER BY random() LIMIT 1) AS pick FROM (SELECT 0 AS k FROM range(200)) a);
n
4

-- Calls with one seed differ within a SELECT, and agree between two.
SELECT count(*) FILTER (x = y) AS alike, sum(x) = (SELECT sum(random(7)) FROM range(100)) AS again FROM (SELECT random(7) AS x, random(7) AS y FROM range(100));
alike | again
0 | true

WITH RECURSIVE r(n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM r) SELECT n FROM r WHERE random(7) < 2 LIMIT 2;
n
1
2
