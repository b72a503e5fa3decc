package io.lancejdbc.define;

import static org.assertj.core.api.Assertions.assertThat;

import io.lancejdbc.testing.MirroredBucket;
import java.sql.SQLException;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** The SDK builds an index in a local folder, from files that lie in a bucket. */
@Tag("services")
final class S3IndexTest extends EmptyCatalog {
  @RegisterExtension final MirroredBucket bucket = new MirroredBucket();

  @Override
  String url() {
    return bucket.url(root) + "?";
  }

  @Test
  void indexesOfAChangedTableAnswer() throws SQLException {
    run(
        "CREATE SCHEMA s",
        "CREATE TABLE s.t AS SELECT i, 'w' || i AS s, [i, 0]::VECTOR(2) AS v FROM range(300) r(i)",
        "DELETE FROM s.t WHERE i = 7",
        "ALTER TABLE s.t ALTER i TYPE INT",
        "CREATE INDEX ON s.t (i)",
        "CREATE INDEX ON s.t USING INVERTED (s)",
        "CREATE INDEX ON s.t USING IVF_FLAT (v)");
    assertThat(rows("SHOW INDEXES FROM s.t")).hasSize(3).allMatch(row -> row.endsWith("299 0"));
    assertThat(rows("SELECT s FROM s.t WHERE i IN (7, 8)")).containsExactly("w8");
    assertThat(rows("SELECT i FROM full_text_search('s.t', 's', 'w7 w8')")).containsExactly("8");
    assertThat(rows("SELECT i FROM vector_search('s.t', 'v', [7.1, 0], 1)")).containsExactly("8");
  }
}
