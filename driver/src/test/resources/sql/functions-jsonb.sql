SELECT a::JSONB @> b::JSONB AS contains, b::JSONB <@ a::JSONB AS contained, a, b
FROM (VALUES ('{"a":{"b":[1,2]},"c":1}', '{"a":{"b":[2]}}'), ('{"a":{"b":1}}', '{"b":1}'),
             ('[1,2]', '[2,2,1.0]'), ('[1,[2]]', '[2]'), ('[1,[2]]', '[[]]'), ('["a"]', '"a"'),
             ('"a"', '["a"]'), ('{"a":[1]}', '{"a":1}'), ('[{"a":1}]', '{"a":1}'), ('[]', '{}'),
             ('100', '1e2'), ('9007199254740993', '9007199254740992'), ('[null]', 'null'),
             ('["1"]', '1'), ('{}', NULL)) t (a, b);
contains | contained | a | b
true | true | {"a":{"b":[1,2]},"c":1} | {"a":{"b":[2]}}
false | false | {"a":{"b":1}} | {"b":1}
true | true | [1,2] | [2,2,1.0]
false | false | [1,[2]] | [2]
true | true | [1,[2]] | [[]]
true | true | ["a"] | "a"
false | false | "a" | ["a"]
false | false | {"a":[1]} | {"a":1}
false | false | [{"a":1}] | {"a":1}
false | false | [] | {}
true | true | 100 | 1e2
false | false | 9007199254740993 | 9007199254740992
true | true | [null] | null
false | false | ["1"] | 1
NULL | NULL | {} | NULL

-- Arrays keep their own containment.
SELECT [1, 2] @> [2] AS a, [1, 2] @> '{2}' AS b, '{3}' <@ [1, 2] AS c, c_json @> '{"a":1}' AS d
FROM all_types ORDER BY id LIMIT 1;
a | b | c | d
true | true | false | true

SELECT d, d ? 'a' AS a, d ?? '1' AS b, d ?| ARRAY['x', 'a'] AS c, d ??& '{a,b}' AS e,
       jsonb_exists_all(d, '{NULL}') AS f, jsonb_exists_any(d, '{}') AS g
FROM (VALUES ('{"a":null,"b":1}'::JSONB), ('["a",1,["b"]]'), ('"a"'), ('{"x":{"a":1}}'), (NULL)) t (d);
d | a | b | c | e | f | g
{"a":null,"b":1} | true | false | true | true | true | false
["a",1,["b"]] | true | false | true | false | true | false
"a" | true | false | true | false | true | false
{"x":{"a":1}} | false | false | true | false | true | false
NULL | NULL | NULL | NULL | NULL | NULL | NULL

SELECT '{"a":1,"b":2}'::JSONB - 'a' AS a, '["a",1,"a"]'::JSONB - 'a' AS b, '[1,2,3]'::JSONB - -1 AS c,
       '[1]'::JSONB - 5 AS d, '{"a":1,"b":2,"c":3}'::JSONB - ARRAY['a', NULL, 'c'] AS e,
       '{"a":[1,{"b":2}]}'::JSONB #- '{a,-1,b}' AS f, '{"a":1}'::JSONB #- '{x,y}' AS g,
       '[]'::JSONB #- '{x}' AS h, '{"a":1}'::JSONB - NULL AS i;
a | b | c | d | e | f | g | h | i
{"b":2} | [1] | [1,2] | [1] | {"b":2} | {"a":[1,{}]} | {"a":1} | [] | NULL

SELECT '1'::JSONB - 'a' AS a;
!error 22023 Only a JSON object or array has parts to change, not '1'

SELECT '{}'::JSONB - 0 AS a;
!error 22023 A member of a JSON object is removed by its key, not by a number

SELECT p, jsonb_set(d, p::TEXT[], '0') AS a, jsonb_set(d, p::TEXT[], '0', false) AS b
FROM (VALUES ('{"a":[1,2],"b":1}'::JSONB)) t (d),
     (VALUES ('{b}'), ('{c}'), ('{a,-1}'), ('{a,9}'), ('{a,-9}'), ('{a,+1}'), ('{x,y}'), ('{b,y}'), ('{}')) s (p);
p | a | b
{b} | {"a":[1,2],"b":0} | {"a":[1,2],"b":0}
{c} | {"a":[1,2],"b":1,"c":0} | {"a":[1,2],"b":1}
{a,-1} | {"a":[1,0],"b":1} | {"a":[1,0],"b":1}
{a,9} | {"a":[1,2,0],"b":1} | {"a":[1,2],"b":1}
{a,-9} | {"a":[0,1,2],"b":1} | {"a":[1,2],"b":1}
{a,+1} | {"a":[1,0],"b":1} | {"a":[1,0],"b":1}
{x,y} | {"a":[1,2],"b":1} | {"a":[1,2],"b":1}
{b,y} | {"a":[1,2],"b":1} | {"a":[1,2],"b":1}
{} | {"a":[1,2],"b":1} | {"a":[1,2],"b":1}

SELECT jsonb_insert('[1,2]', '{1}', '"x"') AS a, jsonb_insert('[1,2]', '{-1}', '"x"', true) AS b,
       jsonb_insert('[]', '{5}', '1') AS c, jsonb_insert('{}', '{k}', '[]') AS d,
       jsonb_set('{}', '{k}', NULL) AS e;
a | b | c | d | e
[1,"x",2] | [1,2,"x"] | [1] | {"k":[]} | NULL

SELECT jsonb_insert('{"k":1}', '{k}', '2') AS a;
!error 22023 The JSON object already has the key 'k'; replace its value with jsonb_set

SELECT jsonb_set('[1]', '{k}', '2') AS a;
!error 22P02 The path has 'k' where an array needs an integer

SELECT jsonb_set('{}', '{NULL}', '2') AS a;
!error 22004 Step 1 of the path is NULL

SELECT jsonb_set('{}', '{k}', 'text') AS a;
!error 22032 'text' is not valid JSON; json_valid() finds such values

SELECT jsonb_strip_nulls('{"a":null,"b":[null,{"c":null}]}') AS a, json_strip_nulls('null') AS b,
       replace(jsonb_pretty('{"aa":[1,{}],"b":"x"}'), chr(10), '/') AS c;
a | b | c
{"b":[null,{}]} | null | {/    "b": "x",/    "aa": [/        1,/        {/        }/    ]/}

SELECT jsonb_object('{a,1,b,NULL}') AS a, json_object('{{a,1},{b,2}}') AS b,
       jsonb_object('{a,b}', '{1,2}') AS c, json_object(['a'], ['1']) AS d, jsonb_object('{}') AS e,
       json_object('a', '1') AS f;
a | b | c | d | e | f
{"a":"1","b":null} | {"a":"1","b":"2"} | {"a":"1","b":"2"} | {"a":"1"} | {} | {"a":"1"}

SELECT jsonb_object('{a,1,b}') AS a;
!error 2202E jsonb_object needs one value for each key

-- The forms of jsonb give the shorter keys first.
SELECT (SELECT string_agg(key, ' ') FROM json_each(d)) AS a,
       (SELECT string_agg(key, ' ') FROM jsonb_each_text(d)) AS b,
       ARRAY(SELECT jsonb_object_keys(d)) AS c
FROM (VALUES ('{"aa":1,"é":2,"c":3,"b":4}'::JSONB)) t (d);
a | b | c
aa é c b | b c aa é | [b, c, aa, é]

SELECT jsonb_agg(DISTINCT d ORDER BY d DESC) AS a, jsonb_agg(n ORDER BY n DESC) FILTER (WHERE n > 1) AS b,
       jsonb_object_agg(n % 2, d ORDER BY n) AS c, jsonb_agg(t) FILTER (WHERE n = 1) AS e,
       jsonb_agg(n) FILTER (WHERE false) AS f
FROM (VALUES (1, '1'::JSONB), (2, '[]'), (3, '1'), (4, NULL)) t (n, d);
a | b | c | e | f
[1,[],null] | [4,3,2] | {"1":1,"0":null} | [{"n":1,"d":1}] | NULL

SELECT jsonb_agg(n) OVER w AS a, jsonb_object_agg(n, n) OVER w AS b
FROM (VALUES (1), (2), (3)) t (n) WINDOW w AS (ORDER BY n ROWS 1 PRECEDING) ORDER BY n;
a | b
[1] | {"1":1}
[1,2] | {"1":1,"2":2}
[2,3] | {"2":2,"3":3}

SELECT '2.5'::JSONB::INT AS a, ('{"a":1e2}'::JSONB -> 'a')::NUMERIC(5, 1) AS b, 'true'::JSONB::BOOLEAN AS c,
       '0.5'::JSONB::FLOAT8 AS d;
a | b | c | d
3 | 100.0 | true | 0.5

-- Where PostgreSQL raises 22023 for a value of the wrong kind, or takes a scalar for an array.
SELECT jsonb_array_length('{}') AS a, (SELECT count(*) FROM jsonb_each('[1]')) AS b,
       (SELECT count(*) FROM jsonb_array_elements('1')) AS c, ARRAY(SELECT jsonb_object_keys('[]')) AS d,
       '"1"'::JSONB::INT AS e, 'null'::JSONB::INT AS f, '1'::JSONB::BOOLEAN AS g, '1'::JSONB -> 0 AS h;
a | b | c | d | e | f | g | h
NULL | 0 | 0 | [] | 1 | NULL | true | NULL

SELECT '"x"'::JSONB::INT AS a;
!error 22018 Cannot read 'x' as INTEGER

-- A string is found however it is escaped.
SELECT count(*) FILTER (WHERE d @> '{"k":["é"]}') AS a, count(*) FILTER (WHERE d @> '{"\u006b":["\""]}') AS b
FROM (VALUES ('{"k":["é"]}'::JSONB), ('{"\u006b":["\u00e9","\""]}'), ('{"k":["e"]}'), ('["k","é"]')) t (d);
a | b
2 | 1
