package io.lancejdbc.format.history;

import io.lancejdbc.format.MalformedFileException;
import io.lancejdbc.format.table.FeatureFlags;
import io.lancejdbc.format.table.TableManifest;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Sorts the versions of a table, seen oldest first, into those that go and those that stay. */
final class VersionSplit {
  /** The manifests that go, oldest first. */
  final List<TableFile> removed = new ArrayList<>();

  final Set<String> removedOwners = new HashSet<>();
  final Set<String> keptOwners = new HashSet<>();
  private final TableManifest latest;
  private final Retention retention;
  private final Set<Long> pinned;

  /** A version's age counts from the commit of the next one that can be read. */
  private final List<Version> undecided = new ArrayList<>();

  private long firstKept = Long.MAX_VALUE;

  private record Version(
      TableFile file,
      long number,
      @Nullable TableManifest manifest,
      @Nullable MalformedFileException damage) {}

  VersionSplit(TableManifest latest, Retention retention, Set<Long> pinned) {
    this.latest = latest;
    this.retention = retention;
    this.pinned = pinned;
  }

  void add(TableFile file, long number, byte[] bytes) throws IOException {
    TableManifest version;
    try {
      version = TableManifest.parse(latest.store(), file.path(), bytes);
    } catch (MalformedFileException e) {
      undecided.add(new Version(file, number, null, e));
      return;
    }
    decideBefore(version);
    undecided.add(new Version(file, number, version, null));
  }

  /** Adds the latest version, and returns the number from which on all stay. */
  long finish() throws IOException {
    decideBefore(latest);
    keep(latest);
    return Math.min(firstKept, latest.version());
  }

  private void decideBefore(TableManifest next) throws IOException {
    boolean expired = retention.endsBefore(next, latest);
    for (Version version : undecided) {
      TableManifest manifest = version.manifest();
      if (!expired || (manifest != null && OpenVersions.isOpen(manifest))) {
        firstKept = Math.min(firstKept, version.number());
      }
      if (version.number() < firstKept && !pinned.contains(version.number())) {
        removed.add(version.file());
        if (manifest != null) {
          TableFile.addOwners(manifest, removedOwners);
        }
      } else if (manifest != null) {
        keep(manifest);
      } else {
        throw Objects.requireNonNull(version.damage());
      }
    }
    undecided.clear();
  }

  /** Keeps the files of a version. One with an unknown feature may have more than it shows. */
  void keep(TableManifest version) throws IOException {
    FeatureFlags.check("reader", version.proto().getReaderFlags(), FeatureFlags.BASIC);
    FeatureFlags.check("writer", version.proto().getWriterFlags(), FeatureFlags.BASIC);
    TableFile.addOwners(version, keptOwners);
  }
}
