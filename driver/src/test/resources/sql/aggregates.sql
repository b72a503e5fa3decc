-- Counts, sums and averages
SELECT dept_id, count(*) AS n, count(salary) AS paid, count_if(bonus > 0) AS rewarded, sum(salary) AS total, avg(salary) AS mean, avg(id) AS mid
FROM emp GROUP BY dept_id ORDER BY dept_id;
dept_id | n | paid | rewarded | total | mean | mid
10 | 3 | 3 | 2 | 22001.00 | 7333.66666666666666666667 | 2.0
20 | 3 | 2 | 2 | 11300.25 | 5650.12500000000000000000 | 5.0
30 | 1 | 1 | 0 | 3900.00 | 3900.00000000000000000000 | 7.0
NULL | 1 | 1 | 0 | 2500.75 | 2500.75000000000000000000 | 8.0

SELECT count(*) AS n, count_if(id > 0) AS c, sum(id) AS s, avg(salary) AS a, min(name) AS m, array_agg(id) AS l, regr_count(id, id) AS r FROM emp WHERE id < 0;
n | c | s | a | m | l | r
0 | 0 | NULL | NULL | NULL | NULL | 0

SELECT sum(NULL) AS s, avg(NULL) AS a, min(NULL) AS m, count(NULL) AS c, string_agg(NULL, ',') AS t, bool_or(NULL) AS b, median(NULL) AS d FROM dept;
s | a | m | c | t | b | d
NULL | NULL | NULL | 0 | NULL | NULL | NULL

SELECT count(DISTINCT dept_id, manager_id) AS pairs, approx_count_distinct(salary) AS salaries, product(id) AS factorial FROM emp;
pairs | salaries | factorial
4 | 6 | 40320.0

-- Only the final total can overflow.
SELECT sum(x) AS s FROM (VALUES (9223372036854775807), (9223372036854775807), (-9223372036854775807), (-5)) t(x);
s
9223372036854775802

SELECT g, sum(x) AS s FROM (VALUES (1, 9223372036854775807), (1, 9223372036854775807), (1, -9223372036854775807)) t(g, x) GROUP BY g;
g | s
1 | 9223372036854775807

SELECT sum(x) FROM (VALUES (9223372036854775807), (1)) t(x);
!error 22003 The sum is out of range for BIGINT; cast the argument to DECIMAL(38,0)

SELECT avg(x) AS a, sum(x::DECIMAL(38,0)) AS s FROM (VALUES (9223372036854775807), (9223372036854775807), (9223372036854775807)) t(x);
a | s
9.223372036854776e+18 | 27670116110564327421

SELECT sum(c_wide) FROM all_types;
!error 22003 The sum is out of range for DECIMAL(38,10); cast the argument to DOUBLE

SELECT avg(c_wide) AS wide, avg(c_decimal) AS narrow, sum(c_interval) AS total, avg(c_interval) AS mean, avg(c_nanos) AS instant FROM all_types;
wide | narrow | total | mean | instant
5000000000000000000000000000.5000000000 | -4999993.74500000000000000000 | 1 day 02:03:04.499999 | 13:01:32.25 | 2000-03-04 03:34:04.561728394

SELECT avg(x) AS a, avg(-x) AS b FROM (VALUES (0.01), (0.01), (0.00)) t(x);
a | b
0.00666666666666666667 | -0.00666666666666666667

SELECT avg(hired) AS a, median(hired) AS m FROM emp WHERE dept_id = 10 AND id > 1;
a | m
2019-05-08 00:00:00 | 2019-05-08 00:00:00

-- Picking a value
SELECT min(c_double) AS d1, max(c_double) AS d2, min(c_real) AS r, max(c_varchar) AS s, max(c_varbinary) AS b, min(c_nanos) AS t, max(c_wide) AS w FROM all_types;
d1 | d2 | r | s | b | t | w
2.75 | NaN | -Infinity | 日本😀 | \x0102ff | 1969-12-31 23:59:59.999999999 | 9999999999999999999999999999.9999999999

SELECT max(c_array) AS a, min(c_struct) AS s, max(c_vector) AS v, max(c_map) AS m, min(c_boolean) AS b, min(c_interval) AS i FROM all_types;
a | s | v | m | b | i
[1, NULL, 3] | {'x': 1, 'label': a} | [1.0, 2.5, -3.0] | {a=1, b=NULL} | false | -00:00:00.000001

SELECT dept_id, max_by(name, salary) AS richest, arg_min(name, hired) AS oldest, first(bonus) AS f, last(bonus) AS l, any_value(bonus ORDER BY id DESC) AS a
FROM emp GROUP BY dept_id ORDER BY dept_id;
dept_id | richest | oldest | f | l | a
10 | Ada | Ada | 0.2 | 0.05 | 0.05
20 | Dee | Dee | 0.15 | NULL | 0.1
30 | Gus | Gus | 0.0 | 0.0 | 0.0
NULL | Zoë | Zoë | NULL | NULL | NULL

SELECT every(id > 0) AS e, some(id > 30) AS s, bit_and(id) AS a, bit_or(id) AS o, bit_xor(id) AS x FROM dept;
e | s | a | o | x
true | true | 0 | 62 | 40

-- Collecting values
SELECT string_agg(name) AS a, listagg(city, '/') WITHIN GROUP (ORDER BY id DESC) AS b, string_agg(DISTINCT city, '+') AS c, group_concat(id, NULL) AS d FROM dept;
a | b | c | d
Research,Sales,Support,Legal | Oslo/Lima/Oslo | Oslo+Lima | 10203040

SELECT string_agg(name, '') AS names FROM (SELECT name FROM emp ORDER BY hired DESC LIMIT 4) t;
names
ZoëFayEliCy

SELECT array_agg(city) AS a, json_agg(city) AS b, json_arrayagg(city) AS c, json_object_agg(id, city) AS d FROM dept;
a | b | c | d
[Oslo, Lima, Oslo, NULL] | ["Oslo","Lima","Oslo",null] | ["Oslo","Lima","Oslo"] | {"10":"Oslo","20":"Lima","30":"Oslo","40":null}

SELECT json_object_agg(city, id) FROM dept;
!error 22004 A key of json_object_agg is NULL; leave such rows out with FILTER

SELECT city, name, string_agg(id, '') AS ids, last(id) AS l FROM dept WHERE id < 40 GROUP BY ROLLUP (city, name) ORDER BY city, name;
city | name | ids | l
Lima | Sales | 20 | 20
Lima | NULL | 20 | 20
Oslo | Research | 10 | 10
Oslo | Support | 30 | 30
Oslo | NULL | 1030 | 30
NULL | NULL | 102030 | 30

-- Percentiles
SELECT median(salary) AS m, percentile_cont(0.25) WITHIN GROUP (ORDER BY salary DESC) AS c, percentile_disc(0.5) WITHIN GROUP (ORDER BY name) AS d, quantile_cont(id, [0, 0.5, 1]) AS q FROM emp;
m | c | d | q
6500.5 | 6850.25 | Dee | [1.0, 4.5, 8.0]

SELECT quantile_disc(i, 0.07) AS seventh, quantile_cont(i, NULL) AS nothing FROM generate_series(1, 100) t(i);
seventh | nothing
7 | NULL

SELECT mode(dept_id) AS lowest, mode() WITHIN GROUP (ORDER BY dept_id DESC) AS highest, mode(salary) AS salary FROM emp;
lowest | highest | salary
10 | 20 | 6500.50

SELECT quantile_cont(id, 1.5) FROM emp;
!error 22023 The fraction of a percentile must be between 0 and 1, not 1.5

SELECT quantile_cont(id, bonus) FROM emp;
!error 22023 must be a constant or a parameter

-- Statistics keep their digits when the spread is small.
SELECT var_samp(x) AS v, stddev_pop(x) AS s FROM (VALUES (1e12 + 1), (1e12 + 2), (1e12 + 3)) t(x);
v | s
1.0 | 0.816496580927726

SELECT corr(y, x) AS c, regr_slope(y, x) AS s, regr_intercept(y, x) AS i, regr_r2(y, x) AS r, regr_sxx(y, x) AS sxx, regr_syy(y, x) AS syy, regr_sxy(y, x) AS sxy, regr_count(y, x) AS n
FROM (VALUES (3, 1), (5, 2), (7, 3), (NULL, 4)) t(y, x);
c | s | i | r | sxx | syy | sxy | n
1.0 | 2.0 | 1.0 | 1.0 | 2.0 | 8.0 | 4.0 | 3

SELECT var_samp(id) AS v, var_pop(id) AS p, corr(id, id) AS c, regr_slope(id, id) AS s FROM emp WHERE id = 1;
v | p | c | s
NULL | 0.0 | NULL | NULL

-- Calls that fit no signature
SELECT sum(name) FROM emp;
!error 42883 Function sum does not accept (VARCHAR); it takes (number | interval | vector) (line 1, column 8)

SELECT max(id, id) FROM emp;
!error 42883 Function max does not accept (INTEGER, INTEGER); it takes (value) (line 1, column 8)

SELECT bool_and(id) FROM emp;
!error 42883 Function bool_and does not accept (INTEGER); it takes (BOOLEAN) (line 1, column 8)

-- A literal that is a key is NULL outside its set; an equal literal elsewhere is not.
SELECT 'a' AS c, 'a' AS d, count(*) AS n FROM range(2) GROUP BY ROLLUP (c) ORDER BY c;
c | d | n
a | a | 2
NULL | a | 2

-- A sum of finite numbers must be finite.
SELECT sum(x) AS s FROM (VALUES (1e308), (1e308)) v(x);
!error 22003 The sum is out of range for DOUBLE

SELECT k, avg(x) AS a FROM (VALUES (1, 1e308), (1, 1e308)) v(k, x) GROUP BY k;
!error 22003

SELECT sum(x) AS s FROM (VALUES (1e308), (CAST('Infinity' AS DOUBLE)), (1e308)) v(x);
s
Infinity
