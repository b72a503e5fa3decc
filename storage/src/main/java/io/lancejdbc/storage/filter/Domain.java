package io.lancejdbc.storage.filter;

import com.google.common.collect.Range;
import com.google.common.collect.RangeSet;
import com.google.common.collect.TreeRangeSet;
import io.lancejdbc.engine.type.TypeKind;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A set of values of one column, with or without NULL. */
final class Domain implements Term {
  /** Longer lists take Lance longer to parse than the engine to apply. */
  static final int MAX_VALUES = 20_000;

  static final Set<String> EQUALITY_INDEXES = Set.of("BTREE", "BITMAP", "ZONEMAP", "BLOOM_FILTER");
  static final Set<String> RANGE_INDEXES = Set.of("BTREE", "BITMAP", "ZONEMAP");

  private static final int FEW_RANGES = 4;

  private final StoredPath path;
  private final Scale scale;
  private final RangeSet<ValueKey> values = TreeRangeSet.create();
  private boolean withNull;

  Domain(StoredPath path, Scale scale) {
    this.path = path;
    this.scale = scale;
  }

  StoredPath path() {
    return path;
  }

  Domain add(Range<ValueKey> range) {
    if (range.isConnected(scale.all())) {
      values.add(range.intersection(scale.all()));
    }
    return this;
  }

  Domain withNull(boolean included) {
    withNull = included;
    return this;
  }

  /** Returns the other values, without NULL. */
  Domain others() {
    Domain others = new Domain(path, scale).add(scale.all());
    others.values.removeAll(values);
    return others;
  }

  /** Makes this the intersection or the union with another set of the same column. */
  void merge(boolean intersect, Domain other) {
    if (intersect) {
      values.removeAll(other.values.complement());
      withNull &= other.withNull;
    } else {
      values.addAll(other.values);
      withNull |= other.withNull;
    }
  }

  Term simplest() {
    if (withNull) {
      return values.encloses(scale.all()) ? ALL : this;
    }
    return values.isEmpty() ? NONE : this;
  }

  /** Returns tests of which one holds for exactly these values; null if some has no spelling. */
  @Nullable List<Test> tests() {
    String column = LanceText.path(path.names());
    List<Test> tests = new ArrayList<>();
    if (withNull) {
      tests.add(new Test(path, column + " IS NULL", Reach.SOME, EQUALITY_INDEXES));
    }
    List<ValueKey> missing = others().allPoints();
    List<ValueKey> present = allPoints();
    if (missing != null && (present == null || missing.isEmpty())) {
      // Lance can turn NOT IN into TRUE, which would let NULL through.
      String excluded = missing.isEmpty() ? "" : list(missing);
      if (excluded == null) {
        return null;
      }
      String notIn = missing.isEmpty() ? "" : " AND " + column + " NOT IN " + excluded;
      tests.add(new Test(path, column + " IS NOT NULL" + notIn, Reach.MOST, Set.of()));
      return tests;
    }
    List<ValueKey> points = present == null ? new ArrayList<>() : present;
    for (Range<ValueKey> range : present == null ? values.asRanges() : Set.<Range<ValueKey>>of()) {
      List<ValueKey> point = scale.points(range, 1);
      String condition = point == null ? scale.condition(column, range) : null;
      if (point != null) {
        points.addAll(point);
      } else if (condition == null) {
        return null;
      } else {
        tests.add(new Test(path, condition, Reach.SOME, RANGE_INDEXES));
      }
    }
    if (!points.isEmpty()) {
      String list = list(points);
      if (list == null) {
        return null;
      }
      Reach reach = path.type().kind() == TypeKind.BOOLEAN ? Reach.MOST : Reach.POINTS;
      tests.add(new Test(path, column + " IN " + list, reach, EQUALITY_INDEXES));
    }
    return tests;
  }

  /** Returns every value, if a list is the better way to spell them. */
  private @Nullable List<ValueKey> allPoints() {
    boolean few = values.asRanges().size() <= FEW_RANGES;
    List<ValueKey> points = new ArrayList<>();
    for (Range<ValueKey> range : values.asRanges()) {
      List<ValueKey> more = scale.points(range, few ? FEW_RANGES : MAX_VALUES - points.size());
      if (more == null) {
        return null;
      }
      points.addAll(more);
    }
    return points;
  }

  private @Nullable String list(List<ValueKey> points) {
    List<String> literals = new ArrayList<>(points.size());
    for (ValueKey point : points) {
      String literal = scale.literal(point);
      if (literal == null || points.size() > MAX_VALUES) {
        return null;
      }
      literals.add(literal);
    }
    return "(" + String.join(", ", literals) + ")";
  }
}
