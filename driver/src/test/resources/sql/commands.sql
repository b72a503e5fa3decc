SHOW TABLES;
table_name
all_types
dept
emp

SHOW TABLES FROM main;
table_name
all_types
dept
emp

SHOW TABLES FROM nope;
!error 3F000 Schema nope does not exist

SHOW SCHEMAS;
schema_name
main

SHOW SCHEMAS FROM main;
schema_name

USE main;
!ok

USE nope;
!error 3F000 Schema nope does not exist

SET schema = 'nope';
!error 3F000 Schema nope does not exist

SHOW schema;
schema
main

-- A property returns to its value at connect.
SET time_zone = 'Asia/Tokyo';
!ok

SELECT c_timestamptz FROM all_types WHERE id = 1;
c_timestamptz
2030-05-07 07:08:09.000001+09

RESET time_zone;
!ok

SHOW time_zone;
time_zone
UTC

SELECT c_timestamptz FROM all_types WHERE id = 1;
c_timestamptz
2030-05-06 22:08:09.000001+00

SET PUSHDOWN = NEVER;
!ok

EXPLAIN SELECT name FROM dept WHERE id = 10;
plan
LanceScan table=main.dept columns=[name, id] residual=[id = 10]

SET pushdown = 'always';
!ok

EXPLAIN SELECT name FROM dept WHERE id = 10;
plan
LanceScan table=main.dept columns=[name] pushed=[id = 10]

SET pushdown = DEFAULT;
!ok

SHOW pushdown;
pushdown
auto

SET pushdown = 'sometimes';
!error 22023 auto, always, never

SET treads = 1;
!error 42704 Unknown property treads; the nearest is threads

SHOW treads;
!error 42704 Unknown property treads; the nearest is threads

SET file_access = false;
!error 22023 Property file_access is fixed for a connection; give it in the URL

DESCRIBE all_types;
column_name | column_type | nullable | key | comment | default
id | INTEGER | NO | NULL | NULL | NULL
c_boolean | BOOLEAN | YES | NULL | NULL | NULL
c_tinyint | TINYINT | YES | NULL | NULL | NULL
c_smallint | SMALLINT | YES | NULL | NULL | NULL
c_integer | INTEGER | YES | NULL | NULL | NULL
c_bigint | BIGINT | YES | NULL | NULL | NULL
c_real | REAL | YES | NULL | NULL | NULL
c_double | DOUBLE | YES | NULL | NULL | NULL
c_decimal | DECIMAL(9,2) | YES | NULL | NULL | NULL
c_wide | DECIMAL(38,10) | YES | NULL | NULL | NULL
c_varchar | VARCHAR | YES | NULL | NULL | NULL
c_json | JSON | YES | NULL | NULL | NULL
c_varbinary | VARBINARY | YES | NULL | NULL | NULL
c_date | DATE | YES | NULL | NULL | NULL
c_time | TIME(6) | YES | NULL | NULL | NULL
c_timestamp | TIMESTAMP(6) | YES | NULL | NULL | NULL
c_nanos | TIMESTAMP(9) | YES | NULL | NULL | NULL
c_timestamptz | TIMESTAMPTZ(6) | YES | NULL | NULL | NULL
c_interval | INTERVAL | YES | NULL | NULL | NULL
c_vector | VECTOR(3) | YES | NULL | NULL | NULL
c_array | INTEGER[] | YES | NULL | NULL | NULL
c_struct | STRUCT(x INTEGER, label VARCHAR) | YES | NULL | NULL | NULL
c_structs | STRUCT(x INTEGER, label VARCHAR)[] | YES | NULL | NULL | NULL
c_map | MAP(VARCHAR, INTEGER) | YES | NULL | NULL | NULL

DESCRIBE nope;
!error 42P01 Table nope does not exist in schema main

DESCRIBE SELECT id, salary AS pay, 1 / (id - 1) FROM emp;
column_name | column_type | nullable
id | INTEGER | NO
pay | DECIMAL(9,2) | YES
1 / (id - 1) | INTEGER | YES

SHOW CREATE TABLE dept;
create_table
CREATE TABLE main.dept (\n  id INTEGER NOT NULL,\n  name VARCHAR,\n  city VARCHAR\n)

-- PostgreSQL's scripts begin with settings, which are taken where they say what holds anyway.
SET statement_timeout = 0;
!ok

SET standard_conforming_strings = on;
!ok

SET client_min_messages = warning;
!ok

SELECT pg_catalog.set_config('search_path', '', false);
!ok

SET client_encoding = 'LATIN1';
!error 0A000 Setting client_encoding is always 'utf8'
