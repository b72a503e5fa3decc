package io.lancejdbc.search;

import static io.lancejdbc.testing.Sql.assertFails;
import static org.assertj.core.api.Assertions.assertThat;

import io.lancejdbc.testing.FolderContents;
import io.lancejdbc.testing.Sql;
import java.io.IOException;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/**
 * Searches tables that LanceDB wrote. The distances of lists of vectors are those that it gives.
 */
class BitAndMultiVectorTest {
  @TempDir Path catalog;
  private Connection connection;

  @BeforeEach
  void connect() throws IOException, SQLException {
    for (String table : List.of("hashes.lance", "multi.lance")) {
      FolderContents.copy(
          Path.of("src/test/resources/catalogs/newest", table), catalog.resolve(table));
    }
    connection = Sql.connect(catalog);
  }

  @AfterEach
  void disconnect() throws SQLException {
    connection.close();
  }

  private List<String> search(String arguments, Object... values) throws SQLException {
    String sql = "SELECT id || ':' || _distance FROM vector_search(" + arguments + ")";
    return Sql.column(connection, sql, values);
  }

  @Test
  void bitVectorsAreRankedByTheBitsThatDiffer() throws SQLException {
    List<String> nearest = search("'hashes', 'bits', [15, 0], 1, metric => 'hamming'");
    assertThat(nearest).hasSize(1).allMatch(hit -> hit.startsWith("2:"));
    assertThat(search("'hashes', 'bits', ?, 1", (Object) new byte[] {15, 0})).isEqualTo(nearest);
    assertThat(Sql.column(connection, "SELECT id FROM hashes ORDER BY bits <~> X'0F00' LIMIT 1"))
        .containsExactly("2");
    Sql.execute(
        connection,
        "CREATE TABLE b AS SELECT * FROM (VALUES (1, X'FF'), (2, NULL), (3, X'01')) t(id, bits)");
    assertThat(search("'b', 'bits', binary_quantize([0, 0, 0, 0, 0, 0, 1, 1])"))
        .containsExactly("3:1.0", "1:6.0");
    assertFails("22000", () -> search("'hashes', 'bits', [15]"));
    assertFails("22023", () -> search("'hashes', 'bits', [15, 0], metric => 'l2'"));
  }

  @Test
  void listsOfVectorsAreRankedByTheirBestMatches() throws SQLException {
    String three = "'multi', 'parts', [[1, 0], [0, 2], [3, 4]]";
    assertThat(search(three)).containsExactly("1:19.0", "0:25.0", "2:41.0");
    assertThat(search(three + ", metric => 'cosine'")).containsExactly("1:0.2", "0:1.4", "2:4.6");
    assertThat(search(three + ", metric => 'dot'")).containsExactly("1:-4.0", "0:-1.0", "2:7.0");
    Sql.execute(connection, "INSERT INTO multi VALUES (3, []), (4, NULL)");
    assertThat(search("'multi', 'parts', ?", (Object) new float[] {1, 0}))
        .containsExactly("0:0.0", "1:0.0", "2:4.0");
    assertThat(search("'multi', 'parts', ?, 1", (Object) new float[][] {{1, 0}, {0, 1}}))
        .containsExactly("1:0.0");
    assertFails("22023", () -> search("'multi', 'parts', [[1, 0, 0]]"));
  }
}
