CREATE OR REPLACE VIEW totals AS SELECT name, total FROM customer c JOIN bill b ON b.id = c.last_bill;
CREATE OR REPLACE VIEW big AS SELECT * FROM totals WHERE total > 15;
