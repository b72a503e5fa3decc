-- Named fields meet by name, and one that a side lacks is NULL.
SELECT {'b': 1, 'c': 2}::STRUCT(a INT, B INT) AS named, ROW(1, 2)::STRUCT(f2 INT, x INT) AS placed, {'f1': 1}::STRUCT(x INT, f1 INT) AS not_placed;
named | placed | not_placed
{'a': NULL, 'B': 1} | {'f2': 1, 'x': 2} | {'x': NULL, 'f1': 1}

SELECT [{'s': {'b': 1}}]::STRUCT(s STRUCT(a INT, b INT))[] AS in_array, MAP {1: {'b': 1}}::MAP(INT, STRUCT(a INT, b INT)) AS in_map;
in_array | in_map
[{'s': {'a': NULL, 'b': 1}}] | {1={'a': NULL, 'b': 1}}

SELECT {'a': 1, 'A': 2}::STRUCT("A" INT) AS exact, {'a': 1}::STRUCT("A" INT, a INT) AS once;
exact | once
{'A': 2} | {'A': NULL, 'a': 1}

SELECT {'Ab': 1, 'aB': 2}::STRUCT(ab INT) AS ambiguous;
!error 42846 Cannot cast STRUCT(Ab INTEGER, aB INTEGER) to STRUCT(ab INTEGER); named fields are matched by name, and those of ROW(...) by position (line 1, column 8)

SELECT {'a': 1}::STRUCT(b INT) AS nothing_kept;
!error 42846 Cannot cast STRUCT(a INTEGER) to STRUCT(b INTEGER); named fields are matched by name, and those of ROW(...) by position (line 1, column 8)

SELECT s FROM (SELECT 1 AS id, {'w': 1, 'h': 2} AS s UNION ALL SELECT 2, {'H': 3.5, 'f': 4} UNION ALL SELECT 3, {'z': 'x'}) ORDER BY id;
s
{'w': 1, 'h': 2.0, 'f': NULL, 'z': NULL}
{'w': NULL, 'h': 3.5, 'f': 4, 'z': NULL}
{'w': NULL, 'h': NULL, 'f': NULL, 'z': x}

SELECT [{'a': 1}, {'b': 2}] AS list, coalesce(NULL, {'b': 1}, {'a': 2}) AS first, CASE WHEN false THEN {'a': 1, 'b': 2} ELSE {'b': 3, 'c': 4} END AS branch, [ROW(1, 2), {'x': 3, 'y': 4}] AS placed;
list | first | branch | placed
[{'a': 1, 'b': NULL}, {'a': NULL, 'b': 2}] | {'b': 1, 'a': NULL} | {'a': NULL, 'b': 3, 'c': 4} | [{'x': 1, 'y': 2}, {'x': 3, 'y': 4}]

SELECT {'a': 1, 'b': 2} = {'b': 2, 'a': 1} AS same, {'a': 1, 'b': 2} = {'b': 1, 'c': 2} AS shifted, {'a': 1} = {'a': 1, 'b': NULL} AS absent, {'a': 1} IN ({'b': 1}, {'a': 1, 'b': 1}) AS listed, {'a': 1, 'b': 2} IN (SELECT {'b': 2, 'a': 1, 'c': NULL}) AS queried, {'a': 1, 'b': 2} = ROW(1, 2) AS placed;
same | shifted | absent | listed | queried | placed
true | false | true | false | true | true

SELECT l.s, r.s FROM (VALUES ({'a': 1, 'b': NULL::INT}), ({'b': 1})) l(s) JOIN (VALUES ({'c': NULL::INT, 'a': 1}), ({'c': 1})) r(s) ON l.s = r.s;
s | s
{'a': 1, 'b': NULL} | {'c': NULL, 'a': 1}

SELECT ROW(1, 2) UNION SELECT ROW(1, 2, 3);
!error 42804 UNION cannot mix STRUCT(f1 INTEGER, f2 INTEGER) and STRUCT(f1 INTEGER, f2 INTEGER, f3 INTEGER); add a CAST (line 1, column 1)

-- Structs whose fields differ are ordered by the names of the fields, whichever comes first.
SELECT x < y AS less, y < x AS greater, [x] < [y] AS nested, [y] < [x] AS reversed, greatest(x, y) = greatest(y, x) AS same, y < ALL (SELECT x) AS below FROM (SELECT {'a': 1, 'b': 2} AS x, {'b': 1, 'a': 2} AS y);
less | greater | nested | reversed | same | below
true | false | true | false | true | false

SELECT {'a': 1} < {'b': 1} AS less, {'b': 1} < {'a': 1} AS greater, {'b': 1, 'a': 2} < {'b': 2, 'a': 1} AS declared;
less | greater | declared
true | false | true
