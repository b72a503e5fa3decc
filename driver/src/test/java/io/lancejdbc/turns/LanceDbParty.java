package io.lancejdbc.turns;

import com.fasterxml.jackson.databind.JsonNode;
import com.google.common.collect.Streams;
import io.lancejdbc.testing.LanceDb;
import java.io.IOException;
import java.util.List;
import java.util.Map;

/** LanceDB, and so a newer Lance than the SDK's. */
record LanceDbParty(LanceDb db) implements Party {
  @Override
  public void pin() throws IOException {
    db.ask("pin");
  }

  @Override
  public void insert(List<Row> rows) throws IOException {
    db.ask("insert", "rows", rows);
  }

  @Override
  public void upsert(List<Row> rows) throws IOException {
    db.ask("upsert", "rows", rows);
  }

  @Override
  public void update(String column, String expression, String where, List<Row> rows)
      throws IOException {
    db.ask("update", "where", where, "valuesSql", Map.of(column, expression));
  }

  @Override
  public void delete(String where) throws IOException {
    db.ask("delete", "where", where);
  }

  @Override
  public void optimize() throws IOException {
    db.ask("optimize");
  }

  @Override
  public void cleanUp() throws IOException {
    db.ask("cleanUp");
  }

  @Override
  public void tag(String name) throws IOException {
    db.ask("tag", "tag", name);
  }

  @Override
  public void dropTag(String name) throws IOException {
    db.ask("dropTag", "tag", name);
  }

  @Override
  public void restore(String tag) throws IOException {
    db.ask("restore", "tag", tag);
  }

  @Override
  public List<Row> rows(String tag, String where) throws IOException {
    return Streams.stream(db.ask("rows", "tag", tag, "where", where))
        .map(row -> new Row(row.get(0).asInt(), row.get(1).asInt(), row.get(2).asText()))
        .toList();
  }

  @Override
  public List<String> indexes() throws IOException {
    return Streams.stream(db.ask("indexes")).map(JsonNode::asText).toList();
  }

  @Override
  public List<Integer> withWord(String word) throws IOException {
    return ids(db.ask("words", "column", "body", "text", word));
  }

  @Override
  public List<Integer> nearest(Row row) throws IOException {
    return ids(db.ask("nearest", "column", "v", "vector", row.vector()));
  }

  @Override
  public boolean isConflict(Exception failure) {
    return String.valueOf(failure.getMessage()).contains("Retryable commit conflict");
  }

  @Override
  public String toString() {
    return "LanceDB";
  }

  private static List<Integer> ids(JsonNode found) {
    return Streams.stream(found).map(JsonNode::asInt).toList();
  }
}
