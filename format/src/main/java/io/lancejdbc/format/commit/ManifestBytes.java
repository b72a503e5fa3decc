package io.lancejdbc.format.commit;

import com.google.protobuf.CodedOutputStream;
import com.google.protobuf.MessageLite;
import io.lancejdbc.format.proto.Manifests.FragmentEntry;
import io.lancejdbc.format.proto.Manifests.IndexSection;
import io.lancejdbc.format.proto.Manifests.Manifest;
import io.lancejdbc.format.proto.Manifests.Timestamp;
import io.lancejdbc.format.proto.Transactions.Transaction;
import io.lancejdbc.format.table.FeatureFlags;
import io.lancejdbc.format.table.FragmentFile;
import io.lancejdbc.format.table.TableManifest;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Lays out a manifest file: the indexes, the transaction, the manifest and a footer. */
final class ManifestBytes {
  static final String LIBRARY = "lance-jdbc";

  /** Old Lance ignores the library, and distrusts the indexes of any version below 0.8.15. */
  private static final Manifest.Writer WRITER =
      Manifest.Writer.newBuilder().setLibrary(LIBRARY).setVersion("1.0.0").build();

  private static final Pattern DISTRUSTED = Pattern.compile("0\\.([0-7]\\..*|8\\.(\\d|1[0-4]))");
  private static final int FOOTER_BYTES = 16;
  private static final byte[] VERSION_AND_MAGIC = {0, 0, 2, 0, 'L', 'A', 'N', 'C'};

  private ManifestBytes() {}

  static byte[] of(ManifestDraft draft, Transaction transaction) throws IOException {
    Manifest.Builder manifest =
        finish(draft).setTransactionFile(CommitRecords.fileName(draft.previous, transaction));
    byte[] dictionaries = dictionaries(draft);
    List<MessageLite> sections = new ArrayList<>();
    int position = dictionaries.length;
    if (!draft.indexes.isEmpty()) {
      IndexSection indexes = IndexSection.newBuilder().addAllIndexes(draft.indexes).build();
      sections.add(indexes);
      manifest.setIndexPosition(position);
      position += size(indexes);
    }
    sections.add(transaction);
    manifest.setTransactionPosition(position);
    position += size(transaction);
    Manifest main = manifest.build();
    sections.add(main);

    byte[] bytes = new byte[position + size(main) + FOOTER_BYTES];
    CodedOutputStream out = CodedOutputStream.newInstance(bytes);
    out.writeRawBytes(dictionaries);
    for (MessageLite section : sections) {
      out.writeFixed32NoTag(section.getSerializedSize());
      section.writeTo(out);
    }
    out.writeFixed64NoTag(position);
    out.writeRawBytes(VERSION_AND_MAGIC);
    return bytes;
  }

  private static int size(MessageLite section) {
    return Integer.BYTES + section.getSerializedSize();
  }

  private static Manifest.Builder finish(ManifestDraft draft) {
    Manifest.Builder manifest =
        draft
            .manifest
            .clone()
            .addAllFragments(draft.fragments.values())
            .clearTag()
            .clearAuxiliaryPosition()
            .clearIndexPosition()
            .clearInertTransactionPosition()
            .setCommitted(now(draft.previous));
    if (draft.maxFragmentId >= 0) {
      manifest.setMaxFragmentId((int) draft.maxFragmentId);
    }
    if (draft.transaction.hasOverwrite() || isTrusted(manifest)) {
      manifest.setWriter(WRITER);
    }
    long deletions =
        draft.fragments.values().stream().anyMatch(FragmentEntry::hasDeletionFile)
            ? FeatureFlags.DELETION_FILES
            : 0;
    long config = manifest.getConfigCount() > 0 ? FeatureFlags.CONFIG : 0;
    long derived = FeatureFlags.DELETION_FILES | FeatureFlags.CONFIG;
    return manifest
        .setReaderFlags((manifest.getReaderFlags() & ~FeatureFlags.DELETION_FILES) | deletions)
        .setWriterFlags((manifest.getWriterFlags() & ~derived) | deletions | config);
  }

  /** The oldest writers got counts and bitmaps wrong. Their mark stays, since it warns readers. */
  private static boolean isTrusted(Manifest.Builder manifest) {
    Manifest.Writer writer = manifest.getWriter();
    return manifest.hasWriter()
        && !(writer.getLibrary().equals("lance")
            && DISTRUSTED.matcher(writer.getVersion()).matches());
  }

  /** Times rise with the versions even if clocks disagree, so that one can be searched for. */
  private static Timestamp now(@Nullable TableManifest previous) {
    Instant now = Instant.now();
    if (previous != null) {
      Instant earliest = previous.committed().plus(1, ChronoUnit.MICROS);
      now = now.isBefore(earliest) ? earliest : now;
    }
    return Timestamp.newBuilder().setSeconds(now.getEpochSecond()).setNanos(now.getNano()).build();
  }

  /** A legacy table has its dictionaries before all sections, and its fields point into them. */
  private static byte[] dictionaries(ManifestDraft draft) throws IOException {
    TableManifest source = draft.source;
    if (source == null
        || !source.fileVersion().equals(FragmentFile.LEGACY_VERSION)
        || draft.manifest.getFieldsList().stream()
            .noneMatch(field -> field.getLogicalType().startsWith("dict:"))) {
      return new byte[0];
    }
    byte[] file = source.store().read(source.path());
    Manifest proto = source.proto();
    long end =
        ByteBuffer.wrap(file).order(ByteOrder.LITTLE_ENDIAN).getLong(file.length - FOOTER_BYTES);
    end = proto.hasTransactionPosition() ? Math.min(end, proto.getTransactionPosition()) : end;
    end = proto.hasIndexPosition() ? Math.min(end, proto.getIndexPosition()) : end;
    return Arrays.copyOf(file, (int) end);
  }
}
