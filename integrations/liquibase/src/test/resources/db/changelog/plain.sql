--liquibase formatted sql

--changeset test:index
CREATE EXTENSION IF NOT EXISTS vector;
CREATE INDEX by_taste ON "user" USING hnsw (taste vector_cosine_ops);
UPDATE "user" SET rank = 4 WHERE id = 10;
--rollback DROP INDEX by_taste;
