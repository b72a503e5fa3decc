CREATE TABLE orders (id INTEGER, sku VARCHAR, units INTEGER);
CREATE TABLE stock AS SELECT 'a1' AS sku, 5 AS units;
