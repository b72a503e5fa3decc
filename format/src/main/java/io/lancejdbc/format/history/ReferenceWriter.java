package io.lancejdbc.format.history;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.lancejdbc.engine.exec.Cancellation;
import io.lancejdbc.format.commit.CommitConflictException;
import io.lancejdbc.format.commit.ShallowClone;
import io.lancejdbc.format.commit.VersionLog;
import io.lancejdbc.format.store.LocalStore;
import io.lancejdbc.format.store.StagedFile;
import io.lancejdbc.format.store.Store;
import io.lancejdbc.format.table.References;
import io.lancejdbc.format.table.TableManifest;
import java.io.IOException;
import java.time.Instant;
import java.util.Arrays;
import java.util.List;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** Creates, moves and drops the tags and branches in a table's main folder, under its lock. */
public record ReferenceWriter(Store root, LockedFiles files, boolean sync) {
  private static final ObjectMapper JSON = new ObjectMapper();
  private static final String IDENTIFIER = "identifier";
  private static final String ANCESTRY = "version_mapping";

  /** Names a version. A tag that is moved keeps all else that its file holds. */
  public void tag(String name, TableManifest target) throws IOException {
    References.Reference old = find(References.tags(root), name);
    String now = Instant.now().toString();
    ObjectNode tag = old == null ? JSON.createObjectNode().put("createdAt", now) : read(old);
    tag.put("branch", branchOf(target))
        .put("version", target.version())
        .put("updatedAt", now)
        .put("manifestSize", secure(target));
    if (old == null) {
      create(References.TAGS, name, tag);
    } else {
      files.check();
      root.put(old.path(), JSON.writeValueAsBytes(tag), sync);
    }
  }

  /** Begins a branch. It exists from the moment at which its own file does. */
  public void branch(String name, TableManifest start) throws IOException {
    List<References.Reference> branches = References.branches(root);
    String parent = branchOf(start);
    ObjectNode branch =
        JSON.createObjectNode()
            .put("parentBranch", parent)
            .put("parentVersion", start.version())
            .put("createAt", Instant.now().getEpochSecond())
            .put("manifestSize", secure(start));
    // Lance's clean-up tells by this list which branches descend from which.
    ArrayNode ancestry = branch.putObject(IDENTIFIER).putArray(ANCESTRY);
    References.Reference above = parent == null ? null : find(branches, parent);
    if (above != null) {
      JsonNode known = read(above).path(IDENTIFIER).path(ANCESTRY);
      known.forEach(ancestry::add);
      if (known.isEmpty()) {
        addStep(ancestry, above.version());
      }
    }
    addStep(ancestry, start.version());
    removeFolder(name, branches);
    Store folder = root.folder(References.branchFolder(name));
    if (!VersionLog.of(folder).append(ShallowClone.branch(start, name, folder, sync))) {
      throw new CommitConflictException("created the same branch");
    }
    create(References.BRANCHES, name, branch);
  }

  private static void addStep(ArrayNode ancestry, long version) {
    ancestry.addArray().add(version).add(UUID.randomUUID().toString().replace("-", ""));
  }

  public void dropTag(String name) throws IOException {
    remove(find(References.tags(root), name));
  }

  /** Drops a branch, with its versions and its own files. */
  public void dropBranch(String name) throws IOException {
    List<References.Reference> branches = References.branches(root);
    remove(find(branches, name));
    // The branch is gone, so the statement can no longer be cancelled.
    new ReferenceWriter(root, new LockedFiles(files.lock(), new Cancellation()), sync)
        .removeFolder(name, branches);
  }

  private void removeFolder(String branch, List<References.Reference> all) throws IOException {
    if (root.folder(References.branchFolder(branch)) instanceof LocalStore local) {
      StagedFile.revokeAll(local);
    }
    files.remove(root, BranchFolders.filesOf(root, branch, all));
  }

  private void remove(References.@Nullable Reference reference) throws IOException {
    if (reference != null) {
      files.check();
      root.delete(reference.path());
      root.sync(sync ? List.of(reference.path()) : List.of());
    }
  }

  private void create(String folder, String name, ObjectNode json) throws IOException {
    json.putObject("metadata");
    String path = folder + "/" + name.replace("/", "%2F") + ".json";
    byte[] bytes = JSON.writeValueAsBytes(json);
    files.check();
    // A refusal may be the answer to the client's own second request.
    if (!root.putIfAbsent(path, bytes, sync) && !Arrays.equals(root.read(path), bytes)) {
      throw new CommitConflictException("took the same name");
    }
  }

  /** Keeps a power cut from leaving a name without its version, and returns the manifest's size. */
  private long secure(TableManifest version) throws IOException {
    Store.Entry manifest = version.store().find(version.path());
    if (manifest == null) {
      throw new CommitConflictException("removed its version " + version.version());
    }
    if (sync && !root.isRemote()) {
      TableFile.sync(version, TableFile.list(version.store()));
    }
    return manifest.size();
  }

  private ObjectNode read(References.Reference reference) throws IOException {
    return JSON.readValue(root.read(reference.path()), ObjectNode.class);
  }

  private static @Nullable String branchOf(TableManifest version) {
    return version.proto().hasBranch() ? version.proto().getBranch() : null;
  }

  private static References.@Nullable Reference find(List<References.Reference> all, String name) {
    return all.stream().filter(each -> each.name().equals(name)).findFirst().orElse(null);
  }
}
