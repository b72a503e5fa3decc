package io.lancejdbc.schema;

import io.lancejdbc.engine.error.SqlState;
import io.lancejdbc.engine.exec.Cancellation;
import io.lancejdbc.parser.TableReference;
import io.lancejdbc.storage.SchemaPath;
import io.lancejdbc.storage.TableLocation;
import io.lancejdbc.storage.catalog.Catalog;
import io.lancejdbc.storage.catalog.TableOpener;
import java.util.List;

/** The catalog's names as one statement sees them: each is looked up once. Any thread may call. */
public final class StatementNames {
  private final Catalog uncancelled;
  private final Lake lake;
  private final SchemaPath current;
  private final boolean fileAccess;
  private final NameResolver names;

  public StatementNames(
      Catalog catalog,
      TableOpener opener,
      SchemaPath current,
      boolean fileAccess,
      Cancellation cancellation) {
    this.uncancelled = catalog;
    this.lake = new Lake(catalog.cancelledBy(cancellation), opener, cancellation, false);
    this.current = current;
    this.fileAccess = fileAccess;
    this.names = new NameResolver(lake);
  }

  /** Returns fresh names whose requests another token cancels. */
  public StatementNames cancelledBy(Cancellation token) {
    return new StatementNames(uncancelled, lake.opener(), current, fileAccess, token);
  }

  public Catalog catalog() {
    return lake.catalog();
  }

  public Cancellation cancellation() {
    return lake.cancellation();
  }

  public SchemaPath currentSchema() {
    return current;
  }

  /**
   * Returns the existing schema that a name in SQL means; the current one if the name is empty. A
   * JDBC name is a name of one part.
   */
  public SchemaPath schema(List<String> writtenName) {
    return writtenName.isEmpty() ? current : names.schema(writtenName);
  }

  /** Refuses a name whose qualifier means two schemas. A statement must not change such a table. */
  public void checkUnambiguous(TableReference reference) {
    if (reference instanceof TableReference.Named named) {
      names.checkUnambiguous(named.qualifier());
    }
  }

  /** Fails if the connection allows no paths in SQL. */
  public void checkFileAccess() {
    if (!fileAccess) {
      throw SqlState.NOT_PERMITTED.error(
          "A path in SQL is not allowed, because this connection has file_access=false");
    }
  }

  /** Finds a table without opening it. An unknown or ambiguous name fails. */
  public TableLocation locate(TableReference reference) {
    if (reference instanceof TableReference.Direct direct) {
      return direct.location();
    }
    if (reference instanceof TableReference.Named named) {
      return names.table(named.parts(), current).location();
    }
    checkFileAccess();
    if (!(reference instanceof TableReference.Located located)) {
      throw SqlState.NOT_SUPPORTED.error("AS OF is not supported");
    }
    return lake.catalog().locatePath(located.path());
  }
}
