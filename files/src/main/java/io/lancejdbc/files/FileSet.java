package io.lancejdbc.files;

import com.google.common.cache.Cache;
import com.google.common.cache.CacheBuilder;
import io.lancejdbc.engine.error.SqlState;
import io.lancejdbc.engine.exec.Cancellation;
import io.lancejdbc.files.csv.CsvFile;
import io.lancejdbc.files.json.JsonFile;
import io.lancejdbc.files.parquet.ParquetFile;
import io.lancejdbc.files.source.FileContents;
import io.lancejdbc.files.source.FileFormat;
import io.lancejdbc.files.source.FileOptions;
import io.lancejdbc.files.source.FilePaths;
import io.lancejdbc.files.source.Folders;
import io.lancejdbc.files.source.ImportTarget;
import io.lancejdbc.files.source.SourceFile;
import io.lancejdbc.files.text.TextColumns;
import io.lancejdbc.files.text.TextEncoding;
import io.lancejdbc.format.store.LocalPaths;
import java.io.IOException;
import java.nio.charset.CharacterCodingException;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;

/** The files that one path means, each with its layout. */
record FileSet(List<FileContents> files) {
  private static final int MAX_CACHED_FILES = 1000;

  /**
   * A newer file is not cached, because it could be rewritten without changing its time or size.
   */
  private static final Duration SETTLED = Duration.ofSeconds(2);

  private static final Cache<Key, FileSet> CACHE =
      CacheBuilder.newBuilder()
          .concurrencyLevel(1)
          .softValues()
          .maximumWeight(MAX_CACHED_FILES)
          .<Key, FileSet>weigher((key, value) -> key.files().size())
          .build();

  private record Key(
      Path base,
      List<SourceFile> files,
      FileFormat format,
      FileOptions options,
      ImportTarget target) {}

  static FileSet open(
      String path, FileOptions options, ImportTarget target, Cancellation cancellation) {
    Path base = Folders.base(path);
    List<SourceFile> found = Folders.dataFiles(base, FilePaths.matching(path, cancellation));
    FileFormat format = formatOf(found, options);
    options.allow(
        "reading " + format,
        format.isDelimited()
            ? CsvFile.OPTIONS
            : format == FileFormat.PARQUET ? "" : JsonFile.OPTIONS);
    Key key = new Key(base, found, format, options, target);
    FileSet known = CACHE.getIfPresent(key);
    if (known != null) {
      return known;
    }
    Instant settled = Instant.now().minus(SETTLED);
    long bytes = found.stream().mapToLong(SourceFile::size).sum();
    cancellation.progress().beginPhase("Finding the column types", bytes);
    FileSet surveyed = survey(key, cancellation);
    cancellation.progress().endPhase();
    if (found.stream().allMatch(file -> file.modified().isBefore(settled))) {
      CACHE.put(key, surveyed);
    }
    return surveyed;
  }

  long rowCount() {
    return files.stream().mapToLong(FileContents::rowCount).sum();
  }

  private static FileFormat formatOf(List<SourceFile> files, FileOptions options) {
    FileFormat format = FileFormat.of(LocalPaths.fileName(files.get(0).path()), options);
    for (SourceFile file : files) {
      if (!options.has("format") && format.contradicts(LocalPaths.fileName(file.path()))) {
        throw SqlState.BAD_VALUE.error(
            files.get(0)
                + " and "
                + file
                + " are of different formats; narrow the pattern, or set the option format");
      }
    }
    return format;
  }

  private static FileSet survey(Key key, Cancellation cancellation) {
    TextColumns types = new TextColumns(key.options(), key.target());
    List<FileContents> files = new ArrayList<>();
    for (SourceFile file : key.files()) {
      cancellation.check();
      try {
        files.add(
            key.format() == FileFormat.PARQUET
                ? ParquetFile.survey(file, cancellation)
                : surveyText(file, key, types, cancellation));
      } catch (IOException e) {
        throw file.unreadable(e);
      }
    }
    return new FileSet(PartitionedFile.below(key.base(), files));
  }

  private static FileContents surveyText(
      SourceFile file, Key key, TextColumns types, Cancellation cancellation) throws IOException {
    TextEncoding encoding = TextEncoding.of(file, key.options());
    try {
      return key.format().isDelimited()
          ? CsvFile.survey(encoding, key.format(), key.options(), types, cancellation)
          : JsonFile.survey(encoding, key.format(), types, cancellation);
    } catch (CharacterCodingException e) {
      throw encoding.undecodable(cancellation);
    }
  }
}
