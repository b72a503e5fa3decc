package io.lancejdbc.storage.sdk.runtime;

import io.lancejdbc.engine.error.QueryException;
import io.lancejdbc.engine.error.SqlState;
import io.lancejdbc.storage.TableLocation;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Pattern;
import org.apache.arrow.memory.OutOfMemoryException;

/** Turns the SDK's failures, which only their text tells apart, into errors for users. */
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
  private static final Pattern NO_DATASET =
      Pattern.compile("Dataset at path .* was not found", Pattern.DOTALL);
  private static final Pattern MISSING_FILE = Pattern.compile("(?i)not found|No such file");
  private static final Pattern UNAUTHENTICATED =
      Pattern.compile(
          "401 Unauthorized|InvalidAccessKeyId|SignatureDoesNotMatch|ExpiredToken"
              + "|lacked valid authentication|Failed to get AWS credentials");
  private static final Pattern FORBIDDEN =
      Pattern.compile("403 Forbidden|Permission denied|Access is denied|necessary privileges");
  private static final Pattern UNREACHABLE =
      Pattern.compile(
          "error sending request|Connection refused|Connection reset|timed out|dns error"
              + "|status code: (?:429|5\\d\\d)");
  private static final Pattern EXHAUSTED =
      Pattern.compile("Resources exhausted|Cannot allocate memory|[Oo]ffset overflow");
  private static final Pattern SYSTEM =
      Pattern.compile("Too many open files|No space left|Input/output error");
  private static final Pattern UNSUPPORTED =
      Pattern.compile("Not supported|[Pp]lease upgrade|No object store provider");
  private static final Pattern REFUSED =
      Pattern.compile(
          "^Invalid user input(?!.*Lance file)|Configuration key|Unknown configuration");

  private LanceFailures() {}

  /** Returns the error to throw. It has no cause, since the SDK's text may hold a secret. */
  public static QueryException translate(TableLocation table, Throwable failure) {
    if (failure instanceof QueryException known) {
      return known;
    }
    String text = Objects.requireNonNullElse(failure.getMessage(), failure.toString());
    if (text.contains("panicked")) {
      return damaged(table, "Lance cannot decode it; restore the table's files from a copy");
    }
    String cannotRead = "Cannot read table " + table + ": " + detail(table, text);
    if (UNAUTHENTICATED.matcher(text).find()) {
      return SqlState.NOT_AUTHENTICATED.error(cannotRead + "; check the storage.* properties");
    }
    if (FORBIDDEN.matcher(text).find()) {
      return SqlState.NOT_PERMITTED.error(cannotRead);
    }
    if (UNREACHABLE.matcher(text).find()) {
      return SqlState.CONNECTION_LOST.error(cannotRead);
    }
    if (text.contains("File name too long")) {
      return SqlState.UNUSABLE_NAME.error(
          "The path of table " + table + " is too long for the file system");
    }
    if (NO_DATASET.matcher(text).find()) {
      return SqlState.NO_SUCH_TABLE.error(
          "Table " + table + " does not exist: its location holds no Lance dataset");
    }
    if (failure instanceof OutOfMemoryException || EXHAUSTED.matcher(text).find()) {
      return SqlState.MEMORY_LIMIT.error(cannotRead);
    }
    if (SYSTEM.matcher(text).find()) {
      return SqlState.IO_ERROR.error(cannotRead);
    }
    if (UNSUPPORTED.matcher(text).find()) {
      return SqlState.NOT_SUPPORTED.error(cannotRead);
    }
    if (REFUSED.matcher(text).find()) {
      return SqlState.INTERNAL_ERROR.error(cannotRead);
    }
    return damaged(table, detail(table, text));
  }

  public static boolean isMissingFile(Exception failure) {
    return !(failure instanceof QueryException)
        && MISSING_FILE.matcher(String.valueOf(failure.getMessage())).find();
  }

  public static QueryException damaged(TableLocation table, String detail) {
    return SqlState.DAMAGED_DATA.error(
        "Table " + table + " has a damaged or missing file: " + detail);
  }

  private static String detail(TableLocation table, String text) {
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
