package io.lancejdbc.plan.validate;

import io.lancejdbc.engine.error.SqlState;
import io.lancejdbc.engine.expr.Constant;
import io.lancejdbc.engine.expr.Expression;
import io.lancejdbc.engine.function.Functions;
import io.lancejdbc.engine.type.Names;
import io.lancejdbc.engine.type.SqlText;
import io.lancejdbc.engine.type.StructField;
import io.lancejdbc.engine.type.TypeKind;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The names that a FROM clause brings into a query.
 *
 * @param fields what a name without a qualifier can mean, in the order of {@code *}
 */
record Scope(List<Field> fields, List<Source> sources) {
  static final Scope EMPTY = new Scope(List.of(), List.of());

  /**
   * An item of FROM that has a name.
   *
   * @param schemas the spellings of a schema that may qualify the name, with levels joined by dots
   */
  record Source(String name, List<String> schemas, List<Field> fields) {
    Source {
      fields = Names.indexed(fields);
    }
  }

  Scope {
    fields = Names.indexed(fields);
  }

  static Scope of(@Nullable String name, List<String> schemas, List<Field> fields) {
    return new Scope(fields, name == null ? List.of() : List.of(new Source(name, schemas, fields)));
  }

  static List<Field> renamed(String owner, List<Field> fields, List<String> names) {
    long visible = fields.stream().filter(field -> !field.hidden()).count();
    if (names.size() > visible) {
      throw SqlState.INVALID_COLUMN_REFERENCE.error(
          SqlText.name(owner) + " has " + visible + " columns, but " + names.size() + " names");
    }
    List<Field> renamed = new ArrayList<>(fields);
    Iterator<String> next = names.iterator();
    renamed.replaceAll(
        field -> field.hidden() || !next.hasNext() ? field : field.named(next.next()));
    return renamed;
  }

  /** Returns this scope as one side of a join, which may pad it with NULLs. */
  Scope joined(int offset, boolean padded) {
    if (offset == 0 && !padded) {
      return this;
    }
    UnaryOperator<List<Field>> move =
        list -> list.stream().map(field -> field.joined(offset, padded)).toList();
    return new Scope(
        move.apply(fields),
        sources.stream()
            .map(source -> new Source(source.name(), source.schemas(), move.apply(source.fields())))
            .toList());
  }

  Scope plus(Scope right) {
    return new Scope(
        Stream.concat(fields.stream(), right.fields.stream()).toList(),
        Stream.concat(sources.stream(), right.sources.stream()).toList());
  }

  /** Returns what a dotted name means here: a column, maybe qualified, and then struct fields. */
  @Nullable Field find(List<String> parts) {
    for (int column = parts.size() - 1; column >= 0; column--) {
      List<Field> candidates = fields;
      if (column > 0) {
        List<Source> named = sources(parts.subList(0, column));
        candidates =
            named.size() == 1
                ? named.get(0).fields()
                : named.stream().flatMap(source -> source.fields().stream()).toList();
      }
      Field field = single(parts.get(column), candidates);
      if (field != null) {
        for (String member : parts.subList(column + 1, parts.size())) {
          field = member(field.value(), member);
        }
        return field;
      }
    }
    return null;
  }

  List<Source> sources(List<String> qualifier) {
    int last = qualifier.size() - 1;
    String schema = String.join(".", qualifier.subList(0, last));
    List<Source> named = Names.matching(qualifier.get(last), sources, Source::name);
    if (last == 0) {
      return named;
    }
    if (last == 1 && named.isEmpty() && qualifier.get(1).contains(".")) {
      // The table t of schema a.b may be written "a"."b.t".
      return sources(List.of(String.join(".", qualifier).split("\\.", -1)));
    }
    List<Source> exact = named.stream().filter(each -> each.schemas().contains(schema)).toList();
    return !exact.isEmpty()
        ? exact
        : named.stream()
            .filter(each -> each.schemas().stream().anyMatch(schema::equalsIgnoreCase))
            .toList();
  }

  static Field member(Expression struct, String name) {
    Expression value = Functions.call("field", struct, Constant.of(name));
    String stored =
        struct.type().kind() == TypeKind.STRUCT
            ? Names.matching(name, struct.type().fields(), StructField::name).get(0).name()
            : name;
    return new Field(stored, value);
  }

  static @Nullable Field single(String name, List<Field> candidates) {
    List<Field> matches = Names.matching(name, candidates, Field::name);
    if (matches.size() > 1 && matches.stream().anyMatch(field -> !field.hidden())) {
      matches.removeIf(Field::hidden);
    }
    if (matches.size() > 1) {
      boolean byCase = matches.stream().map(Field::name).distinct().count() > 1;
      throw SqlState.AMBIGUOUS_COLUMN.error(
          "Column "
              + SqlText.name(name)
              + " is ambiguous; "
              + (byCase ? "write it in its exact case" : "qualify it with its table"));
    }
    matches.forEach(Field::checkPresent);
    return matches.isEmpty() ? null : matches.get(0);
  }
}
