package io.lancejdbc.storage;

import java.util.List;
import org.apache.arrow.vector.types.pojo.Field;
import org.jspecify.annotations.Nullable;

/** A snapshot that has the version and the definition of another. */
public abstract class DerivedSnapshot implements TableSnapshot {
  private final TableSnapshot delegate;

  protected DerivedSnapshot(TableSnapshot delegate) {
    this.delegate = delegate;
  }

  @Override
  public TableLocation location() {
    return delegate.location();
  }

  @Override
  public long version() {
    return delegate.version();
  }

  @Override
  public List<TableColumn> columns() {
    return delegate.columns();
  }

  @Override
  public List<Field> arrowFields() {
    return delegate.arrowFields();
  }

  @Override
  public @Nullable String comment() {
    return delegate.comment();
  }

  @Override
  public List<String> primaryKey() {
    return delegate.primaryKey();
  }

  @Override
  public List<TableIndex> indexes() {
    return delegate.indexes();
  }
}
