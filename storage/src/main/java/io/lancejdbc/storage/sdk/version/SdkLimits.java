package io.lancejdbc.storage.sdk.version;

import com.google.protobuf.ByteString;
import com.google.protobuf.InvalidProtocolBufferException;
import io.lancejdbc.engine.error.SqlState;
import io.lancejdbc.engine.text.ValueText;
import io.lancejdbc.engine.type.SqlText;
import io.lancejdbc.format.MalformedFileException;
import io.lancejdbc.format.UnsupportedFormatException;
import io.lancejdbc.format.proto.Manifests.FieldEntry;
import io.lancejdbc.format.proto.Manifests.FragmentEntry;
import io.lancejdbc.format.proto.Manifests.Manifest;
import io.lancejdbc.format.proto.Manifests.TransactionSchema;
import io.lancejdbc.format.table.FeatureFlags;
import io.lancejdbc.format.table.FragmentFile;
import io.lancejdbc.format.table.TableManifest;
import io.lancejdbc.storage.TableLocation;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * What lance-core 7.0.0 must not be given of a version, since it would fail or end the process.
 * Each reason is a noun phrase, or null if there is none.
 *
 * @param reading why it cannot open the version
 * @param writing why it cannot commit on top of it
 */
public record SdkLimits(@Nullable String reading, @Nullable String writing) {
  private static final Set<String> FILE_VERSIONS =
      Set.of(FragmentFile.LEGACY_VERSION, "2.0", "2.1", "2.2");

  private static final String PLAIN_TYPE =
      "null|bool|u?int(8|16|32|64)|halffloat|float|double|(large_)?(string|binary)|blob|json";

  /** The types that it can name in Arrow's terms, alone or within fixed-size lists. */
  private static final Pattern LEAF_TYPE =
      Pattern.compile(
          String.join(
              "|",
              PLAIN_TYPE,
              "fixed_size_binary:\\d{1,9}|date32:day|date64:ms|time32:m?s|time64:[un]s",
              "duration:[mun]?s|timestamp:[mun]?s:[^:]*|decimal:(128|256):\\d{1,2}:-?\\d{1,2}",
              "dict:(" + PLAIN_TYPE + "):u?int(8|16|32|64):[^:]*"));

  private static final Pattern OTHER_TYPE =
      Pattern.compile("struct|map|(large_)?list(\\.struct)?|fixed_size_list:struct:\\d{1,9}");
  private static final Pattern FIXED_LIST = Pattern.compile("fixed_size_list:(.+):\\d{1,9}");

  static SdkLimits of(TableManifest manifest) {
    String reading;
    try {
      reading = obstacle(manifest);
      // It reads such fragments, but ends the process when it lists them.
      if (reading == null
          && !manifest.proto().getFragmentsList().stream().allMatch(SdkLimits::isCounted)) {
        return new SdkLimits(null, "fragments whose rows its writer did not count");
      }
    } catch (UnsupportedFormatException e) {
      reading = e.getMessage();
    } catch (MalformedFileException | InvalidProtocolBufferException e) {
      reading = "a transaction in its manifest that cannot be parsed";
    }
    return new SdkLimits(reading, reading);
  }

  private static boolean isCounted(FragmentEntry fragment) {
    return fragment.getPhysicalRows() > 0;
  }

  private static @Nullable String obstacle(TableManifest manifest)
      throws UnsupportedFormatException, MalformedFileException, InvalidProtocolBufferException {
    Manifest proto = manifest.proto();
    FeatureFlags.check("reader", proto.getReaderFlags(), FeatureFlags.BASIC);
    if (!FILE_VERSIONS.contains(manifest.fileVersion())) {
      return "file version " + manifest.fileVersion();
    }
    List<FieldEntry> fields = new ArrayList<>(proto.getFieldsList());
    ByteString transaction = manifest.transaction();
    if (transaction != null && proto.hasTransactionPosition()) {
      // It decodes the transaction along with the manifest.
      TransactionSchema made = TransactionSchema.parseFrom(transaction);
      for (List<FieldEntry> entries :
          List.of(
              made.getOverwrite().getFieldsList(),
              made.getMerge().getFieldsList(),
              made.getProject().getFieldsList())) {
        checkParents(entries);
        fields.addAll(entries);
      }
    }
    for (FieldEntry field : fields) {
      String type = field.getLogicalType();
      if (!OTHER_TYPE.matcher(type).matches() && !isLeaf(type)) {
        return "the type "
            + ValueText.excerpt(type)
            + " of column "
            + SqlText.name(field.getName());
      }
    }
    return null;
  }

  /** Checks the entries of a schema, on which the SDK would end the process. */
  public static void checkParents(List<FieldEntry> fields) throws MalformedFileException {
    Set<Integer> earlierIds = new HashSet<>(Set.of(-1));
    for (FieldEntry field : fields) {
      if (!earlierIds.contains(field.getParentId())) {
        throw new MalformedFileException("a field has no parent");
      }
      earlierIds.add(field.getId());
    }
  }

  private static boolean isLeaf(String type) {
    String item = type;
    for (Matcher list = FIXED_LIST.matcher(item); list.matches(); list.reset(item)) {
      item = list.group(1);
      if (item.equals("lance.bfloat16")) {
        return true;
      }
    }
    return LEAF_TYPE.matcher(item).matches();
  }

  void checkReadable(TableLocation table) {
    refuse("read", table, reading);
  }

  /** Refuses a write by the SDK. Call it before the write has any effect. */
  public void checkWritable(TableLocation table) {
    refuse("change", table, writing);
  }

  private static void refuse(String verb, TableLocation table, @Nullable String reason) {
    if (reason != null) {
      throw SqlState.NOT_SUPPORTED
          .error(
              "Cannot "
                  + verb
                  + " table "
                  + table
                  + ": the driver's Lance library cannot handle "
                  + reason)
          .about(table.toString())
          .withRemedy("use a newer Lance for this");
    }
  }
}
