SELECT [1, 2.5, NULL] AS a, ARRAY['a', 'b'][2] AS b, [[1], [], NULL] AS c, cardinality([]) AS d;
a | b | c | d
[1.0, 2.5, NULL] | b | [[1], [], NULL] | 0

SELECT c_array[1] AS a,
       c_array[0] AS b,
       c_array[-1] AS c,
       element_at(c_array, -1) AS d,
       c_vector[2] AS e,
       c_structs[2].label AS f,
       c_struct.X AS g,
       c_struct['label'] AS h,
       c_map['a'] AS i
FROM all_types ORDER BY id;
a | b | c | d | e | f | g | h | i
1 | NULL | NULL | 3 | 2.5 | b | 1 | a | 1
NULL | NULL | NULL | NULL | 0.0 | NULL | NULL | NULL | NULL
NULL | NULL | NULL | NULL | NULL | NULL | NULL | NULL | NULL

SELECT c_struct.nope AS a FROM all_types ORDER BY id;
!error 42703 Field nope does not exist in STRUCT(x INTEGER, label VARCHAR)

SELECT array_slice(c_array, 2, 9) AS a,
       array_slice(c_vector, -2, -1) AS b,
       cardinality(c_map) AS c,
       array_length(c_array) AS d,
       array_length(c_array, 1) AS e
FROM all_types ORDER BY id;
a | b | c | d | e
[NULL, 3] | [2.5, -3.0] | 2 | 3 | 3
[] | [0.0, 0.0] | 0 | 0 | NULL
NULL | NULL | NULL | NULL | NULL

SELECT array_length([[1, 2, 3], [4, 5, 6]], 2) AS a, array_length([1], 2) AS b, [1, 2, 3][2:3] AS c;
a | b | c
3 | NULL | [2, 3]

-- array_contains has the three truth values of = ANY.
SELECT array_contains(c_array, 3) AS a,
       array_contains(c_array, 2) AS b,
       list_contains(c_array, 2) AS c,
       2 = ANY (c_array) AS d,
       contains(c_array, 1.0) AS e,
       array_contains(c_vector, 2.5) AS f,
       array_position(c_array, NULL) AS g
FROM all_types ORDER BY id;
a | b | c | d | e | f | g
true | NULL | false | NULL | true | true | 2
false | false | false | false | false | false | NULL
NULL | NULL | NULL | NULL | NULL | NULL | NULL

SELECT id FROM emp WHERE array_contains([2, 4, 99], id) AND array_has_any(skills, ['sql', 'go']) ORDER BY id;
id
4

SELECT array_contains([1, 2], 1.5) AS a,
       array_contains([DATE '2030-01-01'], '2030-01-01') AS b,
       array_has_all([1, 2], [2, NULL]) AS c,
       array_position([1, 2, 1], 1, 2) AS d,
       array_positions([1, 2, 1], 1) AS e;
a | b | c | d | e
false | true | true | 3 | [1, 3]

SELECT array_contains(skills, 1) AS a FROM emp ORDER BY id;
!error 42804 array_contains cannot mix VARCHAR and INTEGER; add a CAST

SELECT skills || 'go' AS a,
       'go' || skills AS b,
       skills || ['x'] AS c,
       array_remove(skills, 'java') AS d,
       array_to_string(skills, '+') AS e
FROM emp WHERE id IN (1, 3, 5) ORDER BY id;
a | b | c | d | e
[math, java, go] | [go, math, java] | [math, java, x] | [math] | math+java
[go] | [go] | [x] | [] | ''
[go] | [go] | [x] | NULL | NULL

SELECT [1] || 2.5 AS a,
       [[1]] || [2] AS b,
       [1] || '{2,3}' AS c,
       array_concat([1], NULL, [2]) AS d,
       array_replace([1, NULL], NULL, 0) AS e,
       flatten([[1], NULL, [2, 3]]) AS f;
a | b | c | d | e | f
[1.0, 2.5] | [[1], [2]] | [1, 2, 3] | [1, 2] | [1, 0] | [1, 2, 3]

SELECT array_sort([2, NULL, 1]) AS a,
       array_sort([2, NULL, 1], 'DESC', 'NULLS FIRST') AS b,
       array_distinct([2, NULL, 1, 2]) AS c,
       array_union([1, 2], [2, 3]) AS d,
       array_intersect([1, 2, 2], [2]) AS e,
       array_except([1, 2], [2]) AS f,
       reverse([1, NULL]) AS g;
a | b | c | d | e | f | g
[1, 2, NULL] | [NULL, 2, 1] | [2, 1] | [1, 2, 3] | [2] | [1] | [NULL, 1]

SELECT array_min(c_array) AS a,
       array_max(c_vector) AS b,
       array_sum(c_array) AS c,
       array_sum(c_vector) AS d,
       array_avg(c_array) AS e,
       array_to_string(c_array, ',', '?') AS f
FROM all_types ORDER BY id;
a | b | c | d | e | f
1 | 2.5 | 4 | 0.5 | 2.0 | 1,?,3
NULL | 0.0 | NULL | 0.0 | NULL | ''
NULL | NULL | NULL | NULL | NULL | NULL

SELECT array_sum([9223372036854775807, 1]) AS a;
!error 22003 The sum of an array is out of range for BIGINT

SELECT row(1, 'a') AS a,
       named_struct('x', 1, 'y', [2]) AS b,
       struct_extract(named_struct('x', 1), 'X') AS c,
       map('a', 1, 'b', 2.5) AS d,
       map([1, 2], ['x', 'y'])[2] AS e;
a | b | c | d | e
{'f1': 1, 'f2': a} | {'x': 1, 'y': [2]} | 1 | {a=1.0, b=2.5} | y

SELECT map_keys(c_map) AS a,
       map_values(c_map) AS b,
       map_entries(c_map) AS c,
       map_contains(c_map, 'b') AS d,
       map_from_entries(c_structs) AS e
FROM all_types ORDER BY id;
a | b | c | d | e
[a, b] | [1, NULL] | [{'key': a, 'value': 1}, {'key': b, 'value': NULL}] | true | {1=a, 2=b}
[] | [] | [] | false | {}
NULL | NULL | NULL | NULL | NULL

SELECT map('a', 1, 'a', 2) AS a;
!error 22023 A map cannot have the same key twice

SELECT map(NULL, 1) AS a;
!error 22004 The key of a map must not be NULL

SELECT named_struct('x', 1, 'x', 2) AS a;
!error 42701 A struct cannot have two fields named x

SELECT MAP {[7, 8]: [1, 2]} AS braced, MAP[[7, 8], [1, 2]] AS bracketed, map([7, 8], [1, 2]) AS zipped;
braced | bracketed | zipped
{[7, 8]=[1, 2]} | {[7, 8]=[1, 2]} | {7=1, 8=2}
