CREATE EXTENSION IF NOT EXISTS vector;
CREATE SEQUENCE ticket START WITH 100;

/* Semicolons; in comments and quotes; end nothing. */
CREATE TABLE customer (
  id BIGSERIAL PRIMARY KEY,
  name TEXT NOT NULL UNIQUE,
  `odd;name` UUID DEFAULT gen_random_uuid(),
  taste vector(3),
  joined TIMESTAMP WITH TIME ZONE DEFAULT now()
);
CREATE INDEX ON customer USING hnsw (taste vector_cosine_ops);
COMMENT ON TABLE customer IS $doc$Who; buys$doc$;
INSERT INTO customer (name) VALUES ($$Ann's; first$$), (e'Bo\'s; second');

BEGIN;
CREATE TABLE bill (
  id BIGINT PRIMARY KEY DEFAULT nextval('ticket'),
  customer BIGINT REFERENCES customer DEFERRABLE INITIALLY DEFERRED,
  total NUMERIC(9, 2) CHECK (total >= 0)
);
ALTER TABLE customer ADD COLUMN last_bill BIGINT REFERENCES bill;
COMMIT;
