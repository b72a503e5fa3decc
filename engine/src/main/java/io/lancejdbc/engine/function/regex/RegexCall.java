package io.lancejdbc.engine.function.regex;

import static io.lancejdbc.engine.type.DataType.BIGINT;
import static io.lancejdbc.engine.type.DataType.VARCHAR;

import io.lancejdbc.engine.error.SqlState;
import io.lancejdbc.engine.expr.Call;
import io.lancejdbc.engine.expr.ResultSize;
import io.lancejdbc.engine.function.FunctionDefinition;
import io.lancejdbc.engine.function.LastResult;
import io.lancejdbc.engine.type.DataType;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The arguments of a regular expression function in one row: a text, a pattern and options. */
final class RegexCall {
  /** What an argument after the pattern means. */
  enum Slot {
    REPLACEMENT(VARCHAR),
    FLAGS(VARCHAR),
    START(BIGINT),
    OCCURRENCE(BIGINT),
    END_OPTION(BIGINT),
    GROUP(BIGINT);

    @SuppressWarnings("ImmutableEnumChecker") // A type holds only unmodifiable lists.
    private final DataType type;

    Slot(DataType type) {
      this.type = type;
    }
  }

  /** Computes one row's result. */
  @FunctionalInterface
  interface Body {
    @Nullable Object apply(RegexCall call);
  }

  private static final int FIRST_SLOT = 2;

  private final Object[] values;
  private final List<Slot> slots;
  private final ResultSize size;
  private final LastResult<List<String>, Regex> compiled;

  private RegexCall(
      Object[] values,
      List<Slot> slots,
      ResultSize size,
      LastResult<List<String>, Regex> compiled) {
    this.values = values;
    this.slots = slots;
    this.size = size;
    this.compiled = compiled;
  }

  /** Adds a form for each number of leading slots, none included. */
  static void overloads(FunctionDefinition definition, DataType result, Body body, Slot... slots) {
    for (int count = 0; count <= slots.length; count++) {
      overload(definition, result, body, List.of(slots).subList(0, count));
    }
  }

  static void overload(
      FunctionDefinition definition, DataType result, Body body, List<Slot> slots) {
    DataType[] parameters =
        Stream.concat(Stream.of(VARCHAR, VARCHAR), slots.stream().map(slot -> slot.type))
            .toArray(DataType[]::new);
    definition.overload(result, implementation(body, slots), parameters);
  }

  static Call.Implementation implementation(Body body, List<Slot> slots) {
    return (call, context) -> {
      LastResult<List<String>, Regex> compiled =
          new LastResult<>(key -> Regex.compile(key.get(0), key.get(1), context.cancellation()));
      return ResultSize.limited(
              (values, size) -> body.apply(new RegexCall(values, slots, size, compiled)))
          .compile(call, context);
    };
  }

  String text() {
    return (String) values[0];
  }

  Regex regex() {
    return compiled.apply(List.of((String) values[1], string(Slot.FLAGS)));
  }

  ResultSize size() {
    return size;
  }

  boolean has(Slot slot) {
    return slots.contains(slot);
  }

  String string(Slot slot) {
    return has(slot) ? (String) values[FIRST_SLOT + slots.indexOf(slot)] : "";
  }

  /** Returns a number, whose lowest valid value is also its default. */
  long number(Slot slot, long least) {
    long number = has(slot) ? (long) values[FIRST_SLOT + slots.indexOf(slot)] : least;
    if (number < least) {
      String name = slot.name().toLowerCase(Locale.ROOT).replace('_', ' ');
      throw SqlState.INVALID_ARGUMENT.error(
          "The " + name + " of a match must be at least " + least + ", not " + number);
    }
    return number;
  }

  int group() {
    long group = number(Slot.GROUP, 0);
    int groups = regex().groups();
    if (group > groups) {
      throw SqlState.INVALID_ARGUMENT.error(
          "The regular expression has no group " + group + "; its last is " + groups);
    }
    return (int) group;
  }

  Regex.Matches matches() {
    String text = text();
    long skipped = number(Slot.START, 1) - 1;
    boolean beyond = skipped > 0 && skipped > text.codePointCount(0, text.length());
    return regex()
        .matches(text, beyond ? text.length() + 1 : text.offsetByCodePoints(0, (int) skipped));
  }
}
