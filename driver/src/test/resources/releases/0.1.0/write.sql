-- Wrote catalog.zip. A statement ends with the line that ends in a semicolon.

-- Every type, with ordinary values, odd ones and NULLs.
CREATE TABLE scalars (
  id INTEGER NOT NULL, c_boolean BOOLEAN, c_tinyint TINYINT, c_smallint SMALLINT, c_bigint BIGINT,
  c_real REAL, c_double DOUBLE, c_decimal DECIMAL(9,2), c_wide DECIMAL(38,10),
  c_varchar VARCHAR, c_bounded VARCHAR(5), c_char CHAR(3), c_varbinary VARBINARY, c_json JSON);
INSERT INTO scalars VALUES
  (1, true, 1, 300, 5000000000, 0.1, 2.75, 12.5, 1.0000000001, 'hello', 'abc', 'xyz', x'0102ff', '{"a":[1,2.5,null]}'),
  (2, false, -128, -32768, -9223372036854775808, CAST('-Infinity' AS REAL), CAST('NaN' AS DOUBLE), -9999999.99,
   9999999999999999999999999999.9999999999,
   '', '日本語😀é', 'x', x'', '"text"');
INSERT INTO scalars (id) VALUES (3);
CREATE TABLE times (
  id INTEGER NOT NULL, c_date DATE, time0 TIME(0), time2 TIME(2), time3 TIME(3), time6 TIME, time9 TIME(9),
  stamp0 TIMESTAMP(0), stamp3 TIMESTAMP(3), stamp4 TIMESTAMP(4), stamp6 TIMESTAMP, stamp9 TIMESTAMP(9),
  zoned0 TIMESTAMPTZ(0), zoned6 TIMESTAMPTZ, zoned8 TIMESTAMPTZ(8), c_interval INTERVAL);
INSERT INTO times VALUES
  (1, '2030-05-06', '07:08:09', '07:08:09.12', '07:08:09.123', '07:08:09.123456', '07:08:09.123456789',
   '2030-05-06 07:08:09', '2030-05-06 07:08:09.123', '2030-05-06 07:08:09.1234', '2030-05-06 07:08:09.123456', '2030-05-06 07:08:09.123456789',
   '2030-05-06 07:08:09+05:45', '2030-05-06 07:08:09.000001-08:00', '2030-05-06 07:08:09.12345678+00:00', INTERVAL '1 day 2 hours 3.000004 seconds'),
  (2, '0001-01-01', '00:00:00', '23:59:59.99', '23:59:59.999', '23:59:59.999999', '23:59:59.999999999',
   '9999-12-31 23:59:59', '1500-01-01 00:00:00', '1969-12-31 23:59:59.9999', '0001-01-01 00:00:00', '1969-12-31 23:59:59.999999999',
   '1969-12-31 23:59:59Z', '1582-10-10 00:00:00Z', '1969-12-31 23:59:59.99999999Z', INTERVAL '-0.000001 seconds');
INSERT INTO times (id) VALUES (3);
CREATE TABLE nested (
  id INTEGER NOT NULL, c_half VECTOR(2, HALF), c_vector VECTOR(3), c_doubles VECTOR(2, DOUBLE), c_array INTEGER[], c_arrays VARCHAR(4)[][],
  c_struct STRUCT(x INTEGER, label VARCHAR(8), seen TIMESTAMP(4)), c_structs STRUCT(x INTEGER, tags VARCHAR[])[], c_map MAP(VARCHAR, DECIMAL(5,2)));
INSERT INTO nested VALUES
  (1, [0.5, -2], [1, 2.5, -3], [0.1, 1e300], [1, NULL, 3], [['a', 'bcde'], ['f']],
   ROW(1, 'one', TIMESTAMP '2030-05-06 07:08:09.1234'), [ROW(1, ['a']), ROW(2, ['b', 'c'])], MAP['a', 1.25, 'b', NULL]),
  (2, [0, 0], [0, 0, 0], [0, 0], [], [], ROW(NULL, NULL, NULL), [], MAP['', 0]);
INSERT INTO nested (id) VALUES (3);

-- Blobs are stored in one way up to file version 2.1, and in another from 2.2.
CREATE TABLE blobs_2_1 (id INTEGER, content BLOB) WITH (file_version = '2.1');
INSERT INTO blobs_2_1 VALUES (1, x'00ff10'), (2, NULL), (3, CAST(repeat('ab', 40000) AS VARBINARY));
CREATE TABLE blobs_2_2 (id INTEGER, content BLOB) WITH (file_version = '2.2');
INSERT INTO blobs_2_2 VALUES (1, x'00ff10'), (2, NULL), (3, CAST(repeat('ab', 40000) AS VARBINARY));

-- Everything that a definition can declare.
CREATE TABLE declared (
  part VARCHAR(8) COMMENT 'second in the key',
  site INTEGER,
  name VARCHAR(6) NOT NULL DEFAULT 'it''s' COMMENT 'naïve, "quoted" 日本',
  price DECIMAL(7,2) DEFAULT 1.5 * 2,
  since DATE DEFAULT DATE '2030-01-31',
  tags VARCHAR[] DEFAULT ['new'],
  seen TIMESTAMPTZ DEFAULT current_timestamp,
  PRIMARY KEY (site, part)
) COMMENT 'every declaration' WITH (file_version = '2.0', max_rows_per_file = 2, stable_row_ids = true);
INSERT INTO declared (part, site, seen) VALUES ('a', 1, NULL), ('b', 1, NULL), ('a', 2, NULL);
UPDATE declared SET name = 'moved' WHERE site = 1 AND part = 'a';

-- Each form of ALTER TABLE, over data files that were written before it.
CREATE TABLE unaltered AS SELECT CAST(n AS INTEGER) AS id, 'row ' || n AS old_name, n * 2 AS doomed FROM generate_series(1, 3) AS s(n);
ALTER TABLE unaltered ADD COLUMN unfilled DOUBLE;
ALTER TABLE unaltered ADD COLUMN filled VARCHAR(3) NOT NULL DEFAULT 'yes';
ALTER TABLE unaltered DROP COLUMN doomed;
ALTER TABLE unaltered RENAME COLUMN old_name TO new_name;
ALTER TABLE unaltered ALTER COLUMN id TYPE BIGINT;
ALTER TABLE unaltered ALTER COLUMN id SET NOT NULL;
ALTER TABLE unaltered ALTER COLUMN filled TYPE VARCHAR(9);
ALTER TABLE unaltered ALTER COLUMN unfilled SET DEFAULT -1;
COMMENT ON TABLE unaltered IS 'commented later';
COMMENT ON COLUMN unaltered.new_name IS 'renamed';
ALTER TABLE unaltered RENAME TO altered;

-- Versions of every kind of commit, deletions, tags and branches.
CREATE TABLE history (id INTEGER PRIMARY KEY, state VARCHAR);
INSERT INTO history VALUES (1, 'new'), (2, 'new'), (3, 'new'), (4, 'new');
ALTER TABLE history CREATE TAG loaded;
DELETE FROM history WHERE id = 2;
UPDATE history SET state = 'updated' WHERE id = 3;
ALTER TABLE history CREATE BRANCH 'team/trial';
ALTER TABLE history CREATE TAG 'v1.0-trial' AS OF VERSION 'team/trial';
MERGE INTO history h USING (VALUES (4), (5)) AS s(id) ON h.id = s.id
  WHEN MATCHED THEN UPDATE SET state = 'merged' WHEN NOT MATCHED THEN INSERT VALUES (s.id, 'merged');
OPTIMIZE history;
TRUNCATE TABLE history;
RESTORE TABLE history TO VERSION AS OF 5;
CREATE TABLE replaced AS SELECT 1 AS vacuumed;
CREATE OR REPLACE TABLE replaced AS SELECT 'kept' AS earlier;
VACUUM replaced RETAIN 0 DAYS;
CREATE OR REPLACE TABLE replaced AS SELECT true AS latest;

-- Each kind of index, with a row that it lacks and one that was deleted since.
CREATE TABLE indexed (id INTEGER, kind VARCHAR, day DATE, labels VARCHAR[], code VARCHAR, body VARCHAR, plain VECTOR(4), pq VECTOR(4), hnsw VECTOR(4));
INSERT INTO indexed
  SELECT n, 'kind ' || n % 3, DATE '2030-01-01' + CAST(n AS INTEGER), ['l' || n % 5, 'all'], 'code-' || n,
         CASE n WHEN 7 THEN 'Camping stoves burn gas' WHEN 9 THEN 'a stove for camping' ELSE 'plain item' END,
         [n, 1, 0, 0], [n, 40 - n, 1, 0], [n, 0, 0, 1]
  FROM generate_series(1, 40) AS s(n);
CREATE INDEX ON indexed (id) WITH (zone_size = 16);
CREATE INDEX by_kind ON indexed USING BITMAP (kind);
CREATE INDEX by_day ON indexed USING ZONEMAP (day) WITH (rows_per_zone = 8);
CREATE INDEX by_label ON indexed USING LABEL_LIST (labels);
CREATE INDEX by_code ON indexed USING NGRAM (code);
CREATE INDEX by_word ON indexed USING INVERTED (body) WITH (language = 'English', with_position = true, remove_stop_words = false);
CREATE INDEX by_flat ON indexed USING IVF_FLAT (plain) WITH (metric = 'l2', num_partitions = 2);
CREATE INDEX by_pq ON indexed USING IVF_PQ (pq) WITH (metric = 'cosine', num_sub_vectors = 2);
CREATE INDEX by_hnsw ON indexed USING IVF_HNSW_SQ (hnsw) WITH (metric = 'dot', m = 4);
INSERT INTO indexed VALUES (41, 'kind 2', DATE '2030-02-11', ['l1', 'all'], 'code-41', 'the last stove', [41, 1, 0, 0], [41, -1, 1, 0], [41, 0, 0, 1]);
DELETE FROM indexed WHERE id = 11;

-- Schemas, and the names that are hardest to keep.
CREATE SCHEMA sales WITH (owner = 'Zoë', purpose = 'a "quoted" value');
CREATE SCHEMA sales.eu;
CREATE SCHEMA sales.eu.north;
CREATE SCHEMA vacant;
CREATE SCHEMA "one.level";
CREATE SCHEMA main."main";
CREATE TABLE sales.eu.north.orders AS SELECT 'three levels down' AS place;
CREATE TABLE sales.moving AS SELECT 'moved between schemas' AS place;
ALTER TABLE sales.moving RENAME TO sales.eu.moved;
CREATE TABLE main."one.level".t AS SELECT 'under a dotted level' AS place;
CREATE TABLE main.main.t AS SELECT 'under a second main' AS place;
CREATE TABLE "Odd name-1.0 (a+b)!&,:;=@" ("select" INTEGER, "Two words" INTEGER, "größe" INTEGER, "say ""hi""" INTEGER, "A" INTEGER, "a" INTEGER);
INSERT INTO "Odd name-1.0 (a+b)!&,:;=@" VALUES (1, 2, 3, 4, 5, 6);
CREATE TABLE sales."Odd name-1.0 (a+b)!&,:;=@" (never_filled INTEGER);
CREATE EXTERNAL TABLE sales.outside (id INTEGER) STORED AS LANCE LOCATION '${catalog}/elsewhere/outside.lance';
INSERT INTO sales.outside VALUES (1);
