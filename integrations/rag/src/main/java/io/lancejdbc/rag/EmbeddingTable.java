package io.lancejdbc.rag;

import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntSupplier;
import javax.sql.DataSource;
import org.jspecify.annotations.Nullable;

/** A table of texts with metadata and embeddings. Until it is created, it reads as empty. */
public final class EmbeddingTable {
  private static final int DAMPING = 60;
  private static final long MIN_CANDIDATES = 40;

  private final Connections connections;
  private final Sql name;
  private final TableDeclaration declaration;

  /** One row. */
  public record Entry(
      String id, @Nullable String text, Map<String, Object> metadata, float[] embedding) {}

  /**
   * A row that was found.
   *
   * @param cosine its cosine similarity with the query; 0 if either is a zero vector
   * @param fused in a hybrid search, from 0 to 1, which is that of a row that leads both rankings
   */
  public record Match(Entry entry, double cosine, double fused) {}

  /** Stands for the table of a name, which a schema and a dot may precede. */
  public EmbeddingTable(DataSource source, String name) {
    this.connections = Connections.of(source);
    this.name = Sql.name(name);
    this.declaration = new TableDeclaration(connections, this.name);
  }

  /** Creates what is missing of the table and its indexes. Only the table needs the dimension. */
  public void declare(IntSupplier dimension) {
    try {
      declaration.complete(dimension);
    } catch (SQLException e) {
      throw new LanceStoreException(e);
    }
  }

  /** Adds or replaces rows, all or none. Of several with one id, the last counts. */
  public void upsert(List<Entry> entries) {
    if (entries.isEmpty()) {
      return;
    }
    Map<String, Entry> byId = new LinkedHashMap<>();
    entries.forEach(entry -> byId.put(entry.id(), entry));
    IntSupplier dimension = () -> entries.get(0).embedding().length;
    // In a transaction a declaration takes a second connection, which a pool may not have.
    if (!declaration.isComplete() && !connections.inTransaction()) {
      declare(dimension);
    }
    Work<Connection, Boolean> write = connection -> write(connection, byId.values());
    if (!orIfMissing(false, write)) {
      declare(dimension);
      try {
        connections.joined(write);
      } catch (SQLException e) {
        throw new LanceStoreException(e);
      }
    }
  }

  private boolean write(Connection connection, Collection<Entry> entries) throws SQLException {
    String sql =
        "INSERT INTO "
            + name.text()
            + " (id, content, metadata, embedding) VALUES (?, ?, ?, ?) ON CONFLICT (id) DO UPDATE"
            + " SET content = excluded.content, metadata = excluded.metadata, embedding ="
            + " excluded.embedding";
    try (PreparedStatement insert = connection.prepareStatement(sql)) {
      for (Entry entry : entries) {
        insert.setString(1, entry.id());
        insert.setString(2, entry.text());
        insert.setString(3, MetadataJson.write(entry.metadata()));
        insert.setObject(4, entry.embedding());
        insert.addBatch();
      }
      insert.executeBatch();
    }
    return true;
  }

  public void delete(Condition condition) {
    Sql sql = Sql.of("DELETE FROM ? WHERE ?", name, condition.sql());
    orIfMissing(false, connection -> sql.run(connection, PreparedStatement::execute));
  }

  /** Returns the nearest rows that meet a condition, the nearest first. */
  public List<Match> nearest(float[] query, Condition condition, int count) {
    return matches(
        Sql.of(
            "SELECT id, content, metadata, embedding, cosine_distance(embedding, ?) AS distance, 0"
                + " FROM ? WHERE ? ORDER BY distance LIMIT ?",
            query,
            name,
            condition.sql(),
            count));
  }

  /** Returns the best rows by both meaning and words that meet a condition, the best first. */
  public List<Match> hybrid(
      float[] query, String words, Weights weights, Condition condition, int count) {
    double sum = weights.vector() + weights.text();
    return matches(
        Sql.of(
            "SELECT id, content, metadata, embedding, cosine_distance(embedding, ?),"
                + " _relevance_score FROM hybrid_search(?, 'embedding', ?, 'content', ?, k => ?,"
                + " filter => ?, metric => 'cosine', candidates => ?, rrf_k => ?,"
                + " vector_weight => ?, text_weight => ?)",
            query,
            name,
            query,
            words,
            count,
            condition.sql(),
            Math.max(MIN_CANDIDATES, 2L * count),
            DAMPING,
            weights.vector() / sum,
            weights.text() / sum));
  }

  private List<Match> matches(Sql sql) {
    return orIfMissing(List.of(), connection -> sql.run(connection, EmbeddingTable::read));
  }

  private static List<Match> read(PreparedStatement search) throws SQLException {
    List<Match> matches = new ArrayList<>();
    try (ResultSet rows = search.executeQuery()) {
      while (rows.next()) {
        float[] embedding = rows.getObject(4, float[].class);
        if (embedding != null) {
          Entry entry =
              new Entry(
                  rows.getString(1),
                  rows.getString(2),
                  MetadataJson.read(rows.getString(3)),
                  embedding);
          double distance = rows.getDouble(5);
          // The score has single precision, and so has the best one that it is measured by.
          double fused = Math.min(1, rows.getFloat(6) / (1f / (DAMPING + 1)));
          matches.add(new Match(entry, Double.isNaN(distance) ? 0 : 1 - distance, fused));
        }
      }
    }
    return matches;
  }

  private <T> T orIfMissing(T absent, Work<Connection, T> work) {
    try {
      return connections.joined(work);
    } catch (SQLException e) {
      if (TableDeclaration.isMissing(e)) {
        return absent;
      }
      throw new LanceStoreException(e);
    }
  }
}
