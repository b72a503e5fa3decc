INSERT INTO bill (customer, total) SELECT id, 10 * id FROM customer ORDER BY id;
UPDATE customer c SET last_bill = b.id FROM bill b WHERE b.customer = c.id;
