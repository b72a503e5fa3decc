package io.lancejdbc.format.table;

import io.lancejdbc.format.proto.Manifests.BytesPair;
import io.lancejdbc.format.proto.Manifests.TextPair;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Reads protobuf's maps, which the generated classes hold as lists of entries. */
final class Pairs {
  private Pairs() {}

  static Map<String, String> ofText(List<TextPair> pairs) {
    Map<String, String> map = new LinkedHashMap<>();
    for (TextPair pair : pairs) {
      map.put(pair.getKey(), pair.getValue());
    }
    return map;
  }

  static Map<String, String> ofBytes(List<BytesPair> pairs) {
    Map<String, String> map = new LinkedHashMap<>();
    for (BytesPair pair : pairs) {
      map.put(pair.getKey(), pair.getValue().toStringUtf8());
    }
    return map;
  }
}
