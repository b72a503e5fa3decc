package io.lancejdbc.files.parquet;

import io.lancejdbc.engine.exec.ExecutionContext;
import io.lancejdbc.engine.exec.Operator;
import io.lancejdbc.engine.parallel.Streams;
import io.lancejdbc.engine.spill.ScratchFolder;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import org.apache.parquet.format.ColumnChunk;
import org.apache.parquet.format.ColumnMetaData;
import org.apache.parquet.format.RowGroup;
import org.jspecify.annotations.Nullable;

/**
 * Reads a large Parquet file a few row groups at a time. Arrow's scanner fetches all that it needs
 * of a file at once, and cannot be told otherwise from Java, so it is given one small copy after
 * another.
 */
final class ParquetSlices {
  private static final long SLICE_BYTES = 32 << 20;
  private static final int SLICES_IN_MEMORY_LIMIT = 16;

  private final ParquetFile parquet;
  private final List<Integer> columns;
  private final Set<String> names;
  private final ExecutionContext context;
  private final ParquetFooter footer;
  private final Deque<RowGroup> waiting;
  private final int groupCount;
  private final boolean retyped;
  private @Nullable ScratchFolder copy;

  private ParquetSlices(ParquetFile parquet, List<Integer> columns, ExecutionContext context)
      throws IOException {
    this.parquet = parquet;
    this.columns = columns;
    this.names = columns.stream().map(parquet.names()::get).collect(Collectors.toSet());
    this.context = context;
    this.footer = ParquetFooter.read(parquet.file().path());
    this.waiting = new ArrayDeque<>(footer.metadata().getRow_groups());
    this.groupCount = waiting.size();
    // The scanner compares the types of all the columns, also of those that it does not read.
    this.retyped = footer.leaves().contains(ParquetLeaf.INT96);
    footer.declareInt96AsBytes();
  }

  static Operator open(ParquetFile parquet, List<Integer> columns, ExecutionContext context) {
    try {
      ParquetSlices slices = new ParquetSlices(parquet, columns, context);
      return Streams.chain(slices::next, slices::deleteCopy);
    } catch (IOException e) {
      throw parquet.file().unreadable(e);
    }
  }

  private @Nullable Operator next() {
    deleteCopy();
    context.cancellation().check();
    long room = Math.min(SLICE_BYTES, context.settings().memoryLimit() / SLICES_IN_MEMORY_LIMIT);
    List<RowGroup> slice = new ArrayList<>();
    while (!waiting.isEmpty() && (slice.isEmpty() || room > 0)) {
      RowGroup group = waiting.remove();
      room -= needed(group).stream().mapToLong(ColumnMetaData::getTotal_uncompressed_size).sum();
      slice.add(group);
    }
    if (slice.isEmpty()) {
      return null;
    }
    try {
      parquet.file().checkUnchanged();
      boolean whole = slice.size() == groupCount && !retyped;
      return new ParquetRows(
          parquet.file(), whole ? parquet.file().path() : copy(slice), parquet.schema(), columns);
    } catch (IOException e) {
      throw parquet.file().unreadable(e);
    }
  }

  /** The copy's footer lists every column, but only the needed ones have their bytes. */
  private Path copy(List<RowGroup> slice) throws IOException {
    ScratchFolder folder =
        ScratchFolder.in(Files.createDirectories(context.settings().tempDirectory()), "parquet");
    copy = folder;
    Path path = Files.createFile(folder.path().resolve("slice.parquet"));
    long end;
    try (FileChannel in = FileChannel.open(parquet.file().path());
        FileChannel out = FileChannel.open(path, StandardOpenOption.WRITE)) {
      out.write(ByteBuffer.wrap(ParquetFooter.MAGIC));
      for (RowGroup group : slice) {
        for (ColumnMetaData chunk : needed(group)) {
          move(chunk, in, out);
        }
      }
      end = out.position();
    }
    footer
        .metadata()
        .setRow_groups(slice)
        .setNum_rows(slice.stream().mapToLong(RowGroup::getNum_rows).sum());
    new ParquetFooter(footer.metadata(), end).write(path);
    return path;
  }

  private static void move(ColumnMetaData chunk, FileChannel in, FileChannel out)
      throws IOException {
    long data = chunk.getData_page_offset();
    long dictionary = chunk.getDictionary_page_offset();
    long start = dictionary > 0 && (dictionary < data || data == 0) ? dictionary : data;
    long shift = out.position() - start;
    for (long done = 0; done < chunk.getTotal_compressed_size(); ) {
      long moved =
          start < 0 ? 0 : in.transferTo(start + done, chunk.getTotal_compressed_size() - done, out);
      if (moved == 0) {
        throw new IOException("a column lies outside the file");
      }
      done += moved;
    }
    chunk.setData_page_offset(Math.max(data, start) + shift);
    if (start == dictionary) {
      chunk.setDictionary_page_offset(start + shift);
    } else {
      chunk.unsetDictionary_page_offset();
    }
  }

  private List<ColumnMetaData> needed(RowGroup group) {
    return group.getColumns().stream()
        .map(ColumnChunk::getMeta_data)
        .filter(
            chunk ->
                chunk != null
                    && chunk.getPath_in_schemaSize() > 0
                    && names.contains(chunk.getPath_in_schema().get(0)))
        .toList();
  }

  private void deleteCopy() {
    ScratchFolder folder = copy;
    copy = null;
    try {
      if (folder != null) {
        folder.close();
      }
    } catch (IOException e) {
      throw parquet.file().unreadable(e);
    }
  }
}
