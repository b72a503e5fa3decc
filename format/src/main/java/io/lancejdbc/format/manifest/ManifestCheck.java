package io.lancejdbc.format.manifest;

import com.google.protobuf.InvalidProtocolBufferException;
import com.google.protobuf.UnsafeByteOperations;
import io.lancejdbc.engine.error.SqlState;
import io.lancejdbc.engine.text.ValueText;
import io.lancejdbc.engine.type.SqlText;
import io.lancejdbc.format.LocalFiles;
import io.lancejdbc.format.MalformedFileException;
import io.lancejdbc.format.Message;
import java.io.File;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Checks a local dataset's manifest before Lance opens it. Lance trusts the positions and lengths
 * in it, and ends the process if one lies outside the file, or if it does not know a type.
 */
public final class ManifestCheck {
  private static final int FOOTER_BYTES = 16;
  private static final int MAX_BYTES = 256 << 20;

  // Field numbers in Lance's table.proto and file.proto.
  private static final int MANIFEST_FIELD = 1;
  private static final int MANIFEST_VERSION = 3;
  private static final int MANIFEST_INDEX_SECTION = 6;
  private static final int MANIFEST_TRANSACTION_SECTION = 21;
  private static final int SECTION_INDEX = 1;
  private static final int INDEX_NAME = 3;
  private static final int FIELD_NAME = 2;
  private static final int FIELD_ID = 3;
  private static final int FIELD_PARENT = 4;
  private static final int FIELD_TYPE = 5;

  /** The field numbers of Overwrite, Merge and Project, and that of the schema in each. */
  private static final Map<Integer, Integer> SCHEMA_OF_OPERATION = Map.of(102, 2, 105, 2, 109, 1);

  private static final String PLAIN_TYPE =
      "null|bool|u?int(8|16|32|64)|halffloat|float|double|(large_)?(string|binary)|blob|json";

  /** The types that Lance 7.0.0 can name in Arrow's terms. */
  private static final Pattern KNOWN_TYPE =
      Pattern.compile(
          String.join(
              "|",
              PLAIN_TYPE,
              "struct|map|(large_)?list(\\.struct)?|lance\\.bfloat16|fixed_size_binary:\\d{1,9}",
              "date32:day|date64:ms|time32:m?s|time64:[un]s|duration:[mun]?s|timestamp:[mun]?s:[^:]*",
              "decimal:(128|256):\\d{1,2}:-?\\d{1,2}",
              "dict:(" + PLAIN_TYPE + "):u?int(8|16|32|64):[^:]*"));

  private static final Pattern FIXED_LIST = Pattern.compile("fixed_size_list:(.+):\\d{1,9}");

  private ManifestCheck() {}

  /** Fails if the latest version of a dataset would end the process, or is known to be lost. */
  public static void latest(String uri) {
    Path folder = ManifestFiles.folder(uri);
    if (folder != null) {
      Path latest = ManifestFiles.latest(folder);
      check(latest);
      checkNoneLost(folder, latest);
    }
  }

  /** Fails if one version of a dataset would end the process. */
  public static void version(String uri, long number) {
    Path folder = ManifestFiles.folder(uri);
    if (folder != null) {
      ManifestFiles.names(number).forEach(name -> check(folder.resolve(name)));
    }
  }

  /** Fails if any version of a dataset would end the process. */
  public static void all(String uri) {
    Path folder = ManifestFiles.folder(uri);
    File[] files = folder == null ? null : folder.toFile().listFiles();
    if (files != null) {
      Arrays.stream(files)
          .map(File::toPath)
          .filter(file -> ManifestFiles.number(file) >= 0)
          .forEach(ManifestCheck::check);
    }
  }

  /** Fails if the latest version of a dataset's branch would end the process. */
  public static void branch(String uri, String name) {
    Path folder = LocalFiles.resolve(uri, "tree/" + name);
    if (folder != null) {
      latest(folder.toString());
    }
  }

  /** Returns the names in a version's section of indexes; none for a table on an object store. */
  public static List<String> indexNames(String uri, long number) {
    Path folder = ManifestFiles.folder(uri);
    List<String> names = new ArrayList<>();
    try {
      for (String name : folder == null ? List.<String>of() : ManifestFiles.names(number)) {
        Path manifest = Objects.requireNonNull(folder).resolve(name);
        if (Files.exists(manifest)) {
          addIndexNames(
              ByteBuffer.wrap(Files.readAllBytes(manifest)).order(ByteOrder.LITTLE_ENDIAN), names);
        }
      }
    } catch (IOException e) {
      throw SqlState.IO_ERROR.error("Cannot read a manifest in " + folder + ": " + e, e);
    }
    return names;
  }

  private static void addIndexNames(ByteBuffer file, List<String> names) throws IOException {
    Message manifest = section(file, file.getLong(file.limit() - FOOTER_BYTES));
    for (long position : manifest.numbers(MANIFEST_INDEX_SECTION)) {
      section(file, position)
          .messages(SECTION_INDEX)
          .forEach(index -> names.add(index.text(INDEX_NAME)));
    }
  }

  /** Lance would take the version before a lost manifest for the latest. */
  private static void checkNoneLost(Path folder, @Nullable Path latest) {
    long hinted = ManifestFiles.hinted(folder);
    // Reading both again rules out a commit, a drop or a new table between the first two reads.
    if (isBefore(latest, hinted)
        && Files.isReadable(folder)
        && isBefore(ManifestFiles.latest(folder), hinted)
        && ManifestFiles.hinted(folder) == hinted) {
      throw SqlState.DAMAGED_DATA.error(
          "The manifest of version "
              + hinted
              + " is not in "
              + folder
              + "; restore it from a copy, or delete "
              + ManifestFiles.HINT
              + " there to give that version up");
    }
  }

  private static boolean isBefore(@Nullable Path manifest, long version) {
    return (manifest == null ? 0 : ManifestFiles.number(manifest)) < version;
  }

  private static void check(@Nullable Path file) {
    if (file != null && isDamaged(file)) {
      throw SqlState.DAMAGED_DATA.error(
          "The manifest " + file + " is damaged; restore it from a copy");
    }
  }

  private static boolean isDamaged(Path file) {
    try {
      if (Files.size(file) > MAX_BYTES) {
        return false;
      }
      ByteBuffer bytes = ByteBuffer.wrap(Files.readAllBytes(file)).order(ByteOrder.LITTLE_ENDIAN);
      int size = bytes.limit();
      long start = size < FOOTER_BYTES ? -1 : bytes.getLong(size - FOOTER_BYTES);
      // Lance itself reports a footer that points outside the file.
      if (start >= 0 && start <= size) {
        checkManifest(bytes, section(bytes, start));
      }
      return false;
    } catch (MalformedFileException | InvalidProtocolBufferException e) {
      return true;
    } catch (IOException e) {
      return false;
    }
  }

  private static void checkManifest(ByteBuffer file, Message manifest) throws IOException {
    checkSchema(manifest.messages(MANIFEST_FIELD));
    // Zeroed bytes parse as an empty manifest, which would read as an empty table.
    Message.expect(manifest.varint(MANIFEST_VERSION) != 0);
    for (long position : manifest.numbers(MANIFEST_INDEX_SECTION)) {
      sectionBytes(file, position);
    }
    // The commit that made a version is stored with it, and may hold a schema of its own.
    for (long position : manifest.numbers(MANIFEST_TRANSACTION_SECTION)) {
      Message transaction = section(file, position);
      for (Map.Entry<Integer, Integer> schema : SCHEMA_OF_OPERATION.entrySet()) {
        for (Message operation : transaction.messages(schema.getKey())) {
          checkSchema(operation.messages(schema.getValue()));
        }
      }
    }
  }

  private static void checkSchema(List<Message> fields) throws IOException {
    Set<Integer> earlierIds = new HashSet<>(Set.of(-1));
    for (Message field : fields) {
      Message.expect(earlierIds.contains((int) field.varint(FIELD_PARENT)));
      earlierIds.add((int) field.varint(FIELD_ID));
      String type = field.text(FIELD_TYPE);
      if (!isKnown(type)) {
        throw SqlState.NOT_SUPPORTED.error(
            "Lance cannot open a table whose column "
                + SqlText.name(field.text(FIELD_NAME))
                + " has the type "
                + ValueText.excerpt(type)
                + "; a newer Lance wrote it, or its manifest is damaged");
      }
    }
  }

  private static boolean isKnown(String type) {
    Matcher list = FIXED_LIST.matcher(type);
    return list.matches() ? isKnown(list.group(1)) : KNOWN_TYPE.matcher(type).matches();
  }

  private static Message section(ByteBuffer file, long position) throws IOException {
    return new Message(UnsafeByteOperations.unsafeWrap(sectionBytes(file, position)));
  }

  /** Returns the bytes that follow their own length at a position of the file. */
  private static ByteBuffer sectionBytes(ByteBuffer file, long position) throws IOException {
    int last = file.limit() - Integer.BYTES;
    Message.expect(position >= 0 && position <= last);
    int length = file.getInt((int) position);
    Message.expect(length >= 0 && length <= last - position);
    return file.slice((int) position + Integer.BYTES, length);
  }
}
