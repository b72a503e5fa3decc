package io.lancejdbc.rag;

import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Collectors;

/** A piece of SQL, and the values of its parameters. */
record Sql(String text, List<Object> parameters) {
  /** Fills each {@code ?} of a constant text with a piece of SQL, or binds a value to it. */
  static Sql of(String template, Object... arguments) {
    String[] around = template.split("\\?", -1);
    StringBuilder text = new StringBuilder(around[0]);
    List<Object> parameters = new ArrayList<>();
    for (int i = 0; i < arguments.length; i++) {
      Sql part = arguments[i] instanceof Sql sql ? sql : new Sql("?", List.of(arguments[i]));
      text.append(part.text).append(around[i + 1]);
      parameters.addAll(part.parameters);
    }
    return new Sql(text.toString(), parameters);
  }

  /** Quotes each part of a name with dots. */
  static Sql name(String name) {
    return new Sql(
        Arrays.stream(name.split("\\.", -1))
            .map(part -> '"' + part.replace("\"", "\"\"") + '"')
            .collect(Collectors.joining(".")),
        List.of());
  }

  /** Prepares this, and has it run. */
  <T> T run(Connection connection, Work<PreparedStatement, T> work) throws SQLException {
    try (PreparedStatement statement = connection.prepareStatement(text)) {
      for (int i = 0; i < parameters.size(); i++) {
        statement.setObject(i + 1, parameters.get(i));
      }
      return work.on(statement);
    }
  }
}
