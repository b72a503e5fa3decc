-- Array and map functions compare JSON by value.
SELECT array_contains(a, '1e1') AS a, list_contains(a, '1e1') AS b, array_position(a, '9.0') AS c, array_positions(a, '10') AS d,
       array_sort(a) AS e, array_distinct(a) AS f, array_min(a) AS g, array_max(a) AS h, array_remove(a, '1e1') AS i,
       array_replace(a, '1e1', '0') AS j
FROM (SELECT ['10', '9', '10.0', 'true']::JSON[] AS a);
a | b | c | d | e | f | g | h | i | j
true | true | 2 | [1, 3] | [9, 10, 10.0, true] | [10, 9, true] | 9 | true | [9, true] | [0, 9, 0, true]

SELECT array_has_any(a, b) AS a, a @> b AS b, array_union(a, b) AS c, array_intersect(a, b) AS d, array_except(a, b) AS e
FROM (SELECT ['10', '9']::JSON[] AS a, ['1e1']::JSON[] AS b);
a | b | c | d | e
true | true | [10, 9] | [10] | [9]

SELECT m['{"b": 2, "a": 1}'] AS a, map_contains(m, '{"a": 1.0, "b": 2}') AS b FROM (SELECT map('{"a":1,"b":2}'::JSON, 7) AS m);
a | b
7 | true

SELECT map('1'::JSON, 1, '1.0'::JSON, 2);
!error 22023 A map cannot have the same key twice

SELECT map('1', 1, '1.0', 2)::MAP(JSON, INTEGER);
!error 22018 The keys of a MAP(JSON, INTEGER) must be distinct and not NULL
