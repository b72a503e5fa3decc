package io.lancejdbc.format.arrow;

import com.google.common.primitives.Ints;
import com.google.common.primitives.Longs;
import io.lancejdbc.engine.error.SqlState;
import io.lancejdbc.engine.json.Json;
import io.lancejdbc.engine.json.JsonReader;
import java.io.ByteArrayOutputStream;
import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;

/** Turns JSON into the binary form that {@link Jsonb} reads. */
public final class JsonbWriter {
  private static final int NULL = 0;
  private static final int STRING = 1;
  private static final int NUMBER = 2;
  private static final int FALSE = 3;
  private static final int TRUE = 4;
  private static final int CONTAINER = 5;

  private static final byte SIGNED = 0x40;
  private static final byte UNSIGNED = 0x50;
  private static final byte DOUBLE = 0x60;

  private record Value(int kind, byte[] bytes) {}

  private JsonbWriter() {}

  /** Takes a document as {@link StoredJson} spells it. */
  public static byte[] bytes(String document) {
    Value value = value(JsonReader.parse(document));
    return value.kind() == CONTAINER ? value.bytes() : container(Jsonb.SCALAR, List.of(value));
  }

  private static Value value(Json json) {
    List<Value> parts = new ArrayList<>();
    if (json instanceof Json.Members object) {
      object.values().keySet().forEach(key -> parts.add(string(key)));
      object.values().values().forEach(member -> parts.add(value(member)));
      return new Value(CONTAINER, container(Jsonb.OBJECT | object.values().size(), parts));
    }
    if (json instanceof Json.Elements array) {
      array.values().forEach(element -> parts.add(value(element)));
      return new Value(CONTAINER, container(Jsonb.ARRAY | parts.size(), parts));
    }
    if (json instanceof Json.Text text) {
      return string(text.value());
    }
    String spelling = ((Json.Literal) json).spelling();
    return switch (spelling) {
      case "null" -> new Value(NULL, new byte[0]);
      case "false" -> new Value(FALSE, new byte[0]);
      case "true" -> new Value(TRUE, new byte[0]);
      default -> new Value(NUMBER, number(spelling));
    };
  }

  private static Value string(String text) {
    return new Value(STRING, text.getBytes(StandardCharsets.UTF_8));
  }

  private static byte[] container(int header, List<Value> parts) {
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    out.writeBytes(Ints.toByteArray(header));
    for (Value part : parts) {
      if (part.bytes().length > Jsonb.LENGTH_MASK) {
        throw SqlState.INVALID_JSON.error("Lance cannot keep a part of 256 MB in a JSON value");
      }
      out.writeBytes(Ints.toByteArray(part.kind() << Jsonb.KIND_SHIFT | part.bytes().length));
    }
    parts.forEach(part -> out.writeBytes(part.bytes()));
    return out.toByteArray();
  }

  /** Returns a tag and then the number, which as an integer has 1, 2, 4 or 8 bytes. */
  private static byte[] number(String spelling) {
    if (!StoredJson.isStoredAsInteger(spelling)) {
      return tagged(DOUBLE, Double.doubleToLongBits(Double.parseDouble(spelling)), Long.BYTES);
    }
    BigInteger whole = new BigInteger(spelling);
    if (whole.signum() == 0) {
      return new byte[1];
    }
    int bits = whole.bitLength() + (whole.signum() < 0 ? 1 : 0);
    int width = 1;
    while (width * Byte.SIZE < bits) {
      width *= 2;
    }
    return tagged(whole.signum() < 0 ? SIGNED : UNSIGNED, whole.longValue(), width);
  }

  private static byte[] tagged(byte tag, long value, int width) {
    return ByteBuffer.allocate(1 + width)
        .put(tag)
        .put(Longs.toByteArray(value), Long.BYTES - width, width)
        .array();
  }
}
