package io.lancejdbc.storage.index;

import com.fasterxml.jackson.databind.JsonNode;
import io.lancejdbc.engine.error.SqlState;
import io.lancejdbc.engine.type.DataType;
import io.lancejdbc.engine.type.SqlText;
import io.lancejdbc.engine.type.TypeKind;
import java.util.Locale;
import java.util.UUID;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The kinds of index that can be created, and the columns that each takes. */
public enum IndexKind {
  BTREE,
  BITMAP,
  LABEL_LIST,
  NGRAM,
  ZONEMAP,
  INVERTED,
  IVF_FLAT,
  IVF_PQ,
  IVF_HNSW_SQ;

  private static final int MAX_ZONE_ROWS = 1 << 24;

  public static IndexKind parse(@Nullable String method) {
    String name = method == null ? "BTREE" : method.toUpperCase(Locale.ROOT);
    String usual =
        switch (name) {
          case "HASH" -> "BTREE";
          case "BRIN" -> "ZONEMAP";
          case "GIN" -> "LABEL_LIST";
          case "FTS" -> "INVERTED";
          case "IVFFLAT" -> "IVF_FLAT";
          case "HNSW" -> "IVF_HNSW_SQ";
          default -> name;
        };
    return Stream.of(values())
        .filter(kind -> kind.name().equals(usual))
        .findFirst()
        .orElseThrow(
            () ->
                SqlState.NO_SUCH_OBJECT.error(
                    "There is no index method "
                        + SqlText.name(name)
                        + "; use one of "
                        + names(kind -> true)));
  }

  public boolean isVector() {
    return name().startsWith("IVF_");
  }

  public void check(String column, DataType type) {
    if (!takes(type)) {
      String others = names(kind -> kind.takes(type));
      throw SqlState.TYPE_MISMATCH.error(
          "An index of kind "
              + this
              + " does not take column "
              + column
              + " of type "
              + type
              + (others.isEmpty() ? "" : "; after USING name one of " + others));
    }
  }

  public boolean takes(DataType type) {
    return switch (this) {
      case BTREE, BITMAP, ZONEMAP -> isOrdered(type);
      case LABEL_LIST -> type.kind() == TypeKind.ARRAY && isOrdered(type.element());
      case NGRAM -> type.kind() == TypeKind.VARCHAR;
      case INVERTED -> isText(type);
      case IVF_FLAT, IVF_PQ, IVF_HNSW_SQ -> type.kind() == TypeKind.VECTOR;
    };
  }

  private static boolean isOrdered(DataType type) {
    return switch (type.kind()) {
      case BOOLEAN, VARCHAR, VARBINARY, UUID, DATE, TIME, TIMESTAMP, TIMESTAMPTZ, INTERVAL -> true;
      default -> type.isNumeric();
    };
  }

  /** Returns Lance's settings for an index that is not over vectors. */
  public JsonNode scalarSettings(IndexOptions options) {
    if (this == INVERTED) {
      return Tokenizer.of(options).settings();
    }
    String zone = this == BTREE ? "zone_size" : this == ZONEMAP ? "rows_per_zone" : null;
    int rows = zone == null ? 0 : options.number(zone, 0, 1, MAX_ZONE_ROWS);
    return rows == 0 ? IndexSettings.empty() : IndexSettings.empty().put(zone, rows);
  }

  /** Tells whether a column of some type can be searched for words. */
  public static boolean isText(DataType type) {
    return (type.kind() == TypeKind.ARRAY ? type.element() : type).kind() == TypeKind.VARCHAR;
  }

  private static String names(Predicate<IndexKind> test) {
    return Stream.of(values()).filter(test).map(IndexKind::name).collect(Collectors.joining(", "));
  }
}
