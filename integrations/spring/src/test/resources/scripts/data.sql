INSERT INTO note (body) VALUES ('first; of all');
