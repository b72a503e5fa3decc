package io.lancejdbc.storage.natives;

import com.google.common.base.Ascii;
import com.google.common.collect.Range;
import com.google.common.collect.RangeSet;
import com.google.common.collect.TreeRangeSet;
import io.lancejdbc.engine.error.QueryException;
import io.lancejdbc.format.MalformedFileException;
import io.lancejdbc.format.UnsupportedFormatException;
import io.lancejdbc.format.store.PercentEncoding;
import io.lancejdbc.format.store.StoreException;
import java.io.EOFException;
import java.io.InterruptedIOException;
import java.io.UncheckedIOException;
import java.nio.channels.ClosedByInterruptException;
import java.nio.file.AccessDeniedException;
import java.nio.file.NoSuchFileException;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Pattern;
import org.apache.arrow.memory.OutOfMemoryException;
import org.jspecify.annotations.Nullable;

/**
 * Classifies a failure of a store, of a file, or of Lance in this process or in a server. Lance
 * reports failures as text alone, and that text includes the user's paths, names and values.
 *
 * <p>A phrase that lies wholly inside one of those does not count. They are masked and not deleted,
 * because deleting a name such as "request" would break up "error sending request".
 */
public final class SdkFailure {
  /**
   * What can go wrong, with Lance's phrases for it. Some include optional context, which makes the
   * match longer than a name with the same words.
   */
  public enum Kind {
    PANIC("(?:task \\d+ )?panicked"),
    UNAUTHENTICATED(
        "401 Unauthorized",
        "InvalidAccessKeyId",
        "SignatureDoesNotMatch",
        "ExpiredToken",
        "<Code>AuthenticationFailed",
        "lacked valid authentication",
        "Failed to get AWS credentials"),
    STORE_FORBIDS("(?:code: )?403 Forbidden", "necessary privileges"),
    FORBIDDEN("Permission denied(?: \\(os error)?", "Access is denied", "Read-only file system"),
    UNREACHABLE(
        "error sending request",
        "Connection refused",
        "Connection reset",
        "(?:operation )?timed out",
        "dns error",
        "status code: (?:429|5\\d\\d)"),
    NAME_TOO_LONG("File name too long"),
    NO_DATASET("(?s)Dataset at path .* was not found"),
    OUT_OF_MEMORY("Resources exhausted", "Cannot allocate memory", "[Oo]ffset overflow"),
    DISK_FULL("No space left(?: on device)?", "not enough space", "Disk quota exceeded"),
    /** Any other error of the system, except a missing file (2) and a position outside one (22). */
    SYSTEM("Too many open files", "Input/output error", "\\(os error (?!22?\\))"),
    /** Says nothing about the operation: a newer Lance wrote the table, or its store is unknown. */
    UNSUPPORTED_TABLE("[Pp]lease upgrade", "No object store provider"),
    UNSUPPORTED("Not supported:?"),
    DAMAGED_FILE(
        "Encountered corrupt file",
        "does not contain correct footer",
        "Requested range was invalid",
        "EOF while parsing",
        "Not found: .*/_indices/",
        "/_indices/\\S* not found"),
    /** Damage if a read meets it. A write can also meet these in the rows that it was given. */
    UNDECODABLE(
        "not appear to be a Lance file",
        "failed to decode Protobuf",
        "failed to fill whole buffer",
        "file size is too small",
        "does not have sufficient data",
        "Invalid (?:read of )?range \\d",
        "corrupt binary page",
        "Error decoding batch",
        "[Dd]ecompression error",
        "Ipc error",
        "Unable to get root as",
        "Unsupported (?:index type|bits_per_offset)",
        "at line \\d+ column \\d",
        "called with non-sorted input",
        "Index: missing '",
        "missing field `",
        "Invalid read params",
        "reader to read a legacy file",
        "Index Metadata not found"),
    MISSING_FILE("Not found: ", "(?s)Object at location .* not found", "No such file or directory"),
    MISSING_MANIFEST("\\.manifest (?:was )?not found"),
    CONFLICT(
        "(?i)commit ?conflict(?: for version| \\{)?",
        "(?i)Incompatible ?transaction(?::| \\{)?",
        "(?i)Too many concurrent writers\\.?",
        "(?i)Version conflict"),
    REFUSED("^Invalid user input", "Configuration key", "Unknown configuration"),
    DATASET_EXISTS("DatasetAlreadyExists(?: \\{)?"),
    DIVISION_BY_ZERO("Divide by zero(?: error)?", "\\(?DivideByZero"),
    NO_ROW_ADDRESSES("No field named \\S*_rowaddr", "Field _rowaddr not found"),
    /** Any failure of storage. A server that reports one may have committed before it. */
    STORAGE("LanceError\\(IO\\)"),
    INTERRUPTED,
    UNKNOWN;

    @SuppressWarnings("ImmutableEnumChecker") // Stream.toList is immutable.
    private final List<Pattern> phrases;

    Kind(String... phrases) {
      this.phrases = Arrays.stream(phrases).map(Pattern::compile).toList();
    }
  }

  /** In each of these, the first group is text that a user chose. */
  private static final List<Pattern> USER_TEXT =
      List.of(
          Pattern.compile("`([^`]*)`"),
          Pattern.compile("(?<!\\w)'([^']*)'(?!\\w)"),
          // Rust's debug format also quotes a nested error, which is Lance's own text.
          Pattern.compile(
              "(?<=^|[\\s(\\[.=\\\\])(?<!(?:message|source|error):? \\\\?)\"(?=\\w)([^\"]*)\""),
          Pattern.compile("/([^/:,]*)(?=/|\\.lance)"),
          Pattern.compile("(?s)(?:No field named|Valid fields are|with different schema)(.*)"),
          Pattern.compile("(?i)(?:table|namespace|index) (?:not found|already exists): ([^:]*)"),
          Pattern.compile(
              "(?i)\\b(?:table|namespace|field|column|index|tag|branch) (?!already exists)"
                  + "([^:,]+?)(?=[:,]| already exists|$)"));

  private static final Map<Class<? extends Throwable>, Kind> KINDS_OF_TYPES =
      Map.of(
          AccessDeniedException.class, Kind.FORBIDDEN,
          OutOfMemoryException.class, Kind.OUT_OF_MEMORY,
          MalformedFileException.class, Kind.DAMAGED_FILE,
          EOFException.class, Kind.DAMAGED_FILE,
          NoSuchFileException.class, Kind.MISSING_FILE,
          UnsupportedFormatException.class, Kind.UNSUPPORTED_TABLE,
          InterruptedIOException.class, Kind.INTERRUPTED,
          ClosedByInterruptException.class, Kind.INTERRUPTED);

  private static final int MAX_TEXT_LENGTH = 1 << 16;

  private final @Nullable Kind byType;
  private final String text;
  private final RangeSet<Integer> masked = TreeRangeSet.create();

  private SdkFailure(Throwable failure, String... names) {
    this.byType = kindOfType(failure);
    // The driver's own errors have a state or a type instead.
    this.text =
        failure instanceof QueryException || byType != null
            ? ""
            : PercentEncoding.decode(
                Ascii.truncate(String.valueOf(failure.getMessage()), MAX_TEXT_LENGTH, ""));
    for (Pattern pattern : USER_TEXT) {
      pattern.matcher(text).results().forEach(found -> mask(found.start(1), found.end(1)));
    }
    for (String name : names) {
      // Lance prints a path without its scheme, its bucket and its leading slash.
      String path = PercentEncoding.decode(name).replaceFirst("^(?:[\\w+]+://[^/]*|file:)?/*", "");
      Pattern.compile(path, Pattern.LITERAL)
          .matcher(text)
          .results()
          .forEach(found -> mask(found.start(), found.end()));
    }
  }

  /** Classifies a failure, given the URIs and names that the caller knows it may mention. */
  public static SdkFailure of(Throwable failure, String... names) {
    return new SdkFailure(unwrapped(failure), names);
  }

  /** Returns the failure of I/O that an unchecked exception carries, or else the failure itself. */
  public static Throwable unwrapped(Throwable failure) {
    return failure instanceof UncheckedIOException io
        ? Objects.requireNonNull(io.getCause())
        : failure;
  }

  private static @Nullable Kind kindOfType(Throwable failure) {
    if (failure instanceof StoreException store) {
      return switch (store.fault()) {
        case UNAUTHENTICATED -> Kind.UNAUTHENTICATED;
        case FORBIDDEN -> Kind.STORE_FORBIDS;
        default -> store.isTransient() ? Kind.UNREACHABLE : Kind.STORAGE;
      };
    }
    return KINDS_OF_TYPES.entrySet().stream()
        .filter(type -> type.getKey().isInstance(failure))
        .map(Map.Entry::getValue)
        .findAny()
        .orElse(null);
  }

  /** Returns the first kind that applies, in the order of their declaration. */
  public Kind kind() {
    return Arrays.stream(Kind.values()).filter(this::is).findFirst().orElse(Kind.UNKNOWN);
  }

  /** Tells whether a kind applies, whichever others do. */
  public boolean is(Kind kind) {
    return kind == byType
        || kind.phrases.stream()
            .flatMap(phrase -> phrase.matcher(text).results())
            .anyMatch(found -> !masked.encloses(Range.closedOpen(found.start(), found.end())));
  }

  private void mask(int start, int end) {
    masked.add(Range.closedOpen(start, end));
  }
}
