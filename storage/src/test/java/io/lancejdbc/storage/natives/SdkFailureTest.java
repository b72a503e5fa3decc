package io.lancejdbc.storage.natives;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SdkFailureTest {
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '~',
      textBlock =
          """
          Cannot open a, b: timed out: odd                        | /a, b: timed out | UNKNOWN
          Cannot open a,%20timed%20out: odd                       | /a, timed out    | UNKNOWN
          Cannot open x: timed out: odd                           | s3://b/x: timed out | UNKNOWN
          Cannot open srv/403 Forbidden/timed out.lance           | t                | UNKNOWN
          The value 'Permission denied' is odd                    | t                | UNKNOWN
          The value "Permission denied" is odd                    | t                | UNKNOWN
          Odd { message: "The value \\"timed out\\" is odd" }     | t                | UNKNOWN
          `panicked` contained null values                        | t                | UNKNOWN
          Column Retryable commit conflict not found              | t                | UNKNOWN
          Index timed out is odd                                  | t                | UNKNOWN
          No field named x. Valid fields are a, panicked, b       | t                | UNKNOWN
          Table not found: ExpiredToken                           | t                | UNKNOWN
          task 7 panicked with message "timed out"                | panicked         | PANIC
          error sending request for url (http://h/request)        | request          | UNREACHABLE
          body error: operation timed out                         | timed out        | UNREACHABLE
          Permission denied (os error 13)                         | Permission denied | FORBIDDEN
          Os { code: 13, message: "Permission denied" }           | t                | FORBIDDEN
          Retryable commit conflict for version 3: preempted      | Retryable commit conflict | CONFLICT
          Failed to update: ArrowError(DivideByZero, None)        | DivideByZero     | DIVISION_BY_ZERO
          Object at location a/not found.lance/x not found: gone  | not found        | MISSING_FILE
          """)
  void onlyLancesOwnWordsCount(String text, String name, SdkFailure.Kind kind) {
    assertThat(SdkFailure.of(new IOException(text), name).kind()).isEqualTo(kind);
  }
}
