package io.lancejdbc.format.table;

import io.lancejdbc.format.UnsupportedFormatException;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The bits by which a manifest tells what its readers and writers must understand. */
public final class FeatureFlags {
  public static final long DELETION_FILES = 1;
  public static final long STABLE_ROW_IDS = 1 << 1;
  public static final long VERSION_2_FILES = 1 << 2;
  public static final long CONFIG = 1 << 3;
  public static final long BASE_PATHS = 1 << 4;
  public static final long NO_TRANSACTION_FILE = 1 << 5;
  public static final long COVERING_INDEXES = 1 << 7;
  public static final long MIXED_FILE_VERSIONS = 1 << 8;

  /** The flags of every Lance since 1.0. */
  public static final long BASIC =
      DELETION_FILES | STABLE_ROW_IDS | VERSION_2_FILES | CONFIG | BASE_PATHS | NO_TRANSACTION_FILE;

  /** A covering index is left unused, and each data file is read by its own version. */
  static final long READABLE = BASIC | COVERING_INDEXES | MIXED_FILE_VERSIONS;

  private FeatureFlags() {}

  /**
   * Refuses any flag that is not among the known ones.
   *
   * @param role "reader" or "writer"
   */
  public static void check(String role, long flags, long known) throws UnsupportedFormatException {
    List<String> unknown = new ArrayList<>();
    for (long rest = flags & ~known; rest != 0; rest &= rest - 1) {
      String flag = role + " feature flag " + Long.toUnsignedString(Long.lowestOneBit(rest));
      String name = name(Long.numberOfTrailingZeros(rest));
      unknown.add(name == null ? flag : name + " (" + flag + ")");
    }
    if (!unknown.isEmpty()) {
      throw new UnsupportedFormatException(String.join(" and ", unknown));
    }
  }

  private static @Nullable String name(int bit) {
    return switch (bit) {
      case 6 -> "data overlay files";
      case 7, 13 -> "covering indexes";
      case 8 -> "mixed file versions";
      case 9, 10 -> "a fragment reuse index";
      case 11 -> "row lineage in data files";
      case 12 -> "a fragment tree";
      case 14 -> "managed blobs";
      default -> null;
    };
  }
}
