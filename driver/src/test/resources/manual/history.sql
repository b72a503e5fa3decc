CREATE TABLE t AS SELECT 1 AS id, 5 AS price;
UPDATE t SET price = 6;
UPDATE t SET price = 7;
ALTER TABLE t CREATE TAG release;
