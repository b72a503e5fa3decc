package io.lancejdbc.storage.filter;

import io.lancejdbc.storage.index.StoredIndex;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.arrow.vector.types.pojo.ArrowType;
import org.apache.arrow.vector.types.pojo.Field;

/** Says which scalar indexes of a table give correct results. */
public record IndexTrust(List<StoredIndex> indexes) {

  /** Tells whether an index is there to answer a test. Lance never uses one over decimals. */
  boolean answers(Term.Test test) {
    Field field = test.path().field();
    return !(field != null && field.getType() instanceof ArrowType.Decimal)
        && !misleads(test.path())
        && on(test.path()).anyMatch(index -> test.indexMethods().contains(index.method()));
  }

  /** Tells whether a path has an index that gives wrong results, and so must be switched off. */
  public boolean misleads(StoredPath path) {
    return on(path).anyMatch(index -> !isText(index) && !index.policy().usable());
  }

  public boolean covers(StoredPath path) {
    return on(path).findAny().isPresent();
  }

  public List<String> namesOn(Set<StoredPath> paths) {
    return paths.stream().flatMap(this::on).map(StoredIndex::name).sorted().toList();
  }

  /** Returns the scalar indexes that Lance may use for some paths. */
  public List<StoredIndex> on(Set<StoredPath> paths) {
    return paths.stream().flatMap(this::on).filter(index -> !isText(index)).toList();
  }

  /** Text indexes answer only functions that are never pushed. */
  private static boolean isText(StoredIndex index) {
    return index.method().equals("NGRAM") || index.method().equals("INVERTED");
  }

  private Stream<StoredIndex> on(StoredPath path) {
    return indexes.stream().filter(index -> index.paths().contains(path.names()));
  }
}
