package io.lancejdbc.storage.sdk.write;

import java.util.function.Predicate;
import org.lance.Dataset;
import org.lance.Transaction;

/** Reads what made the versions of a table. */
final class StoredCommits {
  /** The SDK fails, with this JNI signature, on a compaction that rewrote an index. */
  private static final String REWRITTEN_INDEX =
      "(Ljava/util/UUID;Ljava/util/UUID;Ljava/lang/String;[BII)V";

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
      if (String.valueOf(e.getMessage()).contains(REWRITTEN_INDEX)) {
        return false;
      }
      throw e;
    }
  }
}
