package io.lancejdbc.testing;

import io.trino.tpch.TpchTable;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;

/** The queries of TPC-H, for the tests and for {@code benchmarks/run}. */
public final class TpchQueries {
  public static final int COUNT = 22;

  private TpchQueries() {}

  /** Returns a query, counted from 1, as one statement of standard SQL. */
  public static String text(int number) throws IOException {
    try (InputStream text = TpchTable.class.getResourceAsStream("queries/q" + number + ".sql")) {
      return new String(text.readAllBytes(), StandardCharsets.UTF_8)
          .replaceAll("(?i)decimal '([\\d.]+)'", "$1")
          .replaceFirst("(?s)CREATE OR REPLACE VIEW (\\w+) AS(.*?);", "WITH $1 AS ($2)");
    }
  }
}
