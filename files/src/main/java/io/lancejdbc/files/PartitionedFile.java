package io.lancejdbc.files;

import io.lancejdbc.engine.exec.ExecutionContext;
import io.lancejdbc.engine.exec.Operator;
import io.lancejdbc.engine.type.DataType;
import io.lancejdbc.files.source.FileContents;
import io.lancejdbc.files.source.FileContents.Naming;
import io.lancejdbc.files.source.SourceFile;
import io.lancejdbc.files.text.WrittenDate;
import io.lancejdbc.format.store.LocalPaths;
import io.lancejdbc.storage.TableColumn;
import java.net.URLDecoder;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** A file with the partition columns that folders such as {@code year=2030} add to it. */
record PartitionedFile(FileContents stored, List<String> names, List<Partition> partitions)
    implements FileContents {
  private static final Pattern FOLDER = Pattern.compile("(?s)([^=]+)=(.*)");
  private static final Pattern INTEGER = Pattern.compile("0|-?[1-9][0-9]{0,14}");
  private static final String NULL = "__HIVE_DEFAULT_PARTITION__";

  /** Gives each file the columns of the folders that lie between a base and it. */
  static List<FileContents> below(Path base, List<FileContents> files) {
    List<Map<String, Optional<String>>> values = files.stream().map(f -> values(base, f)).toList();
    Map<String, DataType> types = new HashMap<>();
    for (Map<String, Optional<String>> ofFile : values) {
      ofFile.forEach(
          (name, value) ->
              value.ifPresent(
                  text ->
                      types.merge(name, type(text), (a, b) -> a.equals(b) ? a : DataType.VARCHAR)));
    }
    List<FileContents> widened = new ArrayList<>();
    for (FileContents file : files) {
      List<String> names = new ArrayList<>(file.names());
      List<Partition> partitions = new ArrayList<>();
      values
          .get(widened.size())
          .forEach(
              (name, value) -> {
                names.add(name);
                partitions.add(
                    new Partition(value.orElse(null), types.getOrDefault(name, DataType.VARCHAR)));
              });
      widened.add(partitions.isEmpty() ? file : new PartitionedFile(file, names, partitions));
    }
    return List.copyOf(widened);
  }

  @Override
  public @Nullable Partition partition(int column) {
    int index = column - stored.names().size();
    return index < 0 ? null : partitions.get(index);
  }

  @Override
  public DataType type(int column) {
    Partition partition = partition(column);
    return partition == null ? stored.type(column) : partition.type();
  }

  @Override
  public SourceFile file() {
    return stored.file();
  }

  @Override
  public Naming naming() {
    return stored.naming();
  }

  @Override
  public long rowCount() {
    return stored.rowCount();
  }

  @Override
  public List<String> warnings() {
    return stored.warnings();
  }

  @Override
  public Operator read(List<Integer> columns, List<TableColumn> targets, ExecutionContext context) {
    return stored.read(columns, targets, context);
  }

  /** A file's own column hides a partition column. A file without a header gets none. */
  private static Map<String, Optional<String>> values(Path base, FileContents file) {
    Map<String, Optional<String>> values = new LinkedHashMap<>();
    Path path = file.file().path();
    boolean named = file.naming() != Naming.NONE && !file.names().isEmpty();
    for (int i = base.getNameCount(); named && i < path.getNameCount() - 1; i++) {
      Matcher folder =
          FOLDER.matcher(LocalPaths.fileName(path.getRoot().resolve(path.subpath(0, i + 1))));
      if (folder.matches()) {
        String name = unescaped(folder.group(1));
        if (file.names().stream().noneMatch(name::equalsIgnoreCase)) {
          values.put(name, Optional.of(unescaped(folder.group(2))).filter(v -> !v.equals(NULL)));
        }
      }
    }
    return values;
  }

  private static DataType type(String text) {
    boolean day = text.length() == 10 && WrittenDate.startsWithIsoDay(text);
    return INTEGER.matcher(text).matches()
        ? DataType.BIGINT
        : day && WrittenDate.parse(text) != null ? DataType.DATE : DataType.VARCHAR;
  }

  private static String unescaped(String text) {
    return URLDecoder.decode(
        text.replaceAll("%(?!\\p{XDigit}{2})", "%25").replace("+", "%2B"), StandardCharsets.UTF_8);
  }
}
