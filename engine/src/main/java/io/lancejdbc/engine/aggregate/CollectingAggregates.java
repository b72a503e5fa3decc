package io.lancejdbc.engine.aggregate;

import io.lancejdbc.engine.aggregate.AggregateFunction.Trait;
import io.lancejdbc.engine.column.BoxedValues;
import io.lancejdbc.engine.column.BytesColumn;
import io.lancejdbc.engine.column.HeapColumn;
import io.lancejdbc.engine.error.SqlState;
import io.lancejdbc.engine.json.Json;
import io.lancejdbc.engine.json.JsonValues;
import io.lancejdbc.engine.text.ValueText;
import io.lancejdbc.engine.type.DataType;
import io.lancejdbc.engine.type.TypeKind;
import java.io.ByteArrayOutputStream;
import java.nio.charset.StandardCharsets;
import java.time.ZoneId;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.StringJoiner;
import java.util.function.IntUnaryOperator;
import org.jspecify.annotations.Nullable;

/** The aggregates that put a group's values together in a string, an array or JSON. */
final class CollectingAggregates {
  private static final char DEFAULT_SEPARATOR = ',';

  private CollectingAggregates() {}

  static void defineIn(Aggregates all) {
    all.define(
        "string_agg",
        "value [, separator]",
        CollectingAggregates::stringAggregate,
        "listagg",
        "group_concat");
    all.define(
        "array_agg",
        "value",
        call ->
            call.reducing(
                DataType.array(call.arity(1, 1).type(0)),
                (arguments, rowAt, count, zone) -> array(arguments.get(0), rowAt, count),
                Trait.FOLLOWS_ORDER,
                Trait.KEEPS_NULLS),
        "list",
        "collect");
    all.define(
        "json_agg",
        "value",
        call -> json(call.arity(1, 1), CollectingAggregates::jsonArray),
        "json_group_array",
        "jsonb_agg");
    all.define(
        "json_arrayagg",
        "value",
        call ->
            call.arity(1, 1)
                .reducing(DataType.JSON, CollectingAggregates::jsonArray, Trait.FOLLOWS_ORDER));
    all.define(
        "json_object_agg",
        "key, value",
        call -> json(call.arity(2, 2), CollectingAggregates::jsonObject),
        "json_objectagg",
        "json_group_object",
        "jsonb_object_agg");
  }

  private static AggregateFunction stringAggregate(CallSite call) {
    boolean binary = call.arity(1, 2).type(0).kind() == TypeKind.VARBINARY;
    DataType result = binary ? DataType.VARBINARY : DataType.VARCHAR;
    if (call.count() == 2) {
      call.require(1, type -> type.kind() == result.kind(), result);
    }
    return call.reducing(
        result, CollectingAggregates::join, Trait.FOLLOWS_ORDER, Trait.KEEPS_LATER_NULLS);
  }

  private static AggregateFunction json(CallSite call, Reducer reducer) {
    return call.reducing(DataType.JSON, reducer, Trait.FOLLOWS_ORDER, Trait.KEEPS_NULLS);
  }

  private static Object join(
      List<HeapColumn> arguments, IntUnaryOperator rowAt, int count, ZoneId zone) {
    HeapColumn values = arguments.get(0);
    ByteArrayOutputStream joined = new ByteArrayOutputStream();
    for (int i = 0; i < count; i++) {
      int row = rowAt.applyAsInt(i);
      if (i > 0 && arguments.size() == 1) {
        joined.write(DEFAULT_SEPARATOR);
      } else if (i > 0) {
        write(joined, arguments.get(1), row, zone);
      }
      write(joined, values, row, zone);
    }
    return values.type().kind() == TypeKind.VARBINARY
        ? joined.toByteArray()
        : joined.toString(StandardCharsets.UTF_8);
  }

  private static void write(ByteArrayOutputStream out, HeapColumn column, int row, ZoneId zone) {
    if (column.isNull(row)) {
      return;
    }
    if (column instanceof BytesColumn bytes && column.type().kind() != TypeKind.UUID) {
      out.write(bytes.data(), bytes.starts()[row], bytes.lengths()[row]);
    } else {
      out.writeBytes(text(column, row, zone).getBytes(StandardCharsets.UTF_8));
    }
  }

  private static Object array(HeapColumn values, IntUnaryOperator rowAt, int count) {
    @Nullable Object[] elements = new Object[count];
    for (int i = 0; i < count; i++) {
      elements[i] = values.get(rowAt.applyAsInt(i));
    }
    return BoxedValues.listOf(elements);
  }

  private static Object jsonArray(
      List<HeapColumn> arguments, IntUnaryOperator rowAt, int count, ZoneId zone) {
    HeapColumn values = arguments.get(0);
    StringJoiner json = new StringJoiner(",", "[", "]");
    for (int i = 0; i < count; i++) {
      json.add(JsonValues.toJson(values.get(rowAt.applyAsInt(i)), values.type(), zone));
    }
    return json.toString();
  }

  private static Object jsonObject(
      List<HeapColumn> arguments, IntUnaryOperator rowAt, int count, ZoneId zone) {
    HeapColumn keys = arguments.get(0);
    HeapColumn values = arguments.get(1);
    Map<String, String> members = new LinkedHashMap<>();
    for (int i = 0; i < count; i++) {
      int row = rowAt.applyAsInt(i);
      if (keys.isNull(row)) {
        throw SqlState.NULL_NOT_ALLOWED.error(
            "A key of json_object_agg is NULL; leave such rows out with FILTER");
      }
      members.put(text(keys, row, zone), JsonValues.toJson(values.get(row), values.type(), zone));
    }
    StringJoiner json = new StringJoiner(",", "{", "}");
    members.forEach((key, value) -> json.add(new Json.Text(key).text() + ':' + value));
    return json.toString();
  }

  private static String text(HeapColumn column, int row, ZoneId zone) {
    return ValueText.format(Objects.requireNonNull(column.get(row)), column.type(), zone);
  }
}
