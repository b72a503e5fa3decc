package io.lancejdbc.format.table;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.common.primitives.Longs;
import com.google.protobuf.ByteString;
import io.lancejdbc.engine.exec.Cancellation;
import io.lancejdbc.format.MalformedFileException;
import io.lancejdbc.format.RowAddress;
import io.lancejdbc.format.proto.Manifests.Manifest;
import io.lancejdbc.format.proto.Sequences.NumberArray;
import io.lancejdbc.format.proto.Sequences.RowIdList;
import io.lancejdbc.format.proto.Sequences.SegmentEntry;
import io.lancejdbc.format.proto.Sequences.VersionRuns;
import io.lancejdbc.format.store.Stores;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;

class RowIdsTest {
  @Test
  void everyKindOfSegmentGivesItsIdsAndFindsTheirRows() throws IOException {
    Random random = new Random(1);
    for (int round = 0; round < 50; round++) {
      Manifest.Builder table = Manifest.newBuilder().setVersion(1);
      table.getWriterBuilder().setLibrary("test");
      List<List<Long>> expected = new ArrayList<>();
      List<Integer> places = new ArrayList<>(IntStream.range(0, 30).boxed().toList());
      Collections.shuffle(places, random);
      for (int fragment = 0; fragment < 6; fragment++) {
        List<Long> ids = new ArrayList<>();
        RowIdList.Builder list = RowIdList.newBuilder();
        for (int kind = 0; kind < 5; kind++) {
          list.addSegments(segment(kind, places.get(5 * fragment + kind), random, ids));
        }
        expected.add(ids);
        table
            .addFragmentsBuilder()
            .setId(fragment)
            .setPhysicalRows(ids.size())
            .setInlineRowIds(list.build().toByteString());
      }
      check(manifest(table.build()), expected, random);
    }
  }

  private static void check(TableManifest table, List<List<Long>> expected, Random random)
      throws IOException {
    Map<Long, Long> addresses = new HashMap<>();
    for (Fragment fragment : table.fragments()) {
      List<Long> ids = expected.get(fragment.id());
      for (int i = 0; i < 30; i++) {
        int from = random.nextInt(ids.size());
        long[] read = new long[1 + random.nextInt(ids.size() - from + 1)];
        fragment.rowIds().read(from, read, 1, read.length - 1);
        assertThat(Longs.asList(read).subList(1, read.length))
            .isEqualTo(ids.subList(from, from + read.length - 1));
      }
      for (int offset = 0; offset < ids.size(); offset++) {
        addresses.put(ids.get(offset), RowAddress.of(fragment.id(), offset));
      }
    }
    Map<Long, Long> found = new HashMap<>();
    for (long id = -1; id < 31 * 400; id++) {
      found.put(id, table.rowIdIndex().address(id, new Cancellation()));
    }
    found.values().removeIf(address -> address == RowIdIndex.ABSENT);
    assertThat(found.equals(addresses)).isTrue();
  }

  /** A range keeps to the first 300 ids of its place, and a list takes one of the rest of any. */
  private static SegmentEntry segment(int kind, int place, Random random, List<Long> ids) {
    long start = place * 400L;
    long end = start + 1 + random.nextInt(300);
    double share = kind == 0 ? 1 : random.nextBoolean() ? 0.02 : random.nextDouble();
    List<Long> kept =
        (kind < 3
                ? LongStream.range(start, end)
                : LongStream.range(0, 30).map(i -> 400 * i + 300 + place))
            .filter(id -> random.nextDouble() < share)
            .boxed()
            .collect(Collectors.toList());
    SegmentEntry.Builder entry = SegmentEntry.newBuilder();
    switch (kind) {
      case 0 -> entry.getRangeBuilder().setStart(start).setEnd(end);
      case 1 -> {
        List<Long> holes =
            LongStream.range(start, end).boxed().filter(id -> !kept.contains(id)).toList();
        entry.getRangeWithHolesBuilder().setStart(start).setEnd(end).setHoles(array(holes, random));
      }
      case 2 -> {
        BitSet bits = new BitSet();
        kept.forEach(id -> bits.set((int) (id - start)));
        byte[] bytes = Arrays.copyOf(bits.toByteArray(), (int) (end - start + 7) / 8);
        entry
            .getRangeWithBitmapBuilder()
            .setStart(start)
            .setEnd(end)
            .setBitmap(ByteString.copyFrom(bytes));
      }
      case 3 -> entry.setSortedArray(array(kept, random));
      default -> {
        Collections.shuffle(kept, random);
        entry.setArray(array(kept, random));
      }
    }
    ids.addAll(kept);
    return entry.build();
  }

  private static NumberArray array(List<Long> numbers, Random random) {
    int width = 2 << random.nextInt(3);
    long base = width == 8 || numbers.isEmpty() ? 0 : Collections.min(numbers);
    ByteBuffer bytes =
        ByteBuffer.allocate(numbers.size() * width + 8).order(ByteOrder.LITTLE_ENDIAN);
    for (int i = 0; i < numbers.size(); i++) {
      bytes.putLong(i * width, numbers.get(i) - base);
    }
    NumberArray.Builder array = NumberArray.newBuilder();
    (width == 2
            ? array.getTwoBytesBuilder()
            : width == 4 ? array.getFourBytesBuilder() : array.getEightBytesBuilder())
        .setBase(base)
        .setLittleEndian(ByteString.copyFrom(bytes, numbers.size() * width));
    return array.build();
  }

  @Test
  void lineageIsReadByRunsAndMustCoverItsFragment() throws IOException {
    VersionRuns.Builder runs = VersionRuns.newBuilder();
    runs.addRunsBuilder().setVersion(7).getRowsBuilder().getRangeBuilder().setEnd(2);
    runs.addRunsBuilder().setVersion(8).getRowsBuilder().getRangeBuilder().setEnd(0);
    runs.addRunsBuilder().setVersion(9).getRowsBuilder().getRangeBuilder().setEnd(3);
    ByteString bytes = runs.build().toByteString();
    long[] read = new long[3];
    RowVersions.parse(bytes, 5).read(1, read, 0, 3);
    assertThat(read).containsExactly(7, 9, 9);
    assertThat(RowVersions.parse(ByteString.EMPTY, 5).get(4)).isOne();
    assertThatThrownBy(() -> RowVersions.parse(bytes, 6))
        .isInstanceOf(MalformedFileException.class);
  }

  private static TableManifest manifest(Manifest proto) throws IOException {
    byte[] message = proto.toByteArray();
    ByteBuffer file = ByteBuffer.allocate(message.length + 20).order(ByteOrder.LITTLE_ENDIAN);
    file.putInt(message.length).put(message).putLong(0).putInt(0).put("LANC".getBytes(UTF_8));
    return TableManifest.parse(
        Stores.open("t.lance", Map.of()), "_versions/1.manifest", file.array());
  }
}
