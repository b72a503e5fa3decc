-- Integers keep their width, and never wrap.
SELECT 7 / 2 a, -7 / 2 b, -7 % 3 c, typeof(1 + 1) d, typeof(c_tinyint * c_tinyint) e, -c_tinyint f FROM all_types WHERE id = 2;
a | b | c | d | e | f
3 | -3 | -1 | INTEGER | INTEGER | 128

SELECT 2147483647 + 1;
!error 22003 Value 2147483648 is out of range for INTEGER

SELECT -c_bigint FROM all_types;
!error 22003 Value 9223372036854775808 is out of range for BIGINT

SELECT c_bigint / -1 FROM all_types;
!error 22003 Value 9223372036854775808 is out of range for BIGINT

SELECT 1 / 0;
!error 22012 Division by zero; NULLIF(divisor, 0) gives NULL instead

SELECT 1.5 % 0;
!error 22012 Division by zero; NULLIF(divisor, 0) gives NULL instead

SELECT 1e0 / 0;
!error 22012 Division by zero; NULLIF(divisor, 0) gives NULL instead

SELECT 1e308 * 10;
!error 22003 Value 1.0E308 * 10.0 is out of range for DOUBLE

-- Decimals.
SELECT 1.10 + 2.005 a, 1.5 * 1.25 b, 2.0 / 3 c, -5.5 % 2 d, 2 ^ 10 e, '5' + 1 f, NULL + 1 g;
a | b | c | d | e | f | g
3.105 | 1.875 | 0.6666666666666667 | -1.5 | 1024.0 | 6 | NULL

SELECT c_wide - 1 a, c_wide / 3 b, c_wide % 7 c, -c_wide d FROM all_types ORDER BY id;
a | b | c | d
0.0000000001 | 0.3333333333666666667 | 1.0000000001 | -1.0000000001
9999999999999999999999999998.9999999999 | 3333333333333333333333333333.3333333333000000000 | 3.9999999999 | -9999999999999999999999999999.9999999999
NULL | NULL | NULL | NULL

SELECT c_wide + 1 FROM all_types;
!error 22003 Value 10000000000000000000000000000.9999999999 is out of range for DECIMAL(38,10)

SELECT name + 1 FROM emp;
!error 42883 Operator + does not accept (VARCHAR, INTEGER); add a CAST

SELECT 12 & 10 a, 12 | 10 b, xor(12, 10) c, bitnot(0) d, 1 << 4 e, -16 >> 2 f;
a | b | c | d | e | f
8 | 14 | 6 | -1 | 16 | -4

SELECT 1 << 31;
!error 22003 Value 1 << 31 is out of range for INTEGER

-- A row that is decided meets no later error.
SELECT id FROM emp WHERE bonus <> 0 AND 1 / bonus > 8 ORDER BY id;
id
3
5

SELECT id, bonus = 0 OR 1 / bonus > 8 a, CASE WHEN bonus = 0 THEN -1 ELSE 1 / bonus END b, coalesce(id, 1 / 0) c
  FROM emp WHERE id > 4 ORDER BY id;
id | a | b | c
5 | true | 10.0 | 5
6 | NULL | NULL | 6
7 | true | -1.0 | 7
8 | NULL | NULL | 8

SELECT CASE WHEN id < 0 THEN CAST('x' AS INTEGER) ELSE id END a FROM emp WHERE id = 1;
a
1

-- Three-valued logic.
SELECT a, b, a AND b c, a OR b d, NOT a e, a IS NOT TRUE f, a IS DISTINCT FROM b g
  FROM (VALUES (TRUE), (FALSE), (NULL)) x(a), (VALUES (TRUE), (FALSE), (NULL)) y(b) ORDER BY a, b;
a | b | c | d | e | f | g
false | false | false | false | true | true | false
false | true | false | true | true | true | true
false | NULL | false | NULL | true | true | true
true | false | false | true | false | false | true
true | true | true | true | false | false | false
true | NULL | NULL | true | false | false | true
NULL | false | false | NULL | NULL | true | true
NULL | true | NULL | true | NULL | true | true
NULL | NULL | NULL | NULL | NULL | true | false

SELECT id, dept_id IN (10, NULL) a, dept_id NOT IN (10, 20.5) b, 4 IN (id, manager_id) c FROM emp WHERE id IN (1, 4, 8) ORDER BY id;
id | a | b | c
1 | true | false | NULL
4 | NULL | true | true
8 | NULL | NULL | false

SELECT (1, NULL) = (1, 2) a, (1, NULL) = (2, 2) b, (1, 2) < (1, 3) c, (1, 'a') IN ((2, 'b'), (1, 'a')) d, [1, NULL] = [1, NULL] e, [1] < [1, 0] f;
a | b | c | d | e | f
NULL | false | true | true | true | true

SELECT greatest(1, NULL, 2.5) a, least('b', 'a') b, nullif(1, 1.0) c, nullif(1, 2.5) d, ifnull(NULL, 2) e, if(1 > 2, 'x', 'y') f;
a | b | c | d | e | f
2.5 | a | NULL | 1 | 2 | y

SELECT CASE WHEN id = 1 THEN name ELSE id END FROM emp;
!error 42804 CASE cannot mix VARCHAR and INTEGER; add a CAST

-- Comparisons lose no digit.
SELECT c_real = 0.1 a, c_double = 'NaN' b, c_double > 1e308 c, -0e0 = 0e0 d, c_decimal > '12.499' e, c_tinyint < 1000 f, id = '1.5' g
  FROM all_types WHERE id < 3 ORDER BY id;
a | b | c | d | e | f | g
true | false | false | true | true | true | false
false | true | true | true | false | true | false

SELECT c_timestamp = '2030-05-06 07:08:09.0000011' a, c_timestamp < c_nanos b, c_nanos < DATE '9999-12-31' c,
  c_date < '2030-05-06 00:00:01' d, c_vector = '[1, 2.5, -3]' e, c_varchar > '～' f FROM all_types WHERE id < 3 ORDER BY id;
a | b | c | d | e | f
false | true | true | true | true | false
false | true | true | true | false | false

SELECT id FROM emp WHERE name = id;
!error 42883 Operator = does not accept (VARCHAR, INTEGER); add a CAST

SELECT id FROM emp WHERE id = 'one';
!error 22018 Cannot read 'one' as INTEGER

-- CASE and BETWEEN compute their operand once, so a random one takes exactly one branch.
SELECT count(*) AS unmatched FROM range(5000) WHERE CASE floor(random() * 3) WHEN 0 THEN 'a' WHEN 1 THEN 'b' WHEN 2 THEN 'c' END IS NULL;
unmatched
0

SELECT count(*) AS impossible FROM range(5000) WHERE random() BETWEEN 0.6 AND 0.4;
impossible
0

SELECT id, CASE id + random(0, 0) WHEN 10 THEN name WHEN 20 THEN (100 / (id - 10))::TEXT WHEN 30 THEN (SELECT max(name) FROM emp WHERE dept_id < dept.id) END AS branch, id + random(0, 0) BETWEEN SYMMETRIC 30 AND 20 AS inside FROM dept ORDER BY id;
id | branch | inside
10 | Research | false
20 | 10 | true
30 | Fay | true
40 | NULL | false

-- A text that is cast to an interval may count months where it moves a time.
SELECT DATE '2020-01-31' + t::INTERVAL AS later, TIMESTAMP '2020-03-31 10:00:00' - CAST(t AS INTERVAL) AS earlier FROM (VALUES ('1 month'), ('1 year 2 days 00:00:00.5'), ('90 minutes'), (NULL)) AS v(t);
later | earlier
2020-02-29 00:00:00 | 2020-02-29 10:00:00
2021-02-02 00:00:00.5 | 2019-03-29 09:59:59.5
2020-01-31 01:30:00 | 2020-03-31 08:30:00
NULL | NULL

SELECT DATE '2020-01-31' + (name || ' months')::INTERVAL AS later FROM dept;
!error 22007 Cannot read 'Research months' as INTERVAL; write it as '2 days 03:04:05' or '1 year 6 months'

-- A branch that is not taken still gives its type, so this division does not truncate.
SELECT 7 / coalesce(2, avg(1)) AS quotient;
quotient
3.5
