CREATE TABLE stock (sku VARCHAR PRIMARY KEY, units INT DEFAULT 0);
CREATE TABLE deliveries AS SELECT 'a1' AS sku, 3 AS units;
CREATE TABLE orders AS SELECT 'a1' AS sku, 1 AS units;
CREATE TABLE recalls AS SELECT 'b2' AS sku;
CREATE TABLE counts AS SELECT 'c3' AS sku, 4 AS units;
