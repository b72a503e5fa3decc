package io.lancejdbc.storage.namespace;

import io.lancejdbc.engine.exec.Cancellation;
import io.lancejdbc.engine.exec.ExecutionContext;
import io.lancejdbc.engine.type.SqlText;
import io.lancejdbc.lakehouse.Failures;
import io.lancejdbc.lakehouse.LakehouseNamespace;
import io.lancejdbc.storage.client.RemoteCalls;
import java.util.Collection;
import java.util.List;
import org.lance.namespace.model.ListTablesRequest;
import org.lance.namespace.model.ListTablesResponse;

/** A catalog that holds other formats too, and leaves the files of its tables to its clients. */
public final class LakehouseBackend extends ClientBackend {
  private final LakehouseNamespace client;

  public LakehouseBackend(LakehouseNamespace client, RemoteCalls calls) {
    super(client, new ObjectIds(calls.options().delimiter()), calls);
    this.client = client;
  }

  /** Lists only once: it is expensive, and these catalogs cannot tell which tables have data. */
  @Override
  public Collection<String> tables(List<String> namespace, Cancellation cancellation) {
    ids().check(namespace);
    ListTablesResponse listing =
        calls.call(
            "list the tables of " + SqlText.qualifiedName(namespace),
            cancellation,
            () ->
                Failures.unlessMissing(
                    () -> client.listTables(new ListTablesRequest().id(namespace))));
    return listing == null
        ? List.of()
        : listing.getTables().stream()
            .filter(name -> name.equals(ids().childName(namespace, name)))
            .toList();
  }

  @Override
  public Changes changes(ExecutionContext context) {
    return new LakehouseChanges(client, this, calls, context);
  }
}
