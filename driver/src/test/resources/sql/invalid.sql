SELEC 1;
!error 42601 Syntax error at SELEC (line 1, column 1)

SELECT id FROM emp WHERE;
!error 42601 Syntax error: the statement ends too early (line 1, column 25)

SELECT id,, name FROM emp;
!error 42601 Syntax error at , (line 1, column 11)

SELECT 'open;
!error 42601 Syntax error: this quote is never closed, or encloses no name (line 1, column 8)

SELECT 0x1F;
!error 42601 Syntax error at x1F (line 1, column 9)

SELECT 1 /// 2;
!error 42601 Syntax error at / (line 1, column 12)

SELECT 1; SELECT 2 +;
!error 42601 Syntax error: the statement ends too early (line 1, column 21)

SELECT * FROM emp ASOF JOIN dept ON TRUE;
!error 42601 Syntax error at JOIN; if this is a name, put it in double quotes (line 1, column 24)

SELECT * FROM emp JOIN dept;
!error 42601 JOIN needs ON or USING; write CROSS JOIN for every pair of rows (line 1, column 19)

SELECT nme FROM emp;
!error 42703 Column nme does not exist; did you mean name? (line 1, column 8)

SELECT id FROM emp, dept;
!error 42702 Column id is ambiguous; qualify it with its table (line 1, column 8)

SELECT emp.id FROM emp e;
!error 42P01 Table emp is not in FROM, or has an alias there (line 1, column 8)

SELECT name, count(*) FROM emp GROUP BY dept_id;
!error 42803 Column name must be in GROUP BY or inside an aggregate (line 1, column 1)

SELECT id FROM emp WHERE count(*) > 1;
!error 42803 An aggregate function is not allowed in WHERE (line 1, column 26)

SELECT sum(count(*)) FROM emp;
!error 42803 An aggregate function is not allowed in sum (line 1, column 12)

SELECT id FROM emp WHERE rank() OVER () = 1;
!error 42P20 A window function is not allowed in WHERE (line 1, column 26)

SELECT rank() FROM emp;
!error 42P20 Window function rank needs an OVER clause (line 1, column 8)

SELECT id FROM emp WHERE id;
!error 42804 WHERE needs a BOOLEAN, not INTEGER (line 1, column 26)

SELECT DISTINCT name FROM emp ORDER BY id;
!error 42P10 With DISTINCT, each ORDER BY key must be in the select list (line 1, column 40)

SELECT id FROM emp ORDER BY 2;
!error 42P10 ORDER BY position 2 is not in the select list (line 1, column 29)

SELECT id FROM emp LIMIT -1;
!error 2201W LIMIT must not be negative (line 1, column 27)

SELECT (SELECT id, name FROM emp);
!error 42601 The subquery has 2 columns, but must have 1 (line 1, column 9)

SELECT (SELECT id FROM emp);
!error 21000 A subquery used as a value returned more than one row; aggregate it or add LIMIT 1

SELECT 1 UNION SELECT 1, 2;
!error 42601 All parts of UNION must have the same number of columns (line 1, column 1)

SELECT id FROM emp UNION SELECT name FROM emp;
!error 42804 UNION cannot mix INTEGER and VARCHAR; add a CAST (line 1, column 1)

SELECT CAST(1 AS DECIMAL(39, 0));
!error 22023 The precision of DECIMAL must be from 1 to 38 (line 1, column 31)

SELECT CAST(1 AS nope);
!error 42704 Type nope is unknown (line 1, column 18)

SELECT * FROM emp e, (SELECT e.id) x;
!error 42P01 Table e is not in FROM, or has an alias there (line 1, column 30)

WITH RECURSIVE t AS (SELECT * FROM t) SELECT * FROM t;
!error 42P19 WITH query t may name itself only after the UNION that follows its first rows (line 1, column 36)

WITH RECURSIVE t(n) AS (SELECT 1 UNION ALL SELECT id FROM emp WHERE id > (SELECT max(n) FROM t)) SELECT * FROM t;
!error 42P19 A recursive query cannot name itself in a subquery (line 1, column 75)

SELECT +name FROM emp;
!error 42883 The sign + does not accept VARCHAR; add a CAST (line 1, column 8)

SELECT coalesce(1, salary) FROM emp GROUP BY name;
!error 42803 Column salary must be in GROUP BY or inside an aggregate (line 1, column 1)

