CREATE TABLE emp AS SELECT * FROM (VALUES
  ('Ada', 10, NULL, 9000.00, 0.2, DATE '2015-03-01'),
  ('Bo', 10, 1, 6500.50, NULL, DATE '2021-07-15')) e(name, dept_id, manager_id, salary, bonus, hired);
