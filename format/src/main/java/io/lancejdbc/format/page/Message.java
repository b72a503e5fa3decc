package io.lancejdbc.format.page;

import com.google.common.primitives.Longs;
import com.google.protobuf.ByteString;
import com.google.protobuf.CodedInputStream;
import com.google.protobuf.UnknownFieldSet;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;

/** A protobuf message of a file's metadata, read by field number. */
final class Message {
  private final UnknownFieldSet fields;

  Message(ByteString bytes) throws IOException {
    fields = UnknownFieldSet.parseFrom(bytes);
  }

  /** Fails unless a file is as this package expects, which leaves that file to the SDK. */
  static void expect(boolean condition) throws IOException {
    if (!condition) {
      throw new IOException("a page has an unexpected layout");
    }
  }

  /** Refuses any other field, since one that a newer writer adds may change what the rest mean. */
  Message only(Integer... known) throws IOException {
    expect(List.of(known).containsAll(fields.asMap().keySet()));
    return this;
  }

  boolean has(int field) {
    return fields.hasField(field);
  }

  /** Returns the number of the one field that is set. */
  int choice() throws IOException {
    Set<Integer> numbers = fields.asMap().keySet();
    expect(numbers.size() == 1);
    return numbers.iterator().next();
  }

  int number(int field) throws IOException {
    long[] values = numbers(field);
    long value = values.length == 0 ? 0 : values[0];
    expect(values.length <= 1 && value >= 0 && value <= Integer.MAX_VALUE);
    return (int) value;
  }

  long[] numbers(int field) throws IOException {
    List<Long> values = new ArrayList<>(fields.getField(field).getVarintList());
    for (ByteString packed : all(field)) {
      CodedInputStream input = packed.newCodedInput();
      while (!input.isAtEnd()) {
        values.add(input.readUInt64());
      }
    }
    return Longs.toArray(values);
  }

  ByteString bytes(int field) throws IOException {
    expect(all(field).size() == 1);
    return all(field).get(0);
  }

  Message message(int field) throws IOException {
    return new Message(bytes(field));
  }

  List<ByteString> all(int field) {
    return fields.getField(field).getLengthDelimitedList();
  }
}
