package io.lancejdbc.testing;

import static org.assertj.core.api.Assertions.assertThat;

import io.lancejdbc.storage.catalog.TableOpener;
import java.time.Duration;
import org.junit.jupiter.api.extension.AfterEachCallback;
import org.junit.jupiter.api.extension.BeforeEachCallback;
import org.junit.jupiter.api.extension.ExtensionContext;

/** Fails every test that leaves Arrow memory behind. JUnit finds it as a service. */
public final class ArrowLeakCheck implements BeforeEachCallback, AfterEachCallback {
  private static final Duration PATIENCE = Duration.ofSeconds(10);

  private long before;

  @Override
  public void beforeEach(ExtensionContext context) {
    before = TableOpener.allocatedBytes();
  }

  @Override
  public void afterEach(ExtensionContext context) throws InterruptedException {
    // The worker of a cancelled scan frees its batch only when its native call returns.
    long deadline = System.nanoTime() + PATIENCE.toNanos();
    while (TableOpener.allocatedBytes() > before && System.nanoTime() < deadline) {
      Thread.sleep(5);
    }
    assertThat(TableOpener.allocatedBytes())
        .as("Arrow bytes held after the test")
        .isLessThanOrEqualTo(before);
  }
}
