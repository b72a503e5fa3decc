CREATE TABLE products (id INT, name VARCHAR, price INT, embedding VECTOR(2));
INSERT INTO products VALUES (1, 'camping stove', 59, [1, 0]), (2, 'tent', 249, [0, 1]);
