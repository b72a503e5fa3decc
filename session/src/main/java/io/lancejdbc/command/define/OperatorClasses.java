package io.lancejdbc.command.define;

import io.lancejdbc.engine.error.SqlState;
import io.lancejdbc.engine.type.SqlText;
import io.lancejdbc.parser.Definition;
import io.lancejdbc.storage.index.IndexKind;
import io.lancejdbc.storage.index.IndexOptions;
import java.util.LinkedHashMap;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** PostgreSQL's operator classes, of which pgvector's name the metric of an index. */
final class OperatorClasses {
  private static final Pattern VECTOR =
      Pattern.compile("(?:vector|halfvec|sparsevec|bit)_(l2|cosine|ip|l1|hamming|jaccard)_ops");

  /** These ask for what an index does here anyway. */
  private static final Pattern USUAL =
      Pattern.compile("(text|varchar|bpchar)_pattern_ops|(array|jsonb|jsonb_path)_ops");

  private OperatorClasses() {}

  /** Returns the options of an index, with the metric that an operator class names. */
  static Map<String, String> options(Definition.CreateIndex index) {
    IndexKind kind = IndexKind.parse(index.method());
    Map<String, String> options =
        new LinkedHashMap<>(new IndexOptions(kind.name(), index.options()).given());
    for (Definition.IndexColumn column : index.columns()) {
      String name = column.operatorClass();
      String metric = name == null ? null : metric(name.toLowerCase(Locale.ROOT), kind);
      if (metric != null && options.put("metric", metric) != null) {
        throw SqlState.INVALID_ARGUMENT.error(
            "Operator class " + name + " names the metric; leave the option out");
      }
    }
    return options;
  }

  private static @Nullable String metric(String name, IndexKind kind) {
    Matcher vector = VECTOR.matcher(name);
    if (!(kind.isVector() ? vector : USUAL.matcher(name)).matches()) {
      throw SqlState.NO_SUCH_OBJECT
          .error("An index of kind " + kind + " has no operator class " + SqlText.name(name))
          .about(name);
    }
    if (!kind.isVector()) {
      return null;
    }
    return switch (vector.group(1)) {
      case "l2", "cosine" -> vector.group(1);
      case "ip" -> "dot";
      default ->
          throw SqlState.NOT_SUPPORTED
              .error("No index serves the distance of " + name)
              .withRemedy("leave the index out, and the search is exact");
    };
  }
}
