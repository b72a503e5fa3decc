-- What catalog.zip holds. First the schemas, their properties and their tables.
SHOW SCHEMAS;
schema_name
"main"
"one.level"
main
sales
sales.eu
sales.eu.north
vacant

SELECT object_id, metadata FROM '${catalog}/__manifest' WHERE metadata IS NOT NULL;
object_id | metadata
sales | {"owner":"Zoë","purpose":"a \"quoted\" value"}

SELECT table_schema, table_name, table_comment FROM information_schema.tables ORDER BY ALL;
table_schema | table_name | table_comment
"main" | t | NULL
"one.level" | t | NULL
main | Odd name-1.0 (a+b)!&,:;=@ | NULL
main | altered | commented later
main | blobs_2_1 | NULL
main | blobs_2_2 | NULL
main | declared | every declaration
main | history | NULL
main | indexed | NULL
main | nested | NULL
main | replaced | NULL
main | scalars | NULL
main | times | NULL
sales | Odd name-1.0 (a+b)!&,:;=@ | NULL
sales | outside | NULL
sales.eu | moved | NULL
sales.eu.north | orders | NULL

SELECT * FROM sales.eu.north.orders UNION ALL SELECT * FROM "sales.eu".moved UNION ALL SELECT * FROM main."one.level".t UNION ALL SELECT * FROM main.main.t;
place
three levels down
moved between schemas
under a dotted level
under a second main

SHOW CREATE TABLE main."Odd name-1.0 (a+b)!&,:;=@";
create_table
CREATE TABLE main."Odd name-1.0 (a+b)!&,:;=@" (\n  "select" INTEGER,\n  "Two words" INTEGER,\n  "größe" INTEGER,\n  "say ""hi""" INTEGER,\n  A INTEGER,\n  a INTEGER\n)

SELECT * FROM main."Odd name-1.0 (a+b)!&,:;=@";
select | Two words | größe | say "hi" | A | a
1 | 2 | 3 | 4 | 5 | 6

SHOW CREATE TABLE sales."Odd name-1.0 (a+b)!&,:;=@";
create_table
CREATE TABLE sales."Odd name-1.0 (a+b)!&,:;=@" (\n  never_filled INTEGER\n)

SELECT * FROM sales."Odd name-1.0 (a+b)!&,:;=@";
never_filled

SELECT * FROM sales.outside;
id
1

-- Types.
SHOW CREATE TABLE scalars;
create_table
CREATE TABLE main.scalars (\n  id INTEGER NOT NULL,\n  c_boolean BOOLEAN,\n  c_tinyint TINYINT,\n  c_smallint SMALLINT,\n  c_bigint BIGINT,\n  c_real REAL,\n  c_double DOUBLE,\n  c_decimal DECIMAL(9,2),\n  c_wide DECIMAL(38,10),\n  c_varchar VARCHAR,\n  c_bounded VARCHAR(5),\n  c_char VARCHAR(3),\n  c_varbinary VARBINARY,\n  c_json JSON\n)

SELECT * FROM scalars;
id | c_boolean | c_tinyint | c_smallint | c_bigint | c_real | c_double | c_decimal | c_wide | c_varchar | c_bounded | c_char | c_varbinary | c_json
1 | true | 1 | 300 | 5000000000 | 0.1 | 2.75 | 12.50 | 1.0000000001 | hello | abc | xyz | \x0102ff | {"a":[1,2.5,null]}
2 | false | -128 | -32768 | -9223372036854775808 | -Infinity | NaN | -9999999.99 | 9999999999999999999999999999.9999999999 | '' | 日本語😀é | x | \x | "text"
3 | NULL | NULL | NULL | NULL | NULL | NULL | NULL | NULL | NULL | NULL | NULL | NULL | NULL

SHOW CREATE TABLE times;
create_table
CREATE TABLE main.times (\n  id INTEGER NOT NULL,\n  c_date DATE,\n  time0 TIME(0),\n  time2 TIME(2),\n  time3 TIME(3),\n  time6 TIME(6),\n  time9 TIME(9),\n  stamp0 TIMESTAMP(0),\n  stamp3 TIMESTAMP(3),\n  stamp4 TIMESTAMP(4),\n  stamp6 TIMESTAMP(6),\n  stamp9 TIMESTAMP(9),\n  zoned0 TIMESTAMPTZ(0),\n  zoned6 TIMESTAMPTZ(6),\n  zoned8 TIMESTAMPTZ(8),\n  c_interval INTERVAL\n)

SELECT * FROM times;
id | c_date | time0 | time2 | time3 | time6 | time9 | stamp0 | stamp3 | stamp4 | stamp6 | stamp9 | zoned0 | zoned6 | zoned8 | c_interval
1 | 2030-05-06 | 07:08:09 | 07:08:09.12 | 07:08:09.123 | 07:08:09.123456 | 07:08:09.123456789 | 2030-05-06 07:08:09 | 2030-05-06 07:08:09.123 | 2030-05-06 07:08:09.1234 | 2030-05-06 07:08:09.123456 | 2030-05-06 07:08:09.123456789 | 2030-05-06 01:23:09+00 | 2030-05-06 15:08:09.000001+00 | 2030-05-06 07:08:09.12345678+00 | 1 day 02:00:03.000004
2 | 0001-01-01 | 00:00:00 | 23:59:59.99 | 23:59:59.999 | 23:59:59.999999 | 23:59:59.999999999 | 9999-12-31 23:59:59 | 1500-01-01 00:00:00 | 1969-12-31 23:59:59.9999 | 0001-01-01 00:00:00 | 1969-12-31 23:59:59.999999999 | 1969-12-31 23:59:59+00 | 1582-10-10 00:00:00+00 | 1969-12-31 23:59:59.99999999+00 | -00:00:00.000001
3 | NULL | NULL | NULL | NULL | NULL | NULL | NULL | NULL | NULL | NULL | NULL | NULL | NULL | NULL | NULL

SHOW CREATE TABLE nested;
create_table
CREATE TABLE main.nested (\n  id INTEGER NOT NULL,\n  c_half VECTOR(2, HALF),\n  c_vector VECTOR(3),\n  c_doubles VECTOR(2, DOUBLE),\n  c_array INTEGER[],\n  c_arrays VARCHAR(4)[][],\n  c_struct STRUCT(x INTEGER, label VARCHAR(8), seen TIMESTAMP(4)),\n  c_structs STRUCT(x INTEGER, tags VARCHAR[])[],\n  c_map MAP(VARCHAR, DECIMAL(5,2))\n)

SELECT * FROM nested;
id | c_half | c_vector | c_doubles | c_array | c_arrays | c_struct | c_structs | c_map
1 | [0.5, -2.0] | [1.0, 2.5, -3.0] | [0.1, 1e+300] | [1, NULL, 3] | [[a, bcde], [f]] | {'x': 1, 'label': one, 'seen': '2030-05-06 07:08:09.1234'} | [{'x': 1, 'tags': [a]}, {'x': 2, 'tags': [b, c]}] | {a=1.25, b=NULL}
2 | [0.0, 0.0] | [0.0, 0.0, 0.0] | [0.0, 0.0] | [] | [] | {'x': NULL, 'label': NULL, 'seen': NULL} | [] | {''=0.00}
3 | NULL | NULL | NULL | NULL | NULL | NULL | NULL | NULL

SHOW CREATE TABLE blobs_2_1;
create_table
CREATE TABLE main.blobs_2_1 (\n  id INTEGER,\n  content BLOB\n)

SELECT id, octet_length(content) AS bytes, substring(content FROM 1 FOR 3) AS head, md5(content) AS digest FROM blobs_2_1;
id | bytes | head | digest
1 | 3 | \x00ff10 | 481e4551ec039aada760901cf52b1917
2 | NULL | NULL | NULL
3 | 80000 | \x616261 | de6a0cb0233582649379c914cd903b11

SHOW CREATE TABLE blobs_2_2;
create_table
CREATE TABLE main.blobs_2_2 (\n  id INTEGER,\n  content BLOB\n) WITH (file_version = '2.2')

SELECT id, octet_length(content) AS bytes, substring(content FROM 1 FOR 3) AS head, md5(content) AS digest FROM blobs_2_2;
id | bytes | head | digest
1 | 3 | \x00ff10 | 481e4551ec039aada760901cf52b1917
2 | NULL | NULL | NULL
3 | 80000 | \x616261 | de6a0cb0233582649379c914cd903b11

-- Declarations. Row ids that are not addresses show that they are stable.
SHOW CREATE TABLE declared;
create_table
CREATE TABLE main.declared (\n  part VARCHAR(8) NOT NULL COMMENT 'second in the key',\n  site INTEGER NOT NULL,\n  name VARCHAR(6) NOT NULL DEFAULT 'it''s' COMMENT 'naïve, "quoted" 日本',\n  price DECIMAL(7,2) DEFAULT 1.5 * 2,\n  since DATE DEFAULT DATE '2030-01-31',\n  tags VARCHAR[] DEFAULT ['new'],\n  seen TIMESTAMPTZ(6) DEFAULT current_timestamp,\n  PRIMARY KEY (site, part)\n) COMMENT 'every declaration' WITH (file_version = '2.0', max_rows_per_file = 2, stable_row_ids = true)

SELECT *, _rowid, _fragid FROM declared;
part | site | name | price | since | tags | seen | _rowid | _fragid
b | 1 | it's | 3.00 | 2030-01-31 | [new] | NULL | 1 | 0
a | 2 | it's | 3.00 | 2030-01-31 | [new] | NULL | 2 | 1
a | 1 | moved | 3.00 | 2030-01-31 | [new] | NULL | 3 | 2

SHOW CREATE TABLE altered;
create_table
CREATE TABLE main.altered (\n  id BIGINT NOT NULL,\n  new_name VARCHAR COMMENT 'renamed',\n  unfilled DOUBLE DEFAULT -1,\n  filled VARCHAR(9) NOT NULL DEFAULT 'yes'\n) COMMENT 'commented later'

SELECT * FROM altered;
id | new_name | unfilled | filled
1 | row 1 | NULL | yes
2 | row 2 | NULL | yes
3 | row 3 | NULL | yes

-- History.
SELECT * FROM history;
id | state
1 | new
3 | updated
4 | merged
5 | merged

SHOW VERSIONS FROM history;
version | committed_at | row_count | fragments | data_bytes | tags
1 | 2026-12-25 19:45:12.822009+00 | 0 | 0 | 0 | []
2 | 2026-12-25 19:45:12.930723+00 | 4 | 1 | 733 | [loaded]
3 | 2026-12-25 19:45:13.08152+00 | 3 | 1 | 733 | []
4 | 2026-12-25 19:45:13.242929+00 | 3 | 2 | 1466 | []
5 | 2026-12-25 19:45:13.734353+00 | 4 | 3 | 2199 | []
6 | 2026-12-25 19:45:13.824882+00 | 4 | 3 | 2199 | []
7 | 2026-12-25 19:45:13.827565+00 | 4 | 1 | 733 | []
8 | 2026-12-25 19:45:13.898242+00 | 0 | 0 | 0 | []
9 | 2026-12-25 19:45:13.974988+00 | 4 | 3 | 2199 | []

SHOW TAGS FROM history;
name | version | branch | created_at
loaded | 2 | main | 2026-12-25 19:45:13.002841+00
v1.0-trial | 4 | team/trial | 2026-12-25 19:45:13.419051+00

SHOW BRANCHES FROM history;
name | version | parent_branch | parent_version | created_at
team/trial | 4 | main | 4 | 2026-12-25 19:45:13+00

SELECT * FROM history VERSION AS OF 'loaded';
id | state
1 | new
2 | new
3 | new
4 | new

SELECT * FROM history VERSION AS OF 3;
id | state
1 | new
3 | new
4 | new

SELECT * FROM history VERSION AS OF 7;
id | state
1 | new
3 | updated
4 | merged
5 | merged

SELECT * FROM history VERSION AS OF 8;
id | state

SELECT * FROM history VERSION AS OF 'team/trial';
id | state
1 | new
4 | new
3 | updated

SELECT * FROM history VERSION AS OF 'v1.0-trial';
id | state
1 | new
4 | new
3 | updated

SELECT count(*) AS n FROM history TIMESTAMP AS OF TIMESTAMP '2200-01-01 00:00:00';
n
4

SELECT * FROM replaced;
latest
true

SELECT * FROM replaced VERSION AS OF 2;
earlier
kept

SELECT * FROM replaced VERSION AS OF 1;
!error 42704 Version 1 of table main.replaced was removed; SHOW VERSIONS lists the rest (line 1, column 15)

-- Indexes. None covers row 41, and row 11 is deleted.
SHOW INDEXES FROM indexed;
index_name | method | column_name | metric | indexed_rows | unindexed_rows
by_code | NGRAM | code | NULL | 39 | 1
by_day | ZONEMAP | day | NULL | 39 | 1
by_flat | IVF_FLAT | plain | l2 | 39 | 1
by_hnsw | IVF_HNSW_SQ | hnsw | dot | 39 | 1
by_kind | BITMAP | kind | NULL | 39 | 1
by_label | LABEL_LIST | labels | NULL | 39 | 1
by_pq | IVF_PQ | pq | cosine | 39 | 1
by_word | INVERTED | body | NULL | 39 | 1
id_idx | BTREE | id | NULL | 39 | 1

SET pushdown = 'always';
!ok

SELECT id FROM indexed WHERE id IN (10, 11, 41);
id
10
41

SELECT array_agg(id ORDER BY id) AS ids FROM indexed WHERE kind = 'kind 2';
ids
[2, 5, 8, 14, 17, 20, 23, 26, 29, 32, 35, 38, 41]

SELECT id FROM indexed WHERE day >= DATE '2030-02-09';
id
39
40
41

SELECT array_agg(id ORDER BY id) AS ids FROM indexed WHERE array_contains(labels, 'l1');
ids
[1, 6, 16, 21, 26, 31, 36, 41]

SELECT id FROM indexed WHERE code LIKE '%de-4%';
id
4
40
41

SELECT id FROM full_text_search('indexed', 'body', 'stoves') ORDER BY id;
id
7
9
41

SELECT id FROM full_text_search('indexed', 'body', 'for camping', phrase => true);
id
9

SELECT id FROM indexed ORDER BY l2_distance(plain, [11.2, 1, 0, 0]) LIMIT 2;
id
12
10

SELECT id FROM vector_search('indexed', 'pq', [30, 10, 1, 0], k => 1);
id
30

SELECT id FROM vector_search('indexed', 'hnsw', [1, 0, 0, 0], k => 3);
id
41
40
39

SELECT id FROM hybrid_search('indexed', 'plain', [9, 1, 0, 0], 'body', 'camping', k => 1);
id
7

