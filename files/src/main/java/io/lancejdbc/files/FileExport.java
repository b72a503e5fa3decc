package io.lancejdbc.files;

import io.lancejdbc.engine.column.Batch;
import io.lancejdbc.engine.error.QueryException;
import io.lancejdbc.engine.error.SqlState;
import io.lancejdbc.engine.exec.ExecutionContext;
import io.lancejdbc.engine.exec.Operator;
import io.lancejdbc.engine.parallel.Streams;
import io.lancejdbc.engine.spill.ScratchFolder;
import io.lancejdbc.engine.type.DataType;
import io.lancejdbc.files.csv.CsvWriter;
import io.lancejdbc.files.json.JsonWriter;
import io.lancejdbc.files.parquet.ParquetWriter;
import io.lancejdbc.files.source.ColumnNames;
import io.lancejdbc.files.source.FileFormat;
import io.lancejdbc.files.source.FileOptions;
import io.lancejdbc.files.source.FilePaths;
import io.lancejdbc.files.source.SourceFile;
import io.lancejdbc.storage.natives.ParquetLibrary;
import java.io.BufferedWriter;
import java.io.IOException;
import java.io.OutputStream;
import java.io.OutputStreamWriter;
import java.io.Writer;
import java.nio.channels.FileChannel;
import java.nio.charset.StandardCharsets;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.time.ZoneId;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.UnaryOperator;
import java.util.zip.GZIPOutputStream;

/** Writes rows to a file that appears whole or not at all, for COPY TO. */
public final class FileExport {
  private final Path target;
  private final FileFormat format;
  private final FileOptions options;
  private final boolean overwrite;

  /** Checks the path and the options. */
  public FileExport(String path, Map<String, String> written) {
    target = FilePaths.local(path);
    options = FileOptions.of(written);
    format = FileFormat.of(path, options);
    options.allow(
        "writing " + format,
        "overwrite"
            + (format == FileFormat.PARQUET ? "" : " compression")
            + (format.isDelimited() ? " " + CsvWriter.OPTIONS : ""));
    overwrite = options.flag("overwrite", false);
    if (format == FileFormat.PARQUET && hasGzipExtension()) {
      throw SqlState.NOT_SUPPORTED.error("A Parquet file cannot be packed with gzip");
    }
    if (format == FileFormat.PARQUET) {
      ParquetLibrary.ensureLoaded();
    }
    if (Files.exists(target) && !Files.isRegularFile(target)) {
      throw FilePaths.failure("write", target, new IOException("it is not a regular file"));
    }
    if (!overwrite && Files.exists(target, LinkOption.NOFOLLOW_LINKS)) {
      throw exists();
    }
  }

  /** Writes and closes a stream, and returns its number of rows. */
  public long write(
      List<String> labels, List<DataType> types, Operator stream, ExecutionContext context) {
    AtomicLong count = new AtomicLong();
    UnaryOperator<Batch> tally =
        batch -> {
          count.addAndGet(batch.size());
          context.cancellation().progress().wrote(batch.size());
          return batch;
        };
    try (Operator rows = Streams.map(stream, context.cancellation(), tally)) {
      Path real = Files.exists(target) ? target.toRealPath() : target;
      try (ScratchFolder scratch =
          ScratchFolder.hiddenIn(Objects.requireNonNull(real.getParent()))) {
        Path empty = Files.createDirectory(scratch.path().resolve("file"));
        Path whole = writeInto(empty, ColumnNames.distinct(labels), types, rows, context);
        context.cancellation().check();
        publish(whole, real);
      }
      return count.get();
    } catch (IOException e) {
      throw FilePaths.failure("write", target, e);
    }
  }

  private Path writeInto(
      Path scratch,
      List<String> names,
      List<DataType> types,
      Operator rows,
      ExecutionContext context)
      throws IOException {
    if (format == FileFormat.PARQUET) {
      return ParquetWriter.write(scratch, names, types, rows, context);
    }
    String compression = options.choice("compression", "gzip", "none");
    boolean gzip = compression == null ? hasGzipExtension() : compression.equals("gzip");
    Path path = scratch.resolve("rows");
    ZoneId zone = context.settings().zone();
    try (OutputStream file = Files.newOutputStream(path);
        Writer out =
            new BufferedWriter(
                new OutputStreamWriter(
                    gzip ? new GZIPOutputStream(file, SourceFile.BUFFER_SIZE) : file,
                    StandardCharsets.UTF_8),
                SourceFile.BUFFER_SIZE)) {
      if (format.isDelimited()) {
        new CsvWriter(format, options, names, zone).write(rows, out);
      } else {
        JsonWriter.write(names, rows, format == FileFormat.JSON, zone, out);
      }
    }
    return path;
  }

  private void publish(Path whole, Path real) throws IOException {
    try (FileChannel file = FileChannel.open(whole, StandardOpenOption.WRITE)) {
      file.force(true);
    }
    if (overwrite) {
      if (Files.exists(real)
          && real.getFileSystem().supportedFileAttributeViews().contains("posix")) {
        Files.setPosixFilePermissions(whole, Files.getPosixFilePermissions(real));
      }
      Files.move(whole, real, StandardCopyOption.ATOMIC_MOVE);
      return;
    }
    try {
      linkOrMove(whole, real);
    } catch (FileAlreadyExistsException e) {
      throw exists();
    }
  }

  /** A hard link fails atomically if the file exists, but not every file system has links. */
  private static void linkOrMove(Path whole, Path real) throws IOException {
    try {
      Files.createLink(real, whole);
    } catch (FileSystemException | UnsupportedOperationException e) {
      Files.move(whole, real);
    }
  }

  private boolean hasGzipExtension() {
    return target.toString().toLowerCase(Locale.ROOT).matches("(?s).*\\.gz(ip)?");
  }

  private QueryException exists() {
    return SqlState.FILE_EXISTS.error(
        FilePaths.quoted(target) + " exists; add the option (overwrite) to replace it");
  }
}
