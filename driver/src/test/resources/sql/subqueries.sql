-- IN and NOT IN are unknown where a NULL might be the match.
SELECT id, id IN (SELECT dept_id FROM emp) AS is_in, id NOT IN (SELECT dept_id FROM emp) AS not_in FROM dept ORDER BY id;
id | is_in | not_in
10 | true | false
20 | true | false
30 | true | false
40 | NULL | NULL

SELECT count(*) AS n FROM dept WHERE id NOT IN (SELECT dept_id FROM emp);
n
0

SELECT count(*) AS n FROM emp WHERE dept_id NOT IN (SELECT id FROM dept WHERE id < 0);
n
8

SELECT a, b, (a, b) IN (SELECT * FROM (VALUES (1, 1), (2, NULL)) s) AS found FROM (VALUES (1, 1), (1, 2), (2, 5), (NULL, 1), (3, NULL)) v(a, b);
a | b | found
1 | 1 | true
1 | 2 | false
2 | 5 | NULL
NULL | 1 | NULL
3 | NULL | false

SELECT x, x > ALL (SELECT y FROM (VALUES (1), (3)) s(y)) AS above_all, x > ANY (SELECT y FROM (VALUES (1), (NULL)) s(y)) AS above_any, x = ALL (SELECT id FROM dept WHERE id < 0) AS all_of_none FROM (VALUES (1), (4), (NULL)) v(x);
x | above_all | above_any | all_of_none
1 | false | NULL | true
4 | true | true | true
NULL | NULL | NULL | true

-- An aggregate over no rows still gives a row.
SELECT name, (SELECT count(*) FROM emp WHERE dept_id = d.id) AS staff FROM dept d ORDER BY id;
name | staff
Research | 3
Sales | 3
Support | 1
Legal | 0

SELECT name FROM emp e WHERE salary > (SELECT avg(salary) FROM emp WHERE dept_id = e.dept_id) ORDER BY 1;
name
Ada
Dee

SELECT (SELECT name FROM dept WHERE id < 0) AS nothing;
nothing
NULL

SELECT (SELECT name FROM dept) AS several;
!error 21000 A subquery used as a value returned more than one row; aggregate it or add LIMIT 1

SELECT name, (SELECT name FROM emp WHERE dept_id = d.id) AS several FROM dept d;
!error 21000 A subquery used as a value returned more than one row; aggregate it or add LIMIT 1

-- A subquery runs only for the rows that reach it.
SELECT id, CASE WHEN id >= 30 THEN (SELECT name FROM emp WHERE dept_id = d.id) END AS sole FROM dept d ORDER BY id;
id | sole
10 | NULL
20 | NULL
30 | Gus
40 | NULL

SELECT id, ARRAY(SELECT name FROM emp WHERE dept_id = d.id ORDER BY name DESC) AS names FROM dept d ORDER BY id;
id | names
10 | [Cy, Bo, Ada]
20 | [Fay, Eli, Dee]
30 | [Gus]
40 | []

-- The innermost query reads both of the rows around it.
SELECT name FROM dept d WHERE EXISTS (SELECT 1 FROM emp e WHERE e.dept_id = d.id AND NOT EXISTS (SELECT 1 FROM emp m WHERE m.id = e.manager_id AND m.dept_id = d.id) AND e.manager_id IS NOT NULL) ORDER BY 1;
name
Sales
Support

-- Every reader of a WITH query sees the same rows.
WITH r AS (SELECT random() AS x) SELECT a.x = b.x AS same FROM r a, r b;
same
true

-- Planning does not double its work for each level that reads the one below twice.
SELECT count(*) AS n FROM range(2) a(k) WHERE k IN (SELECT x | x AS x FROM (SELECT x | x AS x FROM (SELECT x | x AS x FROM (SELECT x | x AS x
  FROM (SELECT x | x AS x FROM (SELECT x | x AS x FROM (SELECT x | x AS x FROM (SELECT x | x AS x
  FROM (SELECT x | x AS x FROM (SELECT x | x AS x FROM (SELECT x | x AS x FROM (SELECT x | x AS x
  FROM (SELECT x | x AS x FROM (SELECT x | x AS x FROM (SELECT x | x AS x FROM (SELECT x | x AS x
  FROM (SELECT x | x AS x FROM (SELECT x | x AS x FROM (SELECT x | x AS x FROM (SELECT x | x AS x
  FROM (SELECT x | x AS x FROM (SELECT x | x AS x FROM (SELECT x | x AS x FROM (SELECT x | x AS x
  FROM (SELECT x | x AS x FROM (SELECT x | x AS x FROM (SELECT x | x AS x FROM (SELECT x | x AS x
  FROM (SELECT x | x AS x FROM (SELECT x | x AS x FROM (SELECT x | x AS x FROM (SELECT x | x AS x
  FROM (SELECT k AS x FROM range(2) b(k) WHERE k = a.k)))))))))))))))))))))))))))))))));
n
2

WITH c0 AS (SELECT k FROM range(2) r(k)),
  c1 AS (SELECT k FROM c0 a JOIN c0 b USING (k)), c2 AS (SELECT k FROM c1 a JOIN c1 b USING (k)),
  c3 AS (SELECT k FROM c2 a JOIN c2 b USING (k)), c4 AS (SELECT k FROM c3 a JOIN c3 b USING (k)),
  c5 AS (SELECT k FROM c4 a JOIN c4 b USING (k)), c6 AS (SELECT k FROM c5 a JOIN c5 b USING (k)),
  c7 AS (SELECT k FROM c6 a JOIN c6 b USING (k)), c8 AS (SELECT k FROM c7 a JOIN c7 b USING (k)),
  c9 AS (SELECT k FROM c8 a JOIN c8 b USING (k)), c10 AS (SELECT k FROM c9 a JOIN c9 b USING (k)),
  c11 AS (SELECT k FROM c10 a JOIN c10 b USING (k)), c12 AS (SELECT k FROM c11 a JOIN c11 b USING (k)),
  c13 AS (SELECT k FROM c12 a JOIN c12 b USING (k)), c14 AS (SELECT k FROM c13 a JOIN c13 b USING (k)),
  c15 AS (SELECT k FROM c14 a JOIN c14 b USING (k)), c16 AS (SELECT k FROM c15 a JOIN c15 b USING (k)),
  c17 AS (SELECT k FROM c16 a JOIN c16 b USING (k)), c18 AS (SELECT k FROM c17 a JOIN c17 b USING (k)),
  c19 AS (SELECT k FROM c18 a JOIN c18 b USING (k)), c20 AS (SELECT k FROM c19 a JOIN c19 b USING (k)),
  c21 AS (SELECT k FROM c20 a JOIN c20 b USING (k)), c22 AS (SELECT k FROM c21 a JOIN c21 b USING (k)),
  c23 AS (SELECT k FROM c22 a JOIN c22 b USING (k)), c24 AS (SELECT k FROM c23 a JOIN c23 b USING (k)),
  c25 AS (SELECT k FROM c24 a JOIN c24 b USING (k)), c26 AS (SELECT k FROM c25 a JOIN c25 b USING (k)),
  c27 AS (SELECT k FROM c26 a JOIN c26 b USING (k)), c28 AS (SELECT k FROM c27 a JOIN c27 b USING (k)),
  c29 AS (SELECT k FROM c28 a JOIN c28 b USING (k)), c30 AS (SELECT k FROM c29 a JOIN c29 b USING (k)),
  c31 AS (SELECT k FROM c30 a JOIN c30 b USING (k)), c32 AS (SELECT k FROM c31 a JOIN c31 b USING (k)),
  c33 AS (SELECT k FROM c32 a JOIN c32 b USING (k)), c34 AS (SELECT k FROM c33 a JOIN c33 b USING (k)),
  c35 AS (SELECT k FROM c34 a JOIN c34 b USING (k))
SELECT count(*) AS n FROM c35;
n
2

-- An aggregate of no rows gives one row, under DISTINCT and HAVING too.
SELECT a, m FROM (VALUES (1), (2)) t(a) JOIN LATERAL (SELECT DISTINCT min(b) AS m FROM (VALUES (1)) u(b) WHERE a = b) q ON TRUE ORDER BY a;
a | m
1 | 1
2 | NULL

SELECT a, m FROM (VALUES (1), (2)) t(a), LATERAL (SELECT sum(b) AS m FROM (VALUES (1)) u(b) WHERE a = b GROUP BY () ORDER BY m) s ORDER BY a;
a | m
1 | 1
2 | NULL

SELECT s.* FROM (VALUES (1), (2)) t(a) LEFT JOIN LATERAL (SELECT a AS o, min(b) AS m FROM (VALUES (1)) u(b) WHERE a = b GROUP BY ()) s ON TRUE ORDER BY a;
o | m
1 | 1
2 | NULL

SELECT a, m FROM (VALUES (1), (2)) t(a), LATERAL (SELECT max(b) AS m FROM (VALUES (1)) u(b) WHERE a = b GROUP BY () UNION SELECT b FROM (VALUES (1)) u(b) WHERE a = b) s ORDER BY a;
a | m
1 | 1
2 | NULL

SELECT a FROM (VALUES (1), (2)) t(a) WHERE EXISTS (SELECT count(*) FROM (VALUES (1)) u(b) WHERE a = b GROUP BY ROLLUP (b) HAVING grouping(b) = 1) ORDER BY a;
a
1
2

SELECT a, (SELECT 5 FROM (VALUES (1)) u(b) WHERE a = b HAVING sum(b) IS NULL) AS v FROM (VALUES (1), (2)) t(a) ORDER BY a;
a | v
1 | NULL
2 | 5

-- A NULL array on either side of ANY does not affect the other rows.
SELECT l, l <> ANY (SELECT * FROM (VALUES (NULL), ([1]), ([2])) v(x)) AS differs FROM (VALUES (NULL), ([1]), ([3])) t(l) ORDER BY l;
l | differs
[1] | true
[3] | true
NULL | NULL
