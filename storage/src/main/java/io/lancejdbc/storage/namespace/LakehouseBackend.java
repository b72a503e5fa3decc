package io.lancejdbc.storage.namespace;

import io.lancejdbc.engine.exec.Cancellation;
import io.lancejdbc.engine.type.SqlText;
import io.lancejdbc.lakehouse.Failures;
import io.lancejdbc.lakehouse.LakehouseNamespace;
import io.lancejdbc.storage.client.RemoteCalls;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;
import org.lance.namespace.LanceNamespace;
import org.lance.namespace.model.ListTablesRequest;
import org.lance.namespace.model.ListTablesResponse;

/** A catalog that holds other formats too, and leaves the files of its tables to its clients. */
public final class LakehouseBackend implements Backend {
  private final LakehouseNamespace client;
  private final ClientBackend common;
  private final RemoteCalls calls;
  private final BiConsumer<String, Map<String, String>> deleteDataset;

  /** Takes the action that deletes a dataset, given its URI and its storage options. */
  public LakehouseBackend(
      LakehouseNamespace client,
      RemoteCalls calls,
      BiConsumer<String, Map<String, String>> deleteDataset) {
    this.client = client;
    this.common = new ClientBackend(client, new ObjectIds(calls.options().delimiter()), calls);
    this.calls = calls;
    this.deleteDataset = deleteDataset;
  }

  @Override
  public void probe(List<String> root, Cancellation cancellation) {
    common.probe(root, cancellation);
  }

  @Override
  public Collection<String> namespaces(List<String> parent, Cancellation cancellation) {
    return common.namespaces(parent, cancellation);
  }

  /**
   * Lists only once: a listing is expensive, and these catalogs cannot tell which tables have data.
   */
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
  public @Nullable StoredTable locate(
      List<String> namespace, String name, Cancellation cancellation) {
    return common.locate(namespace, name, cancellation);
  }

  @Override
  public Changes changes(Cancellation cancellation) {
    return new LakehouseChanges(
        client, this, common.changes(cancellation), calls, deleteDataset, cancellation);
  }

  @Override
  public LanceNamespace client() {
    return Objects.requireNonNull(common.client());
  }

  @Override
  public ObjectIds ids() {
    return common.ids();
  }

  @Override
  public void close() {
    common.close();
  }
}
