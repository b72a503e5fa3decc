package io.lancejdbc.jdbc;

import com.google.common.primitives.Ints;
import io.lancejdbc.jdbc.common.SqlExceptions;
import io.lancejdbc.parser.Returning;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Reads JDBC's three ways to ask for generated keys. Null stands for no keys. */
final class KeyRequests {
  private KeyRequests() {}

  static @Nullable Returning of(int request) throws SQLException {
    SqlExceptions.checkConstant(
        "request for generated keys",
        request,
        Statement.RETURN_GENERATED_KEYS,
        Statement.NO_GENERATED_KEYS);
    return request == Statement.RETURN_GENERATED_KEYS ? new Returning.Generated() : null;
  }

  static @Nullable Returning of(int @Nullable [] columns) {
    return columns == null || columns.length == 0
        ? null
        : new Returning.Numbered(List.copyOf(Ints.asList(columns)));
  }

  static @Nullable Returning of(String @Nullable [] columns) throws SQLException {
    if (columns == null || columns.length == 0) {
      return null;
    }
    for (String name : columns) {
      SqlExceptions.checkNotNull("name of a key column", name);
    }
    return new Returning.Named(List.of(columns));
  }
}
