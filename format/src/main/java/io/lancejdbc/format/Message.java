package io.lancejdbc.format;

import com.google.common.collect.Iterables;
import com.google.common.primitives.Longs;
import com.google.protobuf.ByteString;
import com.google.protobuf.CodedInputStream;
import com.google.protobuf.UnknownFieldSet;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;

/**
 * A protobuf message of Lance's metadata, read by field number. Bytes that are not as expected
 * cause a {@link MalformedFileException}.
 */
public final class Message {
  private final UnknownFieldSet fields;

  public Message(ByteString bytes) throws MalformedFileException {
    CodedInputStream input = bytes.newCodedInput();
    // Fields share the message's bytes, so a manifest's fragments are not copied.
    input.enableAliasing(true);
    try {
      fields = UnknownFieldSet.parseFrom(input);
      input.checkLastTagWas(0);
    } catch (IOException e) {
      throw new MalformedFileException(e.getMessage(), e);
    }
  }

  /** Fails unless a condition on a file's bytes holds. */
  public static void expect(boolean condition) throws MalformedFileException {
    if (!condition) {
      throw new MalformedFileException("a page has an unexpected layout");
    }
  }

  /** Refuses any other field, since one that a newer writer adds may change what the rest mean. */
  public Message only(Integer... known) throws IOException {
    expect(List.of(known).containsAll(fields()));
    return this;
  }

  /** Returns the numbers of the fields that are set. */
  public Set<Integer> fields() {
    return fields.asMap().keySet();
  }

  public boolean has(int field) {
    return fields.hasField(field);
  }

  /** Returns the number of the one field that is set. */
  public int choice() throws IOException {
    Set<Integer> numbers = fields();
    expect(numbers.size() == 1);
    return numbers.iterator().next();
  }

  /** Returns a count or a size, which is 0 if it is absent and must fit an int. */
  public int number(int field) throws IOException {
    long[] values = numbers(field);
    long value = values.length == 0 ? 0 : values[0];
    expect(values.length <= 1 && value >= 0 && value <= Integer.MAX_VALUE);
    return (int) value;
  }

  /** Returns an integer of any size or sign, which is 0 if it is absent. */
  public long varint(int field) {
    List<Long> values = fields.getField(field).getVarintList();
    return values.isEmpty() ? 0 : Iterables.getLast(values);
  }

  /** Returns a repeated integer, packed or not. */
  public long[] numbers(int field) throws IOException {
    List<Long> values = new ArrayList<>(fields.getField(field).getVarintList());
    for (ByteString packed : all(field)) {
      CodedInputStream input = packed.newCodedInput();
      while (!input.isAtEnd()) {
        values.add(input.readUInt64());
      }
    }
    return Longs.toArray(values);
  }

  /** Returns a string, which is empty if it is absent. */
  public String text(int field) {
    return !all(field).isEmpty() ? all(field).get(all(field).size() - 1).toStringUtf8() : "";
  }

  /** Returns a field that must occur once. */
  public ByteString bytes(int field) throws IOException {
    expect(all(field).size() == 1);
    return all(field).get(0);
  }

  /** Returns a message that must occur once. */
  public Message message(int field) throws IOException {
    return new Message(bytes(field));
  }

  public List<Message> messages(int field) throws IOException {
    List<Message> messages = new ArrayList<>();
    for (ByteString bytes : all(field)) {
      messages.add(new Message(bytes));
    }
    return messages;
  }

  public List<ByteString> all(int field) {
    return fields.getField(field).getLengthDelimitedList();
  }
}
