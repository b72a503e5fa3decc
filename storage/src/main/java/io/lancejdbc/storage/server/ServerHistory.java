package io.lancejdbc.storage.server;

import io.lancejdbc.engine.error.QueryException;
import io.lancejdbc.engine.error.SqlState;
import io.lancejdbc.engine.exec.ExecutionContext;
import io.lancejdbc.format.history.Cleanup;
import io.lancejdbc.lakehouse.Page;
import io.lancejdbc.storage.TableSnapshot;
import io.lancejdbc.storage.commit.Commit;
import io.lancejdbc.storage.table.History;
import io.lancejdbc.storage.table.NameEdits;
import io.lancejdbc.storage.table.NameSource;
import io.lancejdbc.storage.table.NameStore;
import io.lancejdbc.storage.table.VersionId;
import io.lancejdbc.storage.table.VersionLookup;
import io.lancejdbc.storage.table.VersionNames;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Objects;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.lance.namespace.model.CreateTableTagRequest;
import org.lance.namespace.model.DeleteTableTagRequest;
import org.lance.namespace.model.DescribeTableVersionRequest;
import org.lance.namespace.model.DescribeTableVersionResponse;
import org.lance.namespace.model.ListTableTagsRequest;
import org.lance.namespace.model.ListTableTagsResponse;
import org.lance.namespace.model.ListTableVersionsRequest;
import org.lance.namespace.model.ListTableVersionsResponse;
import org.lance.namespace.model.RestoreTableRequest;
import org.lance.namespace.model.TableVersion;
import org.lance.namespace.model.TagContents;
import org.lance.namespace.model.UpdateTableTagRequest;

/** The versions and tags of a table, through a server's own operations, which know no branches. */
final class ServerHistory extends VersionLookup implements History, NameSource, NameStore {
  private final ServerTable table;
  private final TableService service;

  ServerHistory(ServerTable table) {
    super(table.location(), table.version());
    this.table = table;
    this.service = table.service();
  }

  /** Opens the version that a {@code Long}, {@code String} or {@code Instant} means. */
  ServerTable open(Object point) {
    long number = find(point).number();
    try {
      return number == table.version() ? table : table.at(number);
    } catch (QueryException e) {
      if (e.state() == SqlState.CANCELLED || times().containsKey(number)) {
        throw e;
      }
      throw removed(number);
    }
  }

  @Override
  protected @Nullable VersionId named(String name) {
    if (name.equalsIgnoreCase(VersionId.MAIN)) {
      return null;
    }
    VersionNames names = isImplicit(name) ? service.ifOffered("tags", this::names) : names();
    VersionNames.Entry tag = names == null ? null : names.find(name);
    if (tag != null && tag.target().branch() != null) {
      throw noBranches();
    }
    if (tag == null && !isImplicit(name)) {
      throw Objects.requireNonNull(names).missing("tag", name);
    }
    return tag == null ? null : numbered(tag.target().number());
  }

  /**
   * Returns the time and e-tag of the table's commit; an empty text if the server does not tell.
   */
  String commitStamp() {
    DescribeTableVersionRequest request =
        new DescribeTableVersionRequest().id(service.id()).version(table.version());
    DescribeTableVersionResponse answer;
    try {
      answer =
          service.ifOffered(
              "describe version",
              () ->
                  service.read(
                      "describe a version of", client -> client.describeTableVersion(request)));
    } catch (QueryException e) {
      // The 404 of a server that lacks the route reads as a missing version.
      if (e.state() != SqlState.NO_SUCH_OBJECT) {
        throw e;
      }
      return "";
    }
    TableVersion commit = answer == null ? null : answer.getVersion();
    return commit == null ? "" : " " + commit.getTimestampMillis() + " " + commit.geteTag();
  }

  @Override
  public <T> T readNames(Function<VersionNames, T> reader) {
    return reader.apply(names());
  }

  @Override
  public void changeNames(Consumer<NameEdits> change, ExecutionContext context) {
    change.accept(new NameEdits(names(), this, table.location()));
  }

  @Override
  public Optimized optimize(ExecutionContext context) {
    throw table.unsupported();
  }

  @Override
  public Cleanup.Removed vacuum(Duration retain, ExecutionContext context) {
    throw table.unsupported();
  }

  private VersionNames names() {
    return new VersionNames(this, table.location());
  }

  @Override
  public List<Commit> commits() {
    Map<VersionId, List<String>> tags =
        VersionNames.byTarget(
            Objects.requireNonNullElse(service.ifOffered("tags", this::list), List.of()));
    List<Commit> commits = new ArrayList<>();
    times()
        .forEach(
            (number, time) -> {
              ServerTable version = table.at(number);
              commits.add(
                  new Commit(
                      number,
                      time,
                      version.rowCount(),
                      Objects.requireNonNullElse(version.summaryValue("total_fragments"), 0L),
                      Objects.requireNonNullElse(version.summaryValue("total_files_size"), 0L),
                      tags.getOrDefault(new VersionId(null, number), List.of())));
            });
    return commits;
  }

  @Override
  public long restore(TableSnapshot earlier, ExecutionContext context) {
    checkRestorable(table.location(), earlier);
    long version = earlier.version();
    service.change(
        "restore",
        client -> client.restoreTable(new RestoreTableRequest().id(service.id()).version(version)));
    return new ServerWriter(table).afterwards(() -> table.at(null).version());
  }

  @Override
  protected NavigableMap<Long, Instant> times() {
    NavigableMap<Long, Instant> times = new TreeMap<>();
    service
        .list(
            "list the versions of",
            (client, token) -> {
              ListTableVersionsResponse page =
                  client.listTableVersions(
                      new ListTableVersionsRequest().id(service.id()).pageToken(token));
              return new Page<>(
                  page.getVersions().stream().map(this::time).toList(), page.getPageToken());
            })
        .forEach(time -> times.put(time.getKey(), time.getValue()));
    return times.subMap(0L, false, table.version(), true);
  }

  private Map.Entry<Long, Instant> time(TableVersion version) {
    Long millis = version.getTimestampMillis();
    if (millis == null) {
      throw TableService.refusal(
          "list the versions of table " + table.location(), "the server does not tell their times");
    }
    return Map.entry(version.getVersion(), Instant.ofEpochMilli(millis));
  }

  @Override
  public List<VersionNames.Entry> list() {
    return List.copyOf(
        service.list(
            "list the tags of",
            (client, token) -> {
              ListTableTagsResponse page =
                  client.listTableTags(
                      new ListTableTagsRequest().id(service.id()).pageToken(token));
              return new Page<>(
                  page.getTags().entrySet().stream().map(ServerHistory::entry).toList(),
                  page.getPageToken());
            }));
  }

  private static VersionNames.Entry entry(Map.Entry<String, TagContents> tag) {
    VersionId target = new VersionId(tag.getValue().getBranch(), tag.getValue().getVersion());
    return new VersionNames.Entry(VersionNames.Kind.TAG, tag.getKey(), target, null);
  }

  @Override
  public long head(String branch) {
    throw noBranches();
  }

  @Override
  public void tag(String name, VersionId target, boolean exists) {
    service.change(
        "tag",
        client ->
            exists
                ? client.updateTableTag(
                    new UpdateTableTagRequest().id(service.id()).tag(name).version(target.number()))
                : client.createTableTag(
                    new CreateTableTagRequest()
                        .id(service.id())
                        .tag(name)
                        .version(target.number())));
  }

  @Override
  public void branch(String name, VersionId start, boolean exists) {
    throw noBranches();
  }

  @Override
  public void drop(VersionNames.Entry entry) {
    service.change(
        "drop a tag of",
        client ->
            client.deleteTableTag(new DeleteTableTagRequest().id(service.id()).tag(entry.name())));
  }

  @Override
  public void checkSupported(VersionNames.Kind kind) {
    if (kind == VersionNames.Kind.BRANCH) {
      throw noBranches();
    }
  }

  private QueryException noBranches() {
    return TableService.refusal(
        "use a branch of table " + table.location(), "the namespace API has no branches");
  }
}
