-- Spellings that people and tools bring from PostgreSQL and DuckDB.
SELECT 7 // 2 AS a, 2 ** 3 AS b, 1_000_000 AS c, 1_000.5 AS d, $$it's $5$$ AS e, pg_catalog.lower('A') AS f;
a | b | c | d | e | f
3 | 8.0 | 1000000 | 1000.5 | it's $5 | a

SELECT 'ab' ~~ 'a%' AS a, 'ab' !~~ 'a%' AS b, 'ab' ~~* 'A%' AS c, 'ab' !~~* 'A%' AS d, 'ab' ^@ 'a' AS e;
a | b | c | d | e
true | false | true | false | true

SELECT [1, 2] <#> '[3, 4]'::vector AS a, [1, 2] <+> CAST('[3, 5]' AS VECTOR) AS b;
a | b
-11.0 | 5.0

SELECT name COLLATE "C" AS n FROM dept ORDER BY name COLLATE ucs_basic LIMIT 1;
n
Legal

SELECT name COLLATE nocase FROM dept;
!error 0A000 Strings compare only by code point, as in COLLATE "C"; use lower() to ignore case (line 1, column 21)

SELECT count(*) FILTER (id > 10) AS n FROM dept;
n
3

SELECT 2 IN [1, 2] AS a, 3 NOT IN [1, 2] AS b, 3 IN [1, NULL] AS c, position('b' IN 'ab') AS d;
a | b | c | d
true | true | NULL | 2

SELECT MAP {'a': 1, 'b': 2} AS m, struct_pack(Id := 1, name) AS s FROM dept WHERE id = 10;
m | s
{a=1, b=2} | {'Id': 1, 'name': Research}

SELECT struct_pack(1);
!error 42601 struct_pack takes columns, or name := value (line 1, column 8)

SELECT nvl2(NULL, 1, 2) AS a, nvl2(0, 1, 2) AS b, num_nulls(1, NULL, NULL) AS c, num_nonnulls(1, NULL, NULL) AS d;
a | b | c | d
2 | 1 | 2 | 1

SELECT semi, anti FROM (SELECT 1 semi, 2 anti) semi;
semi | anti
1 | 2

SELECT dept.name FROM dept LEFT ANTI JOIN emp ON emp.dept_id = dept.id;
name
Legal

SELECT emp.name FROM dept SEMI JOIN emp ON emp.dept_id = dept.id;
!error 42P01 Table emp is not in FROM, or has an alias there (line 1, column 8)

SELECT 1 AS a EXCEPT BY NAME SELECT 1 AS a;
!error 0A000 Only UNION can be BY NAME (line 1, column 25)

SET timezone = 'Asia/Tokyo';
!ok

SHOW timezone;
time_zone
Asia/Tokyo

SET search_path TO main;
!ok

-- Patterns from a list, an array or a query.
SELECT s, s LIKE ANY (ARRAY['a%', '%z']) AS a, s NOT LIKE ALL ('a%', '%z') AS b, s NOT ILIKE ANY ('{A%,%B}') AS c, s LIKE ANY (['a%', NULL]) AS d, s LIKE ALL (SELECT 'a%' UNION SELECT '%b') AS e, s LIKE ANY (ARRAY['x%']) AS f, s LIKE ALL ([]) AS g FROM (VALUES ('ab'), ('az'), ('x'), (NULL)) AS t(s);
s | a | b | c | d | e | f | g
ab | true | false | false | true | true | false | true
az | true | false | true | true | false | false | true
x | false | true | true | NULL | false | true | true
NULL | NULL | NULL | NULL | NULL | NULL | NULL | true

-- Ties.
SELECT n FROM (VALUES (3), (2), (1), (2), (2)) AS t(n) ORDER BY n FETCH FIRST 2 ROWS WITH TIES;
n
1
2
2
2

SELECT n FROM (VALUES (3), (2), (1), (2), (2)) AS t(n) ORDER BY n OFFSET 2 FETCH FIRST ROW WITH TIES;
n
2
2

SELECT n FROM (VALUES (2), (2)) AS t(n) ORDER BY n OFFSET 1 FETCH FIRST 0 ROWS WITH TIES;
n

SELECT id FROM dept FETCH FIRST ROW WITH TIES;
!error 42601 WITH TIES needs an ORDER BY (line 1, column 42)

-- Intervals from numbers.
SELECT make_interval(days => 2, secs => 1.5) AS a, make_interval(1, 2) AS b, make_interval(0, 0, 1) AS c, make_interval() AS d, DATE '2020-01-31' + make_interval(months => 1, hours => id) AS e FROM dept WHERE id = 10;
a | b | c | d | e
2 days 00:00:01.5 | 1 year 2 months | 7 days | 00:00:00 | 2020-02-29 10:00:00

SELECT make_interval(months => 1, days => 1);
!error 0A000 An interval of both months and days can only be added to or subtracted from a time (line 1, column 8)

SELECT make_interval(fortnights => 1);
!error 42883 make_interval takes each of years, months, weeks, days, hours, mins, secs once (line 1, column 8)

-- Lambdas.
SELECT list_transform(a, x -> x * k) AS scaled, list_filter(a, x -> x > 1 AND x < 9) AS kept, array_transform(a, (x, i) -> i) AS positions FROM (VALUES ([3, 1, NULL, 2], 10), ([], 1), (NULL, 1)) AS t(a, k);
scaled | kept | positions
[30, 10, NULL, 20] | [3, 2] | [1, 2, 3, 4]
[] | [] | []
NULL | NULL | NULL

SELECT list_transform([[1, 2], [3]], a -> list_transform(a, x -> x + cardinality(a))) AS nested, list_transform(['{"a": 1}'], j -> j ->> 'a') AS texts;
nested | texts
[[3, 4], [4]] | [1]

SELECT list_filter(array_agg(id ORDER BY id DESC), x -> x > 20) AS ids FROM dept;
ids
[40, 30]

SELECT list_transform([1, 2], x -> x * k + count(k)) AS grouped, list_transform([1, 2], x -> (SELECT max(id) + x + k FROM dept)) AS queried, (SELECT list_transform([1, 2], x -> list_filter([1, 2, 11], y -> y = x + k))) AS deep FROM (VALUES (10), (10)) AS t(k) GROUP BY k;
grouped | queried | deep
[12, 22] | [51, 52] | [[11], []]

SELECT sum(list_sum(list_filter(list_transform(a, (x, i) -> x + i * k), x -> x % 2 = 0))) AS total FROM (SELECT array_agg(n ORDER BY n) AS a FROM generate_series(1, 5000) AS g(n)), (VALUES (0), (1), (3)) AS t(k);
total
81267500

SELECT list_transform(list_transform(list_transform(list_transform(list_transform(list_transform(list_transform(list_transform(list_transform(list_transform(list_transform(list_transform(list_transform(list_transform(list_transform(list_transform(list_transform(list_transform(list_transform(list_transform(list_transform(list_transform(list_transform(list_transform(list_transform(list_transform(list_transform(list_transform(list_transform(list_transform([k], x -> x + 1), x -> x + 1), x -> x + 1), x -> x + 1), x -> x + 1), x -> x + 1), x -> x + 1), x -> x + 1), x -> x + 1), x -> x + 1), x -> x + 1), x -> x + 1), x -> x + 1), x -> x + 1), x -> x + 1), x -> x + 1), x -> x + 1), x -> x + 1), x -> x + 1), x -> x + 1), x -> x + 1), x -> x + 1), x -> x + 1), x -> x + 1), x -> x + 1), x -> x + 1), x -> x + 1), x -> x + 1), x -> x + 1), x -> x + 1) AS chained FROM (VALUES (1), (2)) AS t(k);
chained
[31]
[32]

SELECT list_transform([k], x -> x + 1) AS a, count(*) AS n FROM (VALUES (1), (1)) AS t(k) GROUP BY list_transform([k], x -> x + 1);
a | n
[2] | 2

SELECT list_transform(a, x -> x + k) AS b, list_transform(a, x -> x + m) AS c, list_transform(a, x -> x - k) AS d, list_transform(a, x -> x + 1) AS e, list_transform(a, x -> x + 2) AS f FROM (VALUES ([1], 10, 20), ([2], 30, 40)) AS t(a, k, m);
b | c | d | e | f
[11] | [21] | [-9] | [2] | [3]
[32] | [42] | [-28] | [3] | [4]

SELECT list_filter([1], x -> x);
!error 42804 the lambda needs a BOOLEAN, not INTEGER (line 1, column 30)

SELECT list_transform(1, x -> x);
!error 42804 A lambda needs an array, not INTEGER (line 1, column 8)

-- Functions that return rows.
SELECT generate_series(1, 3) AS n;
n
1
2
3

SELECT id, generate_series(1, id / 10) AS n FROM dept WHERE id <= 20;
id | n
10 | 1
20 | 1
20 | 2

SELECT generate_series(DATE '2020-01-01', DATE '2020-02-01', INTERVAL '1 month')::DATE AS d;
d
2020-01-01
2020-02-01

SELECT regexp_split_to_table('a  b', ' +') AS word, generate_subscripts([7, 8], 1) AS i;
word | i
a | 1
b | 2

SELECT * FROM string_to_table('a,b', ',') WITH ORDINALITY AS t(word, n);
word | n
a | 1
b | 2

SELECT e ->> 'a' AS a, value, e.value FROM jsonb_array_elements('[{"a": 1}, null]') AS e;
a | value | value
1 | {"a":1} | {"a":1}
NULL | null | null

SELECT * FROM json_array_elements_text('["a", null, [1]]');
value
a
NULL
[1]

SELECT id, key, value FROM (VALUES (1, '{"a": "x", "b": null}'), (2, '[]'), (3, NULL)) AS t(id, j), json_each(j);
id | key | value
1 | a | "x"
1 | b | null

SELECT * FROM jsonb_each_text('{"a": "x", "b": null}');
key | value
a | x
b | NULL

SELECT json_object_keys('{"a": 1, "b": 2}') AS k;
k
a
b

SELECT j #> '{a,1}' AS a, j #>> ARRAY['a', '1'] AS b, j #>> '{a,NULL}' AS c, j #> '{}' AS d FROM (SELECT '{"a": [1, "x"]}'::JSON AS j);
a | b | c | d
"x" | x | NULL | {"a":[1,"x"]}

