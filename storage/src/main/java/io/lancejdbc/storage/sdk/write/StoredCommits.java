package io.lancejdbc.storage.sdk.write;

import io.lancejdbc.storage.natives.SdkFailure;
import io.lancejdbc.storage.natives.SdkFailure.Kind;
import java.util.function.Predicate;
import org.lance.Dataset;
import org.lance.Transaction;

/** Reads what made the versions of a table. */
final class StoredCommits {
  private StoredCommits() {}

  /**
   * Tests the transaction of a version. The test must be one that no compaction passes.
   *
   * @param unrecorded the answer for a version whose writer stored no transaction
   */
  static boolean test(
      Dataset dataset, long version, Predicate<Transaction> test, boolean unrecorded) {
    try (Dataset made = dataset.checkoutVersion(version);
        Transaction transaction = made.readTransaction().orElse(null)) {
      return transaction == null ? unrecorded : test.test(transaction);
    } catch (RuntimeException e) {
      // The SDK cannot read the transaction of a compaction that rewrote an index.
      if (SdkFailure.of(e).is(Kind.REWRITTEN_INDEX)) {
        return false;
      }
      throw e;
    }
  }
}
