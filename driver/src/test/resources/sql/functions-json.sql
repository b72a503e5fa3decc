SELECT c_json -> 'a' AS a,
       c_json ->> 'a' AS b,
       c_json -> 0 AS c,
       json_typeof(c_json) AS d,
       json_array_length(c_json) AS e,
       json_keys(c_json) AS f
FROM all_types ORDER BY id;
a | b | c | d | e | f
1 | 1 | NULL | object | NULL | [a]
NULL | NULL | NULL | array | 0 | NULL
NULL | NULL | NULL | NULL | NULL | NULL

SELECT '{"a": {"b": [1, "x", null]}}' -> 'a' -> 'b' ->> 1 AS a,
       '[1, 2]' -> -1 AS b,
       '{"a": null}' -> 'a' AS c,
       '{"a": null}' ->> 'a' AS d,
       '{"a": [5]}' ->> '$.a[0]' AS e,
       '{"$ref": 1}' ->> '$ref' AS f;
a | b | c | d | e | f
x | 2 | null | NULL | 5 | 1

-- Numbers keep their digits.
SELECT json_extract('{"n": 123456789012345678901234567890.10}', '$.n') AS a, json('[1e400, -0.0, 0.0000001]') AS b;
a | b
123456789012345678901234567890.10 | [1e400,-0.0,0.0000001]

SELECT json_extract('{"a b": {"c": 1}}', '$."a b".c') AS a,
       json_extract('{"a": [1, 2, 3]}', '$.a[last - 1]') AS b,
       json_extract('[1, 2, 3]', '$[1 to last]') AS c,
       json_extract('[{"a": 1}, {"b": {"a": 2}}]', '$..a') AS d,
       json_extract('{"a": [7]}', '/a/0') AS e,
       json_extract('{}', '$.*') AS f;
a | b | c | d | e | f
1 | 2 | [2,3] | [1,2] | 7 | []

SELECT json_extract_string('{"a": "x\u00e9\"y"}', '$.a') AS a,
       json_extract_path_text('{"a": [{"b": 2}]}', 'a', '0', 'b') AS b,
       json_extract_path('{"a": "s"}', 'a') AS c,
       json_unquote('"s"') AS d;
a | b | c | d
xé"y | 2 | "s" | s

SELECT json_value('{"a": 1}', '$.a') AS a,
       json_value('{"a": [1]}', '$.a') AS b,
       json_value('[{"a": 1}]', 'lax $.a') AS c,
       json_value('[{"a": 1}]', 'strict $.a') AS d,
       json_value('nonsense', '$') AS e,
       json_exists('{"a": null}', '$.a') AS f,
       json_exists('[{"a": 1}, {}]', 'strict $[*].a') AS g;
a | b | c | d | e | f | g
1 | NULL | 1 | NULL | NULL | true | false

SELECT json_query('{"a": [1, 2]}', '$.a') AS a,
       json_query('[1, 2]', '$[*]') AS b,
       json_query('[1, 2]', '$[*]' WITH CONDITIONAL WRAPPER) AS c,
       json_query('[1]', '$' WITH UNCONDITIONAL WRAPPER) AS d;
a | b | c | d
[1,2] | NULL | [1,2] | [[1]]

SELECT json_valid('{"a": 1}') AS a,
       json_valid('{"a": 1} x') AS b,
       json_valid('') AS c,
       '[1]' IS JSON ARRAY AS d,
       '1' IS JSON OBJECT AS e,
       json_valid(repeat('[', 100000)) AS f;
a | b | c | d | e | f
true | false | false | true | false | false

SELECT json_extract('{', '$.a') AS a;
!error 22032 '{' is not valid JSON; json_valid() finds such values

SELECT json_extract('{}', '$.a ? (@ > 1)') AS a;
!error 22023 Cannot read the JSON path '$.a ? (@ > 1)' at character 5; its steps are .key, ."key", .*, ..key, [0], [last], [1 to 3] and [*]

SELECT to_json(c_structs) AS a,
       to_json(c_map) AS b,
       to_json(c_double) AS c,
       to_json(c_vector) AS d,
       to_json(c_nanos) AS e,
       to_json(c_wide) AS f,
       to_json(c_varchar) AS g
FROM all_types ORDER BY id;
a | b | c | d | e | f | g
[{"x":1,"label":"a"},{"x":2,"label":"b"}] | {"a":1,"b":null} | 2.75 | [1.0,2.5,-3.0] | "2030-05-06T07:08:09.123456789" | 1.0000000001 | "hello"
[] | {} | "NaN" | [0.0,0.0,0.0] | "1969-12-31T23:59:59.999999999" | 9999999999999999999999999999.9999999999 | "日本😀"
NULL | NULL | NULL | NULL | NULL | NULL | NULL

SELECT json_build_object('id', id, 'doc', c_json, 1, c_date) AS a,
       json_build_array(c_boolean, c_timestamptz) AS b
FROM all_types ORDER BY id;
a | b
{"id":1,"doc":{"a":1},"1":"2030-05-06"} | [true,"2030-05-06T22:08:09.000001Z"]
{"id":2,"doc":[],"1":"0001-01-01"} | [false,"1969-12-31T23:59:59.5Z"]
{"id":3,"doc":null,"1":null} | [null,null]

SELECT json_object('a': 1, 'b': NULL) AS a,
       json_object(KEY 'a' VALUE NULL ABSENT ON NULL) AS b,
       json_array(1, NULL NULL ON NULL) AS c,
       json_build_array() AS d;
a | b | c | d
{"a":1,"b":null} | {} | [1,null] | []

SELECT json_build_object(NULL, 1) AS a;
!error 22004 The key of a JSON object must not be NULL

-- An arrow takes a pointer or any path, unless the object has that very key.
SELECT '{"pets": ["cat"]}'::JSON ->> '/pets/0' AS a,
       '"tea"'::JSON ->> '$' AS b,
       '{"/users": 1, "users": 2}' -> '/users' AS c,
       '{"$": 1}' -> '$' AS d,
       '[{"a": 1}]' -> 'lax $.a' AS e,
       '{}' -> '$ 5' AS f;
a | b | c | d | e | f
cat | tea | 1 | 1 | 1 | NULL

SELECT json_extract('{"$ref": 1}', '$ref') AS a,
       json_value('[{"a": 1}]', 'a') AS b,
       json_extract('[1, 2]', '$[1 to 1]') AS c,
       json_exists('[1, 2]', 'strict $[1 to 5]') AS d,
       json_exists('[{"a": 1}, 2]', 'strict $[*].*') AS e,
       json_exists('[[1], []]', 'strict $[*][*]') AS f,
       is_json('[1]') AS g;
a | b | c | d | e | f | g
1 | 1 | [2] | false | false | true | true

SELECT jsonb_object_agg(k, v ORDER BY v) AS a, jsonb_agg(v ORDER BY v) AS b FROM (VALUES ('a', 1), ('b', 2), ('a', 3)) AS t(k, v);
a | b
{"a":3,"b":2} | [1,2,3]

-- Two bars merge JSON.
SELECT '{"a": 1, "b": {"x": 1}}'::JSON || '{"b": {"y": 2}}' AS a,
       '[1]'::JSON || '[2, [3]]'::JSON AS b,
       '[1]' || '{"a": 1}'::JSON AS c,
       '{}'::JSON || '[]' AS d,
       '1'::JSON || 'null' AS e,
       '[1]'::JSON || NULL AS f;
a | b | c | d | e | f
{"a":1,"b":{"y":2}} | [1,2,[3]] | [1,{"a":1}] | [{}] | [1,null] | NULL

-- Beside text they join text.
SELECT 'doc: ' || c_json AS a, '[1]'::TEXT || c_json AS b, c_json || c_varchar AS c FROM all_types WHERE id = 1;
a | b | c
doc: {"a":1} | [1]{"a":1} | {"a":1}hello

-- Text that is compared with JSON is read as JSON.
SELECT c_json = '{ "a": 1.0 }' AS a, c_json = c_varchar AS b, c_json <> c_varchar AS c, [c_json] = ['{"a": 1e0}'] AS d
FROM all_types WHERE id = 1;
a | b | c | d
true | false | true | true

SELECT id FROM all_types WHERE c_json -> 'a' = 'Ann';
!error 22032 'Ann' is not valid JSON

SELECT '1e9999999999'::JSON > '1';
!error 22003 The exponent of a JSON number is too large to compare; write the number as a string

-- A filter on the spelling does not take rows from a group of equal documents.
WITH t AS (SELECT s::JSON AS j FROM (VALUES ('1'), ('1.0')) AS v(s))
SELECT n FROM (SELECT j, count(*) OVER (PARTITION BY j) AS n FROM t) WHERE j::VARCHAR = '1';
n
2

SELECT j FROM (SELECT '1.0'::JSON AS j EXCEPT SELECT '1'::JSON) WHERE j::VARCHAR = '1.0';
j

SELECT json_array(4, NULL, 6) AS a, json_array(4, NULL, 6 ABSENT ON NULL) AS b;
a | b
[4,null,6] | [4,6]
