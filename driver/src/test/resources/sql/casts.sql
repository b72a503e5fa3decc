-- Numbers.
SELECT 2.5::INTEGER a, (-2.5)::INTEGER b, 2.5e0::INTEGER c, 3.5e0::INTEGER d, 1.005e0::DECIMAL(4, 2) e, TRUE::INTEGER f, 2::BOOLEAN g;
a | b | c | d | e | f | g
3 | -3 | 2 | 4 | 1.01 | 1 | true

SELECT ' +12 '::INTEGER a, '1_000'::INTEGER b, '0xff'::INTEGER c, '1e2'::DECIMAL(5, 1) d, '-inf'::DOUBLE e, 'Yes'::BOOLEAN f, '1e-99999999'::DECIMAL(3, 2) g;
a | b | c | d | e | f | g
12 | 1000 | 255 | 100.0 | -Infinity | true | 0.00

SELECT 2e23::VARCHAR a, 1e15::VARCHAR b, 1e-5::VARCHAR c, 0.1::REAL::VARCHAR d, 0.1::REAL::DOUBLE::VARCHAR e, 100e0::VARCHAR f;
a | b | c | d | e | f
2e+23 | 1000000000000000.0 | 1e-05 | 0.1 | 0.10000000149011612 | 100.0

SELECT CAST(128 AS TINYINT);
!error 22003 Value 128 is out of range for TINYINT

SELECT CAST(99.95 AS DECIMAL(3, 1));
!error 22003 Value 99.95 is out of range for DECIMAL(3,1)

SELECT CAST('1e99999999' AS DECIMAL(38, 0));
!error 22003 Value 1E+99999999 is out of range for DECIMAL(38,0)

SELECT CAST(1e39 AS REAL);
!error 22003 Value 1.0E39 is out of range for REAL

SELECT CAST(c_double AS BIGINT) FROM all_types;
!error 22003 Value NaN is out of range for BIGINT

SELECT CAST('1.5' AS INTEGER);
!error 22018 Cannot read '1.5' as INTEGER

SELECT CAST('1d' AS DOUBLE);
!error 22018 Cannot read '1d' as DOUBLE

SELECT CAST(c_date AS INTEGER) FROM all_types;
!error 42846 Cannot cast DATE to INTEGER

SELECT TRY_CAST(t AS TINYINT) a, TRY_CAST(t AS DATE) b FROM (VALUES ('1'), ('300'), ('2030-01-02'), ('2030-02-30'), (NULL)) v(t);
a | b
1 | NULL
NULL | NULL
NULL | 2030-01-02
NULL | NULL
NULL | NULL

-- Strings and bytes.
SELECT CAST('日本😀x' AS VARCHAR(3)) a, CAST(12345 AS VARCHAR(2)) b, 'é'::VARBINARY c, '\x00ff'::VARBINARY d;
a | b | c | d
日本😀 | 12 | \xc3a9 | \x00ff

-- Dates and times.
SELECT '2030/5/6'::DATE a, '20300506'::DATE b, 'May 6, 2030'::DATE c, '06-may-2030'::DATE d, '0044-03-15 BC'::DATE e, '2030-05-06T23:00Z'::DATE f;
a | b | c | d | e | f
2030-05-06 | 2030-05-06 | 2030-05-06 | 2030-05-06 | 0044-03-15 BC | 2030-05-06

SELECT '7:08 PM'::TIME a, '23:59:59.9'::TIME(0) b, '2030-12-31 23:59:59.9996'::TIMESTAMP(3) c, '2030-12-31 24:00'::TIMESTAMP d;
a | b | c | d
19:08:00 | 23:59:59 | 2031-01-01 00:00:00 | 2031-01-01 00:00:00

SELECT '2030-07-01 12:00+0530'::TIMESTAMPTZ a, '2030-07-01 12:00 europe/paris'::TIMESTAMPTZ b, '2030-07-01 12:00 PST'::TIMESTAMPTZ c;
a | b | c
2030-07-01 06:30:00+00 | 2030-07-01 10:00:00+00 | 2030-07-01 20:00:00+00

SELECT c_nanos::TIMESTAMP(6) a, c_nanos::DATE b, c_nanos::TIME(9) c, c_date::TIMESTAMP d FROM all_types WHERE id < 3 ORDER BY id;
a | b | c | d
2030-05-06 07:08:09.123457 | 2030-05-06 | 07:08:09.123456789 | 2030-05-06 00:00:00
1970-01-01 00:00:00 | 1969-12-31 | 23:59:59.999999999 | 0001-01-01 00:00:00

SELECT CAST(c_timestamp AS TIMESTAMP(9)) FROM all_types;
!error 22008 Value 1500-01-01T00:00 is out of range for TIMESTAMP(9)

SELECT CAST('2030-02-30' AS DATE);
!error 22008 A field of '2030-02-30' is out of range for DATE

SELECT CAST('05/06/2030' AS DATE);
!error 22007 Cannot read '05/06/2030' as DATE; write it as '2030-12-31'

SELECT CAST('2030-05-06 07:08 Mars/Olympus' AS TIMESTAMPTZ);
!error 22007 Cannot read '2030-05-06 07:08 Mars/Olympus' as TIMESTAMPTZ; write it as '2030-12-31 23:59:59.5+02:00'

SELECT '90 minutes'::INTERVAL a, '1.5 days ago'::INTERVAL b, 'P1DT2H0.5S'::INTERVAL c, '2 03:04:05'::INTERVAL d;
a | b | c | d
01:30:00 | -1 day -12:00:00 | 1 day 02:00:00.5 | 2 days 03:04:05

-- Nested values.
SELECT '{1,NULL, 3}'::INTEGER[] a, '["a,b", ''null'', it''s, null]'::VARCHAR[] b, '[[1], []]'::INTEGER[][] c, [1.5, 2.5]::INTEGER[] d;
a | b | c | d
[1, NULL, 3] | ['a,b', 'null', 'it\'s', NULL] | [[1], []] | [2, 3]

SELECT [1, 2]::VECTOR(2) a, '[0.1, 2049, 1e-8]'::VECTOR(3, HALF) b, c_vector::DOUBLE[] c FROM all_types WHERE id = 1;
a | b | c
[1.0, 2.0] | [0.099975586, 2048.0, 0.0] | [1.0, 2.5, -3.0]

SELECT CAST([1, 2] AS VECTOR(3));
!error 22000 A VECTOR(3) has 3 elements, but the value has 2

SELECT CAST([65520] AS VECTOR(1, HALF));
!error 22003 Value 65520.0 is out of range for HALF

SELECT CAST('[1, [2]' AS INTEGER[]);
!error 22018 Cannot read '[1, [2]' as INTEGER[]

SELECT c_struct::STRUCT(label VARCHAR, x DOUBLE) a, '(1, b)'::STRUCT(x INTEGER, y VARCHAR) b, '{"1": 2}'::MAP(INTEGER, DOUBLE) c FROM all_types WHERE id = 1;
a | b | c
{'label': a, 'x': 1.0} | {'x': 1, 'y': b} | {1=2.0}

SELECT CAST('{a=1, a=2}' AS MAP(VARCHAR, INTEGER));
!error 22018 The keys of a MAP(VARCHAR, INTEGER) must be distinct and not NULL

-- JSON.
SELECT c_structs::JSON a, c_map::JSON b, c_date::JSON c, c_wide::JSON d FROM all_types WHERE id = 1;
a | b | c | d
[{"x":1,"label":"a"},{"x":2,"label":"b"}] | {"a":1,"b":null} | "2030-05-06" | 1.0000000001

SELECT '{"x": 1.6, "y": ["a\"", null, {"k": 1}], "z": 0}'::JSON::STRUCT(x INTEGER, y VARCHAR[], w DATE) a, 'null'::JSON::INTEGER b;
a | b
{'x': 2, 'y': ['a"', NULL, '{"k": 1}'], 'w': NULL} | NULL

SELECT CAST('{"a": 1} x' AS JSON);
!error 22032 '{"a": 1} x' is not valid JSON

SELECT CAST('2031-12-31 24:00:00' AS DATE) AS midnight, '2016-12-31 23:59:60'::DATE AS leap, TRY_CAST('2031-12-31 25:00' AS DATE) AS bad, '2031-12-31 24:00:00'::TIMESTAMP AS next;
midnight | leap | bad | next
2031-12-31 | 2016-12-31 | NULL | 2032-01-01 00:00:00

SELECT X'010203'::BINARY(2) AS cut, 'abc'::VARBINARY(1) AS text, [X'0102']::BINARY(1)[] AS nested, typeof(X'01'::BINARY(2)) AS type;
cut | text | nested | type
\x0102 | \x61 | ['\\x01'] | VARBINARY(2)
