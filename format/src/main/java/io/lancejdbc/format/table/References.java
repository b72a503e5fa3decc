package io.lancejdbc.format.table;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import io.lancejdbc.format.MalformedFileException;
import io.lancejdbc.format.store.Store;
import java.io.IOException;
import java.net.URLDecoder;
import java.nio.file.NoSuchFileException;
import java.time.DateTimeException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The tags and branches of a table, which lie as JSON files in its main folder. */
public final class References {
  public static final String TAGS = "_refs/tags";
  public static final String BRANCHES = "_refs/branches";

  private static final String SUFFIX = ".json";
  private static final ObjectMapper JSON = new ObjectMapper();

  /**
   * A tag and its version, or a branch and the version at which it started.
   *
   * @param branch that of the version; null for the main line
   * @param path of its file
   */
  public record Reference(
      String name, @Nullable String branch, long version, @Nullable Instant created, String path) {}

  private References() {}

  public static List<Reference> tags(Store table) throws IOException {
    return list(table, TAGS, "branch", "version");
  }

  public static List<Reference> branches(Store table) throws IOException {
    return list(table, BRANCHES, "parentBranch", "parentVersion");
  }

  /** Returns the main folder of the table that a version belongs to. */
  public static Store root(TableManifest version) {
    String uri = version.store().uri();
    int end = uri.replace('\\', '/').lastIndexOf("/tree/" + version.proto().getBranch());
    return version.proto().hasBranch() && end > 0
        ? version.store().at(uri.substring(0, end))
        : version.store();
  }

  /** Returns the path of the folder in which a branch has its versions. */
  public static String branchFolder(String branch) throws MalformedFileException {
    if (branch.isEmpty()
        || branch.contains("..")
        || branch.contains("\\")
        || branch.contains("\0")) {
      throw new MalformedFileException("a branch has the name " + branch);
    }
    return "tree/" + branch;
  }

  private static List<Reference> list(Store table, String folder, String branch, String version)
      throws IOException {
    List<Reference> references = new ArrayList<>();
    for (Store.Entry file : table.list(folder)) {
      if (file.folder() || !file.name().endsWith(SUFFIX)) {
        continue;
      }
      String path = folder + "/" + file.name();
      try {
        JsonNode json = JSON.readTree(new String(WholeFiles.read(table, path), UTF_8));
        if (!json.path(version).isIntegralNumber() || json.path(version).asLong() <= 0) {
          throw new MalformedFileException(table.uri() + "/" + path + " names no version");
        }
        String name = file.name().substring(0, file.name().length() - SUFFIX.length());
        references.add(
            new Reference(
                URLDecoder.decode(name, UTF_8),
                json.path(branch).textValue(),
                json.path(version).asLong(),
                created(json),
                path));
      } catch (NoSuchFileException e) {
        // It was dropped since the listing.
      } catch (JsonProcessingException | DateTimeException | IllegalArgumentException e) {
        throw new MalformedFileException(table.uri() + "/" + path + " cannot be parsed", e);
      }
    }
    references.sort(Comparator.comparing(Reference::name));
    return references;
  }

  /** A tag has its time as text, if any, and a branch in seconds. */
  private static @Nullable Instant created(JsonNode json) {
    if (json.path("createdAt").isTextual()) {
      return Instant.parse(json.path("createdAt").textValue());
    }
    return json.has("createAt") ? Instant.ofEpochSecond(json.path("createAt").asLong()) : null;
  }
}
