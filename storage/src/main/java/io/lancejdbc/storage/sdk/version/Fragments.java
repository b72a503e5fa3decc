package io.lancejdbc.storage.sdk.version;

import io.lancejdbc.format.table.Fragment;
import io.lancejdbc.format.table.TableManifest;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The fragments of a version that have rows. Their rows are numbered from 0 in stored order. */
public final class Fragments {
  private final List<Integer> ids;
  private final long[] starts;
  private final List<Fragment> kept;
  private final List<Fragment> stored;

  private Fragments(List<Fragment> kept, long[] starts, List<Fragment> stored) {
    this.kept = kept;
    this.stored = stored;
    this.ids = kept.stream().map(Fragment::id).toList();
    this.starts = starts;
  }

  static Fragments read(TableManifest manifest) throws IOException {
    List<Fragment> stored = manifest.fragments();
    List<Fragment> kept = new ArrayList<>(stored.size());
    long[] starts = new long[stored.size() + 1];
    for (Fragment fragment : stored) {
      long rows = fragment.liveRows();
      if (rows > 0) {
        kept.add(fragment);
        starts[kept.size()] = starts[kept.size() - 1] + rows;
      }
    }
    return new Fragments(kept, starts, stored);
  }

  public int count() {
    return ids.size();
  }

  public long rowCount() {
    return starts[ids.size()];
  }

  /** Returns the first row of the fragment at a position, or the row count after the last. */
  public long start(int position) {
    return starts[Math.min(position, ids.size())];
  }

  /** Returns the position of the fragment that holds a row. */
  public int positionOf(long row) {
    int found = Arrays.binarySearch(starts, 0, ids.size(), row);
    return found >= 0 ? found : -found - 2;
  }

  /** Returns the fragment at a position. */
  public Fragment get(int position) {
    return kept.get(position);
  }

  /** Returns all fragments of the version, also those that are not among these. */
  public List<Fragment> stored() {
    return stored;
  }

  public List<Integer> ids() {
    return ids;
  }

  /** Returns one fragment alone, or null if it is not among these. */
  public @Nullable Fragments only(int id) {
    int position = ids.indexOf(id);
    return position < 0 ? null : at(new int[] {position});
  }

  /** Returns the fragments at some ascending positions. */
  public Fragments at(int[] positions) {
    long[] keptStarts = new long[positions.length + 1];
    for (int i = 0; i < positions.length; i++) {
      keptStarts[i + 1] = keptStarts[i] + starts[positions[i] + 1] - starts[positions[i]];
    }
    return new Fragments(Arrays.stream(positions).mapToObj(kept::get).toList(), keptStarts, stored);
  }
}
