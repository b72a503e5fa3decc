package io.lancejdbc.plan.validate;

import io.lancejdbc.engine.error.QueryException;
import io.lancejdbc.engine.exec.Cancellation;
import io.lancejdbc.engine.type.Names;
import io.lancejdbc.parser.Positions;
import io.lancejdbc.parser.SqlExtension;
import io.lancejdbc.parser.Syntax;
import io.lancejdbc.parser.TableReference;
import io.lancejdbc.storage.Relation;
import io.lancejdbc.storage.TableColumn;
import io.lancejdbc.storage.TableLocation;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.calcite.sql.SqlNode;
import org.jspecify.annotations.Nullable;

/** Spells a stored view's query with the names that its sources have now. */
public final class ViewText {
  private static final Pattern AS_OF =
      Pattern.compile("(?is)\\s(?:for\\s++)?(?:version|timestamp|system_time)\\s++as\\s++of\\b.*");

  private final View view;
  private final Positions positions;
  private final Function<TableLocation, String> tableName;
  private final UnaryOperator<String> identifier;
  private final Set<SqlNode> aliased = new HashSet<>();

  /** By where they start in the text. */
  private final NavigableMap<Integer, Replacement> replacements = new TreeMap<>();

  private record Replacement(int length, String text) {}

  /** Takes the functions that quote names. */
  public ViewText(
      View view, Function<TableLocation, String> tableName, UnaryOperator<String> identifier) {
    this.view = view;
    this.positions = new Positions(view.query().text());
    this.tableName = tableName;
    this.identifier = identifier;
  }

  /** Returns null if the view cannot be read, so that its names have no meaning. */
  public @Nullable String over(
      Function<TableReference, Relation> tables, Cancellation cancellation) {
    StatementContext statement = new StatementContext(tables, List.of(), cancellation);
    statement.viewText = this;
    try {
      ViewValidator.expand(view, statement);
    } catch (QueryException e) {
      cancellation.check();
      return null;
    }
    StringBuilder text = new StringBuilder(positions.sql());
    replacements
        .descendingMap()
        .forEach((start, part) -> text.replace(start, start + part.length(), part.text()));
    return text.toString();
  }

  static void noteAlias(SqlNode table, Environment environment) {
    ViewText text = environment.statement().viewText;
    if (text != null) {
      text.aliased.add(table);
    }
  }

  /** Notes a table's name in FROM, after TABLE or in a search function. */
  static void note(SqlNode node, TableReference written, Environment environment) {
    StatementContext statement = environment.statement();
    if (statement.viewText != null
        && statement.openViews.size() == 1
        && written instanceof TableReference.Named named
        && (named.parts().size() > 1 || WithQuery.find(environment, named.name()) == null)) {
      statement.viewText.replace(node, named, statement);
    }
  }

  private void replace(SqlNode node, TableReference.Named written, StatementContext statement) {
    View.Binding binding = view.tables().get(written);
    if (binding == null) {
      return;
    }
    TableLocation now = statement.tables.apply(binding.table()).location();
    String old = positions.text(node.getParserPosition());
    String text = tableName.apply(now);
    boolean stale = !stillMeans(written, now);
    if (SqlExtension.syntaxOf(node) instanceof Syntax.Table table) {
      Matcher version = AS_OF.matcher(old);
      if (table.version() != null && version.find()) {
        text += version.group();
      } else if (binding.columns().entrySet().stream().anyMatch(ViewText::isRenamed)) {
        text = "(SELECT " + columns(binding, statement) + " FROM " + text + ")";
        stale = true;
      }
      text += aliased.contains(node) ? "" : " AS " + identifier.apply(written.name());
    }
    if (stale) {
      replacements.put(
          positions.start(node.getParserPosition()), new Replacement(old.length(), text));
    }
  }

  private boolean stillMeans(TableReference.Named written, TableLocation now) {
    List<String> levels = written.parts().subList(0, written.parts().size() - 1);
    String schema = levels.isEmpty() ? view.location().schema() : String.join(".", levels);
    return written.name().equalsIgnoreCase(now.name())
        && (schema.equalsIgnoreCase(now.schema())
            || schema.equalsIgnoreCase("main." + now.schema()));
  }

  private static boolean isRenamed(Map.Entry<String, String> column) {
    return !column.getKey().equals(column.getValue());
  }

  /** Gives the columns the names that the query knows. One that is gone still holds its place. */
  private String columns(View.Binding binding, StatementContext statement) {
    List<TableColumn> present = statement.tables.apply(binding.table()).columns();
    List<String> items = new ArrayList<>();
    for (Map.Entry<String, String> column : binding.columns().entrySet()) {
      boolean gone = Names.matching(column.getValue(), present, TableColumn::name).isEmpty();
      String value = gone ? "NULL" : identifier.apply(column.getValue());
      items.add(
          gone || isRenamed(column) ? value + " AS " + identifier.apply(column.getKey()) : value);
    }
    return String.join(", ", items);
  }
}
