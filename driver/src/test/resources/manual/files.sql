CREATE TABLE sales AS SELECT 1 AS id, 12.50 AS amount;
COPY sales TO 'sales.csv';
COPY sales TO 'sales.csv.gz';
COPY sales TO 'export.txt' (format csv);
COPY sales TO 'two.csv' (header false, delimiter ';');
COPY sales TO 'events/2026/first.parquet';
