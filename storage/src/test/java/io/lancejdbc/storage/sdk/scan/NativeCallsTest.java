package io.lancejdbc.storage.sdk.scan;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.common.util.concurrent.Uninterruptibles;
import io.lancejdbc.engine.error.QueryException;
import io.lancejdbc.engine.error.SqlState;
import io.lancejdbc.engine.exec.Cancellation;
import io.lancejdbc.storage.TableLocation;
import io.lancejdbc.storage.sdk.runtime.LanceFailures;
import io.lancejdbc.storage.sdk.runtime.NativeCalls;
import io.lancejdbc.storage.sdk.runtime.RefCounted;
import java.io.IOException;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class NativeCallsTest {
  private static final TableLocation TABLE =
      new TableLocation(
          "main", "t", "s3://bucket/t.lance", Map.of("aws_secret_access_key", "hunter22"));

  @Test
  void aCancelledCallerLeavesAndTheWorkerClosesTheHandle() throws InterruptedException {
    CountDownLatch proceed = new CountDownLatch(1);
    CountDownLatch closed = new CountDownLatch(1);
    RefCounted<String> handle = new RefCounted<>("handle", unused -> closed.countDown());
    Cancellation cancellation = new Cancellation();
    NativeCalls.Work<String, String> stuck =
        value -> {
          cancellation.cancel("Cancelled");
          Uninterruptibles.awaitUninterruptibly(proceed);
          return value;
        };
    assertThatThrownBy(() -> NativeCalls.call(handle, TABLE, cancellation, stuck))
        .hasFieldOrPropertyWithValue("state", SqlState.CANCELLED);
    handle.release();
    assertThat(closed.getCount()).isOne();
    proceed.countDown();
    closed.await();
    assertThat(handle.tryRetain()).isFalse();
  }

  @Test
  void aResultThatNobodyAwaitsIsDiscarded() {
    CompletableFuture<String> discarded = new CompletableFuture<>();
    Cancellation cancellation = new Cancellation();
    CountDownLatch left = new CountDownLatch(1);
    Callable<String> work =
        () -> {
          cancellation.cancel("Cancelled");
          left.await();
          return "opened";
        };
    assertThatThrownBy(() -> NativeCalls.call(TABLE, cancellation, work, discarded::complete))
        .hasMessage("Cancelled");
    left.countDown();
    assertThat(discarded.join()).isEqualTo("opened");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "Dataset at path t.lance was not found: Not found: t.lance/_versions|42P01",
        "Not found: t.lance/data/0.lance|XX001",
        "Invalid user input: file does not appear to be a Lance file|XX001",
        "Generic S3 error: 403 Forbidden: <?xml?><Error>hunter22</Error>|42501",
        "Generic S3 error: SignatureDoesNotMatch for hunter22|28000",
        "error sending request for url (https://ann:hunter33@host/t?sig=hunter44)|08006",
        "Too many open files (os error 24)|58030"
      })
  void failuresHaveAStateAndNoSecret(String text, String state) {
    QueryException error =
        LanceFailures.translate(
            TABLE, new IOException(text + ", /workspace/rust/lance/src/io.rs:12:34"));
    assertThat(error.state().code()).isEqualTo(state);
    assertThat(error)
        .hasMessageContaining("main.t")
        .hasMessageNotContainingAny("hunter", ".rs")
        .hasNoCause();
  }
}
