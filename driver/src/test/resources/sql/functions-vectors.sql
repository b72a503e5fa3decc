SELECT l2_distance(c_vector, [1, 2.5, 1]) AS a,
       l1_distance(c_vector, '[0, 0, 0]') AS b,
       inner_product(c_vector, c_vector) AS c,
       dot_distance([1, 0, 0], c_vector) AS d,
       cosine_distance(c_vector, c_vector) AS e,
       vector_dims(c_vector) AS f
FROM all_types ORDER BY id;
a | b | c | d | e | f
4.0 | 6.5 | 16.25 | 0.0 | 0.0 | 3
2.8722813232690143 | 0.0 | 0.0 | 1.0 | NaN | 3
NULL | NULL | NULL | NULL | NULL | NULL

SELECT l2_distance([0, 0], [3, 4]) AS a,
       cosine_similarity('[1, 0]', '[0, 1]') AS b,
       vector_norm([3, 4]) AS c,
       l2_distance([1, NULL], [1, 2]) AS d,
       l2_distance(NULL, [1]) AS e;
a | b | c | d | e
5.0 | 0.0 | 5.0 | NULL | NULL

-- A vector is at distance 0 from the digits that show it.
SELECT l2_distance(CAST([0.1, 0.2] AS VECTOR(2)), [0.1, 0.2]) AS a,
       l2_distance(CAST([0.1, 0.2] AS VECTOR(2)), '[0.1, 0.2]') AS b;
a | b
0.0 | 0.0

SELECT l2_distance(c_vector, [1, 2]) AS a FROM all_types ORDER BY id;
!error 22023 l2_distance needs vectors of one dimension, not of 3 and 2

SELECT l2_distance(c_varchar, c_vector) AS a FROM all_types ORDER BY id;
!error 42883 Function l2_distance does not accept (VARCHAR, VECTOR(3))

-- The values and states from here on are those of pgvector 0.8.
SELECT '[1,2]'::vector + '[3,4]' AS a, c_vector - c_vector AS b, c_vector * [2, 2, 2] AS c,
       typeof([1, 1, 1] + c_vector) AS d, c_vector + NULL AS e, c_vector + [1, NULL, 1] AS f
FROM all_types ORDER BY id LIMIT 1;
a | b | c | d | e | f
[4.0, 6.0] | [0.0, 0.0, 0.0] | [2.0, 5.0, -6.0] | VECTOR(3) | NULL | NULL

SELECT '[1,2]'::vector(2) || '[3]'::vector(1) AS a, typeof(c_vector || c_vector) AS b,
       c_vector || NULL::vector(1) AS c, '[1,2]'::vector || '[3]' AS d
FROM all_types ORDER BY id LIMIT 1;
a | b | c | d
[1.0, 2.0, 3.0] | VECTOR(6) | NULL | [1.0, 2.0, 3.0]

SELECT '[1,2]'::vector + '[1]' AS a;
!error 22000 Operator + needs vectors of one dimension, not of 2 and 1

SELECT '[3e38]'::vector + '[3e38]' AS a;
!error 22003

SELECT '[1e-37]'::vector * '[1e-37]' AS a;
!error 22003

SELECT '[65504]'::halfvec(1) + '[65504]' AS a;
!error 22003

SELECT c_vector * 2 AS a FROM all_types;
!error 42883 Operator * does not accept (VECTOR(3), INTEGER)

SELECT l2_normalize('[3,4]'::vector) AS a, l2_normalize('[0,0]'::vector(2)) AS b,
       l2_normalize('[3,4]'::halfvec(2)) AS c, CAST('[0.6]' AS halfvec) AS d, typeof('[1]'::halfvec(1)) AS e;
a | b | c | d | e
[0.6, 0.8] | [0.0, 0.0] | [0.60009766, 0.7998047] | [0.60009766] | VECTOR(1, HALF)

SELECT subvector(v, 0, 3) AS a, subvector(v, -1, 3) AS b, subvector(v, 3, 2147483647)::vector(3) AS c
FROM (SELECT '[1,2,3,4,5]'::vector(5) AS v);
a | b | c
[1.0, 2.0] | [1.0] | [3.0, 4.0, 5.0]

SELECT subvector('[1,2]'::vector, 3, 1) AS a;
!error 22000

SELECT euclidean_squared_distance([0, 0], [3, 4]) AS a, taxicab_distance([0, 0], [3, 4]) AS b,
       negative_inner_product([1, 2], [3, 4]) AS c;
a | b | c
25.0 | 7.0 | -11.0

SELECT g, avg(v) AS a, sum(v) AS s
FROM (VALUES (1, [1, 2]::vector(2)), (1, [3, 6]), (1, NULL), (2, NULL)) t(g, v) GROUP BY g ORDER BY g;
g | a | s
1 | [2.0, 4.0] | [4.0, 8.0]
2 | NULL | NULL

SELECT sum([n, 1]::vector(2)) OVER (ORDER BY n) AS s,
       avg([n, 1]::vector) OVER (ORDER BY n ROWS 1 PRECEDING) AS a
FROM generate_series(1, 3) g(n) ORDER BY n;
s | a
[1.0, 1.0] | [1.0, 1.0]
[3.0, 2.0] | [1.5, 1.0]
[6.0, 3.0] | [2.5, 1.0]

SELECT avg(v) AS a FROM (VALUES ('[3e38]'::vector), ('[3e38]'::vector)) t(v);
a
[3e+38]

SELECT sum(v) AS a FROM (VALUES ('[3e38]'::vector), ('[3e38]'::vector)) t(v);
!error 22003

SELECT avg(v) AS a FROM (VALUES ('[3]'::vector), ('[3,1]'::vector)) t(v);
!error 22000

SELECT hamming_distance(X'0F', X'01') AS a, '1100' <~> '1000' AS b, [255, 0] <~> X'0F00' AS c,
       '1100' <%> '1000' AS d, jaccard_distance('0000', '0000') AS e,
       binary_quantize('[1,0,-1]'::vector)::bit(3) <~> '101'::bit(3) AS f,
       X'FFFFFFFFFFFFFFFFFF' <%> X'0F0F0F0F0F0F0F0F0F' AS g;
a | b | c | d | e | f | g
3.0 | 1.0 | 4.0 | 0.5 | 1.0 | 1.0 | 0.5

SELECT hamming_distance('111', '00') AS a;
!error 22000

SELECT hamming_distance([256], [0]) AS a;
!error 22003

-- These distances are LanceDB's.
SELECT multivector_distance(p, q) AS a, round(multivector_distance(p, q, 'cosine'), 6) AS b,
       multivector_distance(p, q, 'dot') AS c, max_sim(p, q) AS d, multivector_distance(p, [0, 2]) AS e,
       max_sim([], q) AS f
FROM (SELECT [[1, 0], [0, 1]]::vector(2)[] AS p, [[1, 0], [0, 2], [3, 4]] AS q);
a | b | c | d | e | f
19.0 | 0.2 | -4.0 | 7.0 | 1.0 | NULL
