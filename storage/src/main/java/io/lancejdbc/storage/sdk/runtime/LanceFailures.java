package io.lancejdbc.storage.sdk.runtime;

import io.lancejdbc.engine.error.FileFailures;
import io.lancejdbc.engine.error.QueryException;
import io.lancejdbc.engine.error.SqlState;
import io.lancejdbc.format.UnsupportedFormatException;
import io.lancejdbc.storage.TableLocation;
import io.lancejdbc.storage.natives.SdkFailure;
import io.lancejdbc.storage.natives.SdkFailure.Kind;
import java.nio.file.NoSuchFileException;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Turns the failures of stores, files and the SDK into errors for users. */
public final class LanceFailures {
  private static final int MAX_DETAIL = 300;
  private static final int MIN_SECRET = 4;
  private static final Pattern SOURCE_PATH =
      Pattern.compile(",? ?(?:location: | at )?\\S*\\.rs:\\d+(?::\\d+)?");
  private static final Pattern URL_SECRETS = Pattern.compile("(?<=://)[^/@\\s]*@|(?<=\\S)\\?\\S+");
  private static final Pattern RESPONSE_BODY = Pattern.compile("(?s)<\\?xml.*|<Error>.*");
  private static final Pattern WRAPPERS =
      Pattern.compile(
          "\\[errno \\d+] |CDataJniException\\{errno=\\d+, message=|}$|(?:External|Wrapped) error:"
              + " |LanceError\\(\\w+\\): |Encountered internal error\\. Please file a bug report at"
              + " \\S+ ");
  private static final Pattern SECRET_KEY =
      Pattern.compile("(?i)key|secret|token|password|credential|sas|account|auth");

  private LanceFailures() {}

  /** Returns the error for a read. It has no cause, since the SDK's text may hold a secret. */
  public static QueryException translate(TableLocation table, Throwable failure) {
    if (failure instanceof QueryException known) {
      return known;
    }
    Kind kind = classify(table, failure).kind();
    String reason = reason(table, failure, kind);
    return switch (kind) {
      case PANIC, DAMAGED_FILE, UNDECODABLE, MISSING_FILE, MISSING_MANIFEST ->
          damaged(table, reason);
      case NAME_TOO_LONG, NO_DATASET -> stateOf(kind).error(reason).about(table.toString());
      default -> error("read", table, kind == Kind.DISK_FULL ? Kind.SYSTEM : kind, reason, null);
    };
  }

  /** Returns the error for a write that met no conflict. */
  public static QueryException ofWrite(
      TableLocation table, Throwable failure, @Nullable Throwable cause) {
    SdkFailure classified = classify(table, failure);
    Kind kind = classified.is(Kind.DISK_FULL) ? Kind.DISK_FULL : classified.kind();
    String reason = reason(table, failure, kind);
    if (FileFailures.mayBeInUse(SdkFailure.unwrapped(failure))) {
      return SqlState.CONFLICT
          .error("Cannot write table " + table + " just now: " + reason, cause)
          .about(table.toString())
          .withRemedy("try again");
    }
    return kind == Kind.DAMAGED_FILE
        ? damaged(table, reason)
        : error("write", table, kind, reason, cause);
  }

  public static SdkFailure classify(TableLocation table, Throwable failure) {
    return SdkFailure.of(failure, table.uri(), table.name());
  }

  public static QueryException damaged(TableLocation table, String detail) {
    return SqlState.DAMAGED_DATA
        .error("Table " + table + " has a damaged or missing file: " + detail)
        .about(table.toString());
  }

  private static QueryException error(
      String verb, TableLocation table, Kind kind, String reason, @Nullable Throwable cause) {
    QueryException error =
        stateOf(kind)
            .error("Cannot " + verb + " table " + table + ": " + reason, cause)
            .about(table.toString());
    return kind == Kind.UNAUTHENTICATED
        ? error.withRemedy("check the storage.* properties")
        : error;
  }

  private static SqlState stateOf(Kind kind) {
    return switch (kind) {
      case UNAUTHENTICATED -> SqlState.NOT_AUTHENTICATED;
      case STORE_FORBIDS, FORBIDDEN -> SqlState.NOT_PERMITTED;
      case UNREACHABLE -> SqlState.CONNECTION_LOST;
      case NAME_TOO_LONG -> SqlState.UNUSABLE_NAME;
      case NO_DATASET -> SqlState.NO_SUCH_TABLE;
      case OUT_OF_MEMORY -> SqlState.MEMORY_LIMIT;
      case DISK_FULL -> SqlState.DISK_FULL;
      case UNSUPPORTED_TABLE, UNSUPPORTED -> SqlState.NOT_SUPPORTED;
      case INTERRUPTED -> SqlState.CANCELLED;
      case REFUSED -> SqlState.INTERNAL_ERROR;
      default -> SqlState.IO_ERROR;
    };
  }

  private static String reason(TableLocation table, Throwable failure, Kind kind) {
    return switch (kind) {
      case PANIC -> "Lance cannot decode it; restore the table's files from a copy";
      case NAME_TOO_LONG -> "The path of table " + table + " is too long for the file system";
      case NO_DATASET -> "Table " + table + " does not exist: its location holds no Lance dataset";
      case INTERRUPTED -> "the thread was interrupted";
      default -> withoutSecrets(table, describe(SdkFailure.unwrapped(failure)));
    };
  }

  private static String describe(Throwable failure) {
    if (failure instanceof NoSuchFileException) {
      return "a data file was not found";
    }
    String message = Objects.requireNonNullElse(failure.getMessage(), failure.toString());
    return failure instanceof UnsupportedFormatException
        ? "this driver does not support " + message
        : message;
  }

  private static String withoutSecrets(TableLocation table, String text) {
    String detail = text;
    for (Map.Entry<String, String> option : table.storageOptions().entrySet()) {
      if (SECRET_KEY.matcher(option.getKey()).find() && option.getValue().length() >= MIN_SECRET) {
        detail = detail.replace(option.getValue(), "***");
      }
    }
    for (Pattern noise : List.of(RESPONSE_BODY, SOURCE_PATH, URL_SECRETS, WRAPPERS)) {
      detail = noise.matcher(detail).replaceAll("");
    }
    detail = detail.strip().replaceAll("\\s+", " ");
    return detail.length() > MAX_DETAIL ? detail.substring(0, MAX_DETAIL) + "..." : detail;
  }
}
