package io.lancejdbc.logic;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.math.BigDecimal;
import java.math.RoundingMode;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;

/** The values of a result, written and ordered as sqllogictest does. */
record Answer(int columns, List<String> values) {
  static Answer of(Connection connection, Entry.Query query) throws SQLException {
    List<String[]> rows = new ArrayList<>();
    int columns;
    try (Statement statement = connection.createStatement();
        ResultSet result = statement.executeQuery(query.sql())) {
      columns = result.getMetaData().getColumnCount();
      while (result.next()) {
        String[] row = new String[columns];
        for (int i = 0; i < columns; i++) {
          char type = i < query.types().length() ? query.types().charAt(i) : 'T';
          row[i] = text(result.getObject(i + 1), type);
        }
        rows.add(row);
      }
    }
    if (query.order().equals("rowsort")) {
      rows.sort(Arrays::compare);
    }
    List<String> values = new ArrayList<>();
    rows.forEach(row -> values.addAll(Arrays.asList(row)));
    if (query.order().equals("valuesort")) {
      values.sort(null);
    }
    return new Answer(columns, values);
  }

  boolean satisfies(Entry.Query query) {
    List<String> expected = query.expected();
    boolean hashed = expected.size() == 1 && expected.get(0).contains(" values hashing to ");
    return columns == query.types().length() && expected.equals(hashed ? List.of(hash()) : values);
  }

  private String hash() {
    try {
      MessageDigest digest = MessageDigest.getInstance("MD5");
      values.forEach(value -> digest.update((value + "\n").getBytes(UTF_8)));
      return values.size() + " values hashing to " + HexFormat.of().formatHex(digest.digest());
    } catch (NoSuchAlgorithmException e) {
      throw new IllegalStateException(e);
    }
  }

  private static String text(Object value, char type) {
    if (value == null) {
      return "NULL";
    }
    if (value instanceof Boolean truth) {
      return text(truth ? 1 : 0, type);
    }
    if (type != 'T' && value instanceof String word && word.matches("\\p{Alpha}+")) {
      // Some scripts declare a column of words as numbers, and SQLite reads a word as 0.
      return text(0, type);
    }
    if (type == 'T' || !(value instanceof Number number)) {
      return value.toString().isEmpty() ? "(empty)" : value.toString();
    }
    BigDecimal digits = new BigDecimal(number.toString());
    return type == 'I'
        ? digits.toBigInteger().toString()
        : digits.setScale(3, RoundingMode.HALF_UP).toPlainString();
  }
}
