package io.lancejdbc.storage.sdk.damage;

import io.lancejdbc.engine.exec.Cancellation;
import io.lancejdbc.format.file.FileLocation;
import io.lancejdbc.format.proto.Manifests.IndexEntry;
import io.lancejdbc.format.store.Store;
import io.lancejdbc.format.table.TableManifest;
import io.lancejdbc.format.table.Uuids;
import io.lancejdbc.storage.TableLocation;
import io.lancejdbc.storage.filter.FilterText;
import io.lancejdbc.storage.filter.IndexTrust;
import io.lancejdbc.storage.filter.StoredPath;
import io.lancejdbc.storage.index.IndexState;
import io.lancejdbc.storage.index.Metric;
import io.lancejdbc.storage.index.StoredIndex;
import io.lancejdbc.storage.sdk.runtime.LanceFailures;
import io.lancejdbc.storage.sdk.version.TableVersion;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Checks the local files that Lance's library is about to read, since it ends the process on some
 * damage. On an object store that would take as many requests as the work itself.
 */
public final class DamageGuard {
  private final TableLocation location;
  private final TableVersion version;
  private final Cancellation cancellation;

  /** The files of one index. */
  private record Listing(List<FileLocation> files) {}

  public DamageGuard(TableLocation location, TableVersion version, Cancellation cancellation) {
    this.location = location;
    this.version = version;
    this.cancellation = cancellation;
  }

  /** Checks fields of some fragments that will be read from end to end. */
  public void beforeScan(List<Integer> fragments, Collection<StoredPath> paths) throws IOException {
    checkRows(fragments, names(paths), true);
  }

  /** Checks a filter's indexes, and the fragments in which Lance may test it. */
  public void beforeFilter(List<Integer> fragments, FilterText filter) throws IOException {
    checkRows(fragments, names(filter.paths()), !filter.indexed());
    if (!filter.indexed()) {
      return;
    }
    List<Set<Object>> untried = new ArrayList<>();
    for (StoredIndex index : new IndexTrust(version.indexes()).on(filter.paths())) {
      checkIndex(index).stream()
          .filter(passed -> !passed.contains(TrialRead.class))
          .forEach(untried::add);
    }
    // Only Lance knows what the pages of an index must hold, so nothing but a trial can check them.
    if (!untried.isEmpty()) {
      new TrialRead(version.dataset(), List.of()).checkFilter(filter.text());
      untried.forEach(passed -> passed.add(TrialRead.class));
    }
  }

  /** Checks the indexes of a search, the deletion files, and the rows that no index covers. */
  public void beforeSearch(
      List<Integer> fragments, List<IndexState> indexes, @Nullable FilterText filter)
      throws IOException {
    List<List<String>> paths = new ArrayList<>();
    for (IndexState index : indexes) {
      checkIndex(index.stored());
      paths.add(index.path().subList(0, 1));
    }
    List<Integer> unindexed = IndexState.unindexedFragments(indexes);
    // Lance reads the candidates' vectors to rank those rows among them, and all vectors if the
    // index that it picks has another metric.
    boolean readsVectors =
        indexes.get(0).isVector()
            && (!unindexed.isEmpty() || indexes.size() > 1 || Metric.of(indexes.get(0)) == null);
    checkRows(fragments, readsVectors ? paths : List.of(), false);
    if (filter != null) {
      beforeFilter(fragments, filter);
      paths.addAll(names(filter.paths()));
    }
    checkRows(unindexed, paths, true);
  }

  /** Checks the metadata of an index. */
  public void beforeOpening(StoredIndex index) throws IOException {
    checkIndex(index);
  }

  /** Checks the column in which a field lies and its indexes, of which Lance may read any part. */
  public void beforeIndexing(List<String> field) throws IOException {
    checkRows(version.fragments().ids(), List.of(field.subList(0, 1)), false);
    MisreadLists.check(version.manifest(), field, cancellation);
    for (StoredIndex index : version.indexes()) {
      if (index.paths().stream().anyMatch(path -> path.get(0).equals(field.get(0)))) {
        checkIndex(index);
      }
    }
  }

  private static List<List<String>> names(Collection<StoredPath> paths) {
    return paths.stream().filter(path -> path.field() != null).map(StoredPath::names).toList();
  }

  private void checkRows(List<Integer> fragments, List<List<String>> paths, boolean whole)
      throws IOException {
    if (!fragments.isEmpty() && !version.manifest().store().isRemote()) {
      new FragmentCheck(version, paths, whole, cancellation).run(fragments);
    }
  }

  /** Returns the checks that each of the index's files has passed. */
  private List<Set<Object>> checkIndex(StoredIndex index) throws IOException {
    List<Set<Object>> passed = new ArrayList<>();
    Listing listing =
        version
            .derived()
            .get(List.of(Listing.class, index.name()), Listing.class, () -> list(index));
    for (FileLocation file : listing.files()) {
      passed.add(VerifiedFiles.checksOf(file, true, cancellation));
    }
    return passed;
  }

  private Listing list(StoredIndex index) {
    TableManifest manifest = version.manifest();
    List<FileLocation> files = new ArrayList<>();
    try {
      for (IndexEntry entry : manifest.indexes()) {
        Store folder = manifest.folder(entry.hasBaseId() ? entry.getBaseId() : null, "_indices");
        if (entry.getName().equals(index.name()) && !folder.isRemote()) {
          String id = Uuids.of(entry.getId()).toString();
          for (Store.Entry file : folder.list(id)) {
            if (file.name().endsWith(".lance") || file.name().endsWith(".idx")) {
              files.add(new FileLocation(folder, id + "/" + file.name(), 0));
            }
          }
        }
      }
    } catch (IOException e) {
      throw LanceFailures.translate(location, e);
    }
    return new Listing(files);
  }
}
