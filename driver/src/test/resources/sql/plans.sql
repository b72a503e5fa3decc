SET pushdown = always;
!ok

-- A constant reaches both sides of a join, and a filter turns the outer join inner.
EXPLAIN SELECT e.name FROM emp e LEFT JOIN dept d ON e.dept_id = d.id WHERE d.id = 10;
plan
HashJoin type=inner keys=[dept_id = id] build=right
  LanceScan table=main.emp columns=[name, dept_id] pushed=[dept_id = 10]
  LanceScan table=main.dept columns=[id] pushed=[id = 10]

-- A test of the key also reaches the side of an outer join that only supplies matches.
EXPLAIN SELECT e.name, d.name FROM emp e LEFT JOIN dept d ON e.dept_id = d.id WHERE e.dept_id = 10;
plan
HashJoin type=left keys=[dept_id = id] build=right
  LanceScan table=main.emp columns=[name, dept_id] pushed=[dept_id = 10]
  LanceScan table=main.dept columns=[id, name] pushed=[id = 10]

SELECT e.dept_id, d.id, count(*) AS n FROM emp e LEFT JOIN dept d ON e.dept_id = d.id WHERE e.dept_id IS NULL OR e.dept_id > 10 GROUP BY 1, 2 ORDER BY 1;
dept_id | id | n
20 | 20 | 3
30 | 30 | 1
NULL | NULL | 1

-- A left join waits for the inner joins that drop most rows.
EXPLAIN SELECT e.name, o.name FROM emp e LEFT JOIN emp o ON o.id = e.id JOIN dept d ON e.dept_id = d.id WHERE d.name = 'x';
plan
HashJoin type=left keys=[id = id] build=right
  HashJoin type=inner keys=[dept_id = id] build=right
    LanceScan table=main.emp columns=[id, name, dept_id]
    LanceScan table=main.dept columns=[id] pushed=[name = 'x']
  LanceScan table=main.emp columns=[id, name]

-- What the branches of an OR share becomes the join's key.
EXPLAIN SELECT e.name FROM emp e, dept d WHERE (e.dept_id = d.id AND e.id = 1 AND d.name = 'x') OR (e.dept_id = d.id AND e.id = 2);
plan
HashJoin type=inner keys=[dept_id = id] condition=id = 1 AND name = 'x' OR id = 2 build=right
  LanceScan table=main.emp columns=[id, name, dept_id] pushed=[id = 1 OR id = 2]
  LanceScan table=main.dept columns=[id, name]

EXPLAIN SELECT name FROM dept d WHERE NOT EXISTS (SELECT * FROM emp e WHERE e.dept_id = d.id AND e.id > 2);
plan
HashJoin type=anti keys=[id = dept_id] build=right
  LanceScan table=main.dept columns=[id, name]
  LanceScan table=main.emp columns=[dept_id] pushed=[id > 2]

EXPLAIN SELECT name, (SELECT count(*) FROM emp e WHERE e.dept_id = d.id) FROM dept d;
plan
Project columns=[name, coalesce(count(*), 0)]
  HashJoin type=left keys=[id = dept_id] build=right
    LanceScan table=main.dept columns=[id, name]
    Aggregate keys=[dept_id] functions=[count(*)]
      LanceScan table=main.emp columns=[dept_id]

-- A subquery that cannot be a join looks its rows up.
EXPLAIN SELECT (SELECT e.name FROM emp e WHERE e.dept_id = d.id ORDER BY salary LIMIT 1) FROM dept d;
plan
Project columns=[$subquery1(id)]
  LanceScan table=main.dept columns=[id]
  $subquery1:
    Project columns=[name]
      TopN keys=[salary] limit=1
        Project columns=[name, salary]
          Lookup keys=[dept_id] values=[?1]
            LanceScan table=main.emp columns=[name, dept_id, salary]

EXPLAIN WITH t AS (SELECT dept_id, count(*) AS n FROM emp GROUP BY 1) SELECT * FROM t WHERE n = (SELECT max(n) FROM t);
plan
Filter condition=n = $subquery1()
  Shared
    Aggregate keys=[dept_id] functions=[count(*)]
      LanceScan table=main.emp columns=[dept_id]
  $subquery1:
    Aggregate functions=[max(n)]
      Shared (as above)

-- A shared query computes only the rows that some reader wants.
EXPLAIN WITH t AS (SELECT dept_id, count(*) AS n FROM emp GROUP BY 1) SELECT a.n, b.n FROM t a, t b WHERE a.dept_id = 10 AND b.dept_id = 20 AND a.n > 0;
plan
NestedLoopJoin type=inner build=right
  Filter condition=dept_id = 10 AND n > 0
    Shared
      Aggregate keys=[dept_id] functions=[count(*)]
        LanceScan table=main.emp columns=[dept_id] pushed=[dept_id = 10 OR dept_id = 20]
  Filter condition=dept_id = 20
    Shared (as above)

WITH t AS (SELECT dept_id, count(*) AS n FROM emp GROUP BY 1) SELECT a.n, b.n, (SELECT sum(n) FROM t) AS total FROM t a, t b WHERE a.dept_id = 10 AND b.dept_id = 20;
n | n | total
3 | 3 | 8

WITH t AS (SELECT dept_id, count(*) AS n FROM emp GROUP BY 1) SELECT a.n, b.dept_id FROM t a, t b WHERE a.dept_id = 10 ORDER BY 2;
n | dept_id
3 | 10
3 | 20
3 | 30
3 | NULL

EXPLAIN SELECT * FROM (SELECT dept_id, max(id) AS m FROM emp GROUP BY 1) WHERE dept_id = 10 AND m > 1;
plan
Filter condition=max(id) > 1
  Aggregate keys=[dept_id] functions=[max(id)]
    LanceScan table=main.emp columns=[dept_id, id] pushed=[dept_id = 10]

EXPLAIN SELECT upper(name) FROM emp ORDER BY id DESC LIMIT 2;
plan
Project columns=[upper(name)]
  LanceScan table=main.emp columns=[name, id] order=[id DESC] limit=2 fetch=[name]

EXPLAIN SELECT count(*) FROM emp;
plan
LanceCount table=main.emp

