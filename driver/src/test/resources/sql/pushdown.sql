-- A narrow local table is read whole, and only the columns that the query names.
EXPLAIN SELECT name FROM emp WHERE salary > 5000;
plan
LanceScan table=main.emp columns=[name, salary] residual=[salary > 5000]

-- So is a wide one, whose other columns are decoded only for the rows that pass.
EXPLAIN SELECT * FROM emp WHERE id = 3;
plan
LanceScan table=main.emp columns=[id, name, dept_id, manager_id, salary, bonus, hired, skills] residual=[id = 3]

EXPLAIN SELECT name FROM emp LIMIT 2 OFFSET 4;
plan
LanceScan table=main.emp columns=[name] offset=4 limit=2

SELECT name FROM emp LIMIT 2 OFFSET 4;
name
Eli
Fay

EXPLAIN SELECT count(*) FROM emp;
plan
LanceCount table=main.emp

EXPLAIN SELECT t.c_struct.x FROM all_types t;
plan
LanceScan table=main.all_types columns=[c_struct.x]

SELECT id, _fragid, _rowaddr FROM emp WHERE id IN (5, 6);
id | _fragid | _rowaddr
5 | 0 | 4
6 | 1 | 4294967296

SET pushdown = 'always';
!ok

EXPLAIN SELECT name FROM emp WHERE salary > 5000 AND upper(name) <> 'BO' LIMIT 2;
plan
LanceScan table=main.emp columns=[name] pushed=[salary > 5000] residual=[upper(name) <> 'BO'] residual_limit=2

SELECT name FROM emp WHERE salary > 5000 AND upper(name) <> 'BO' LIMIT 2;
name
Ada
Cy

EXPLAIN SELECT id FROM emp WHERE name LIKE 'A%' OR hired >= DATE '2023-01-01' LIMIT 5;
plan
LanceScan table=main.emp columns=[id] pushed=[name LIKE 'A%' OR hired >= DATE '2023-01-01'] limit=5

EXPLAIN SELECT count(*) FROM emp WHERE dept_id NOT IN (10, 20);
plan
LanceCount table=main.emp columns=[] pushed=[NOT dept_id IN (10, 20)]

SELECT count(*) FROM emp WHERE dept_id NOT IN (10, 20);
count(*)
1

EXPLAIN SELECT id FROM all_types t WHERE t.c_struct.label = 'a';
plan
LanceScan table=main.all_types columns=[id] pushed=[c_struct.label = 'a']

-- Ties keep their stored order.
EXPLAIN SELECT name FROM emp ORDER BY salary DESC LIMIT 3;
plan
LanceScan table=main.emp columns=[name, salary] order=[salary DESC] limit=3 fetch=[name]

SELECT name FROM emp ORDER BY salary DESC LIMIT 3;
name
Ada
Dee
Bo

SET pushdown = 'never';
!ok

EXPLAIN SELECT name FROM emp WHERE id > 1 ORDER BY salary DESC LIMIT 3;
plan
LanceScan table=main.emp columns=[name, id, salary] residual=[id > 1] residual_order=[salary DESC] residual_limit=3

SELECT name FROM emp ORDER BY salary DESC LIMIT 3;
name
Ada
Dee
Bo
