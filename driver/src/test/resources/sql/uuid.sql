-- PostgreSQL's spellings.
SELECT DISTINCT s::UUID AS u
FROM (VALUES ('A0EEBC99-9C0B-4EF8-BB6D-6BB9BD380A11'), ('{a0eebc99-9c0b-4ef8-bb6d-6bb9bd380a11}'),
             ('a0eebc999c0b4ef8bb6d6bb9bd380a11'), ('a0ee-bc99-9c0b-4ef8-bb6d-6bb9-bd38-0a11'),
             ('{a0eebc99-9c0b4ef8-bb6d6bb9-bd380a11}')) t (s);
u
a0eebc99-9c0b-4ef8-bb6d-6bb9bd380a11

SELECT count(try_cast(s AS UUID)) AS valid
FROM (VALUES (''), ('{}'), ('1-2-3-4-5'), (' a0eebc999c0b4ef8bb6d6bb9bd380a11'),
             ('a0eebc999c0b4ef8bb6d6bb9bd380a11-'), ('-a0eebc999c0b4ef8bb6d6bb9bd380a11'),
             ('a0-eebc999c0b4ef8bb6d6bb9bd380a11'), ('a0ee--bc999c0b4ef8bb6d6bb9bd380a11'),
             ('{a0eebc999c0b4ef8bb6d6bb9bd380a11'), ('a0eebc999c0b4ef8bb6d6bb9bd380a1'),
             ('g0eebc999c0b4ef8bb6d6bb9bd380a11'), ('a0eebc999c0b4ef8bb6d6bb9bd380a1100')) t (s);
valid
0

SELECT UUID 'none' AS u;
!error 22P02 Cannot read 'none' as UUID, which has 32 hexadecimal digits

SELECT X'00'::UUID AS u;
!error 22P02 A UUID has 16 bytes, not 1

SELECT 1::UUID AS u;
!error 42846 Cannot cast INTEGER to UUID (line 1, column 8)

SELECT u::BYTEA AS a, u::BYTEA::UUID = u AS b, u::VARCHAR(8) AS c, to_jsonb(u)::UUID = u AS d,
       jsonb_build_object(u, [u]) AS e, u = X'a0eebc999c0b4ef8bb6d6bb9bd380a11' AS f
FROM (VALUES (UUID 'a0eebc999c0b4ef8bb6d6bb9bd380a11')) t (u);
a | b | c | d | e | f
\xa0eebc999c0b4ef8bb6d6bb9bd380a11 | true | a0eebc99 | true | {"a0eebc99-9c0b-4ef8-bb6d-6bb9bd380a11":["a0eebc99-9c0b-4ef8-bb6d-6bb9bd380a11"]} | true

-- The order is that of unsigned bytes.
WITH t (u) AS (SELECT repeat(d, 32)::UUID FROM unnest(['f', '7', '8', '0', '7', NULL]) d (d))
SELECT left(min(u), 1) AS a, left(max(u), 1) AS b, count(DISTINCT u) AS c,
       string_agg(u, '+' ORDER BY u DESC) FILTER (WHERE u >= repeat('8', 32)) AS d,
       array_agg(DISTINCT u ORDER BY u)[2] AS e, mode(u) AS f
FROM t;
a | b | c | d | e | f
0 | f | 4 | ffffffff-ffff-ffff-ffff-ffffffffffff+88888888-8888-8888-8888-888888888888 | 77777777-7777-7777-7777-777777777777 | 77777777-7777-7777-7777-777777777777

-- Text beside a UUID is read as one. In a column, other text equals none.
WITH texts (s) AS (VALUES ('AAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAA'), ('none'), (NULL)),
     ids (u) AS (SELECT repeat('a', 32)::UUID)
SELECT s, s = u AS a, s IN (SELECT u FROM ids) AS b, u IN (SELECT t.s FROM texts t WHERE t.s = texts.s) AS c,
       (SELECT count(*) FROM ids JOIN texts t ON u = t.s) AS d, typeof(coalesce(s, u)) AS e
FROM texts, ids ORDER BY s;
s | a | b | c | d | e
AAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAA | true | true | true | 1 | VARCHAR
none | false | false | false | 1 | VARCHAR
NULL | NULL | NULL | false | 1 | VARCHAR

SELECT repeat('a', 32)::UUID = 'none' AS a;
!error 22P02 Cannot read 'none' as UUID, which has 32 hexadecimal digits

-- A UUID passes for text.
SELECT typeof(uuid_generate_v4()) AS a, length('x' || uuidv4()) AS b, length(replace(uuid(), '-', '')) AS c,
       substr(gen_random_uuid(), 15, 1) AS d, CASE WHEN false THEN uuid() ELSE 'none' END AS e,
       length(format('%s', uuid())) AS f, length(concat_ws('/', uuid(), uuid())) AS g,
       typeof(CASE WHEN true THEN uuid() END) AS h, upper(uuid()) ~ '^[-0-9A-F]{36}$' AS i;
a | b | c | d | e | f | g | h | i
UUID | 37 | 32 | 4 | none | 36 | 73 | UUID | true

SELECT count(*) AS n FROM (SELECT uuid() UNION SELECT 'none');
n
2
