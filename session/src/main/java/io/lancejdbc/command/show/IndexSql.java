package io.lancejdbc.command.show;

import static io.lancejdbc.command.show.ShowCreateTable.name;

import io.lancejdbc.engine.type.SqlText;
import io.lancejdbc.storage.index.IndexDeclaration;
import io.lancejdbc.storage.index.IndexKind;
import java.util.stream.Collectors;

/** Spells the declaration of an index so that it parses. */
final class IndexSql {
  private IndexSql() {}

  static String of(IndexDeclaration index, String table) {
    String options =
        index.options().entrySet().stream()
            .map(option -> option.getKey() + " = " + SqlText.string(option.getValue()))
            .collect(Collectors.joining(", "));
    return "CREATE INDEX "
        + name(index.name())
        + " ON "
        + table
        + (index.kind() == IndexKind.BTREE ? "" : " USING " + index.kind())
        + index.path().stream()
            .map(ShowCreateTable::name)
            .collect(Collectors.joining(".", " (", ")"))
        + (options.isEmpty() ? "" : " WITH (" + options + ")");
  }
}
