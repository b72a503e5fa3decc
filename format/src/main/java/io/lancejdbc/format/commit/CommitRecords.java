package io.lancejdbc.format.commit;

import com.google.protobuf.ByteString;
import com.google.protobuf.InvalidProtocolBufferException;
import io.lancejdbc.format.MalformedFileException;
import io.lancejdbc.format.proto.Manifests.TextPair;
import io.lancejdbc.format.proto.Transactions.FoldEntry;
import io.lancejdbc.format.proto.Transactions.Transaction;
import io.lancejdbc.format.table.TableManifest;
import java.io.IOException;
import java.nio.file.NoSuchFileException;
import java.util.Base64;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Reads the transactions of versions, and this driver's own notes in them. */
public final class CommitRecords {
  /**
   * A fragment that no table has. Commits that rely on a key's absence all claim to remove it, so
   * that any two of them conflict in every Lance.
   */
  static final long KEY_FRAGMENT = 0xFFFF_FFFEL;

  public static final String FOLDER = "_transactions";

  private static final String SYNCED = "lance-jdbc:synced";
  private static final String FOLD = "lance-jdbc:fold";

  private CommitRecords() {}

  /** Returns the transaction that made a version, or null if none can be read. */
  public static @Nullable Transaction of(TableManifest version) throws IOException {
    ByteString inline = version.transaction();
    String file = version.proto().getTransactionFile();
    try {
      if (inline != null) {
        return Transaction.parseFrom(inline);
      }
      return file.isEmpty()
          ? null
          : Transaction.parseFrom(version.store().read(FOLDER + "/" + file));
    } catch (NoSuchFileException | InvalidProtocolBufferException e) {
      return null;
    }
  }

  /**
   * Lance before 1.0 looks for a transaction only in a file, and cannot commit over a version
   * without one. A file costs each commit a write, so only a table of such a Lance gets them.
   *
   * @return the name of the file that a commit needs, or an empty string
   */
  static String fileName(@Nullable TableManifest previous, Transaction commit) throws IOException {
    boolean needed =
        previous != null
            && !previous.proto().getTransactionFile().isEmpty()
            && (previous.transaction() == null
                || previous.proto().getWriter().getLibrary().equals(ManifestBytes.LIBRARY));
    return needed ? commit.getReadVersion() + "-" + commit.getUuid() + ".txn" : "";
  }

  static boolean claimsKeys(Transaction commit) {
    Transaction.Update update = commit.getUpdate();
    return update.getRemovedIdsList().contains(KEY_FRAGMENT)
        || update.getInsertedKeys().hasBloomFilter();
  }

  static void markSynced(Transaction.Builder commit) {
    commit.addPropertiesBuilder().setKey(SYNCED).setValue("true");
  }

  /** Tells whether all files of a version were on disk before it was published. */
  static boolean isSynced(TableManifest version) throws IOException {
    return version.transaction() != null && property(version, SYNCED) != null;
  }

  static void noteFold(Transaction.Builder commit, FoldEntry fold) {
    commit
        .addPropertiesBuilder()
        .setKey(FOLD)
        .setValue(Base64.getEncoder().encodeToString(fold.toByteArray()));
  }

  static @Nullable FoldEntry fold(TableManifest version) throws IOException {
    String text = property(version, FOLD);
    try {
      return text == null ? null : FoldEntry.parseFrom(Base64.getDecoder().decode(text));
    } catch (IllegalArgumentException | InvalidProtocolBufferException e) {
      throw new MalformedFileException("the manifest " + version.path() + " is damaged", e);
    }
  }

  private static @Nullable String property(TableManifest version, String key) throws IOException {
    Transaction commit = of(version);
    for (TextPair pair : commit == null ? List.<TextPair>of() : commit.getPropertiesList()) {
      if (pair.getKey().equals(key)) {
        return pair.getValue();
      }
    }
    return null;
  }
}
