CREATE TABLE emp AS SELECT 'Ada' AS name, 9000 AS salary;
