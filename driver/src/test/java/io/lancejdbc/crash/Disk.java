package io.lancejdbc.crash;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Random;
import java.util.Set;
import java.util.TreeMap;

/**
 * The history of a folder that began empty, and what a power cut may leave of it. A moment is a
 * count of calls. A file's sync secures its bytes but not its name, and a folder's sync its names.
 */
final class Disk {
  private static final int SECTOR = 512;

  private final Path root;
  private final Node top = new Node(true);
  private final Map<Name, Node> current = new HashMap<>();
  private final List<Change> changes = new ArrayList<>();
  private int now;

  private record Name(Node folder, String text) {}

  /** Takes a name away, gives one, or does both in one step. */
  private record Change(int moment, Name removed, Name added, Node node) {}

  private record Sync(int began, int ended) {}

  private static final class Node {
    final boolean folder;
    final ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    final TreeMap<Integer, Integer> sizes = new TreeMap<>(Map.of(0, 0));
    final List<Sync> syncs = new ArrayList<>();

    Node(boolean folder) {
      this.folder = folder;
    }

    /** Returns the moment up to which this node is safe from a cut. */
    int safeUntil(int cut) {
      return syncs.stream().filter(sync -> sync.ended <= cut).mapToInt(Sync::began).max().orElse(0);
    }
  }

  Disk(Path root) {
    this.root = root;
  }

  int now() {
    return now;
  }

  boolean holds(Path path) {
    return path.startsWith(root);
  }

  boolean exists(Path path) {
    return path.equals(root) || current.containsKey(name(path));
  }

  int size(Path file) {
    return node(file).bytes.size();
  }

  void create(Path path, boolean folder) {
    change(null, name(path), new Node(folder));
  }

  void link(Path existing, Path path) {
    change(null, name(path), node(existing));
  }

  void rename(Path from, Path to) {
    change(name(from), name(to), node(from));
  }

  void delete(Path path) {
    change(name(path), null, node(path));
  }

  void append(Path file, byte[] bytes, int length) {
    Node node = node(file);
    node.bytes.write(bytes, 0, length);
    node.sizes.put(++now, node.bytes.size());
  }

  /** Ends a sync, which covers only what was done before it began. */
  void sync(Path path, int began) {
    node(path).syncs.add(new Sync(began, ++now));
  }

  /** Marks a moment at which nothing happens to the disk. */
  int tick() {
    return ++now;
  }

  /**
   * Writes what a cut leaves into a new folder, whose path must be as long as the root's.
   *
   * @param names the chance of each unsynced change to a folder to survive
   * @param contents the chance of each file's unsynced bytes to survive whole
   */
  void restore(int cut, double names, double contents, Random random, Path target)
      throws IOException {
    Map<Node, Map<String, Node>> folders = new HashMap<>();
    Set<Name> decided = new HashSet<>();
    for (int i = changes.size() - 1; i >= 0; i--) {
      Change change = changes.get(i);
      // Changes to one name reach the disk in their order, and those to different names in any.
      if (change.moment <= cut
          && (decided.contains(change.added)
              || decided.contains(change.removed)
              || isSafe(change.added, change.moment, cut)
              || isSafe(change.removed, change.moment, cut)
              || random.nextDouble() < names)) {
        if (change.added != null && decided.add(change.added)) {
          folders
              .computeIfAbsent(change.added.folder, folder -> new TreeMap<>())
              .put(change.added.text, change.node);
        }
        if (change.removed != null) {
          decided.add(change.removed);
        }
      }
    }
    Map<Node, byte[]> files = new HashMap<>();
    List<Map.Entry<Path, Node>> queue = new ArrayList<>(List.of(Map.entry(target, top)));
    for (int i = 0; i < queue.size(); i++) {
      Path path = queue.get(i).getKey();
      Node node = queue.get(i).getValue();
      if (node.folder) {
        Files.createDirectory(path);
        folders
            .getOrDefault(node, Map.of())
            .forEach((name, child) -> queue.add(Map.entry(path.resolve(name), child)));
      } else {
        Files.write(
            path, files.computeIfAbsent(node, file -> left(file, cut, contents, random, target)));
      }
    }
  }

  private static boolean isSafe(Name name, int moment, int cut) {
    return name != null && moment <= name.folder.safeUntil(cut);
  }

  private byte[] left(Node file, int cut, double contents, Random random, Path target) {
    int safe = file.sizes.floorEntry(file.safeUntil(cut)).getValue();
    int size = file.sizes.floorEntry(cut).getValue();
    // A branch names its table's folder by an absolute path.
    String moved = file.bytes.toString(ISO_8859_1).replace(root.toString(), target.toString());
    byte[] bytes = Arrays.copyOf(moved.getBytes(ISO_8859_1), size);
    if (safe == size || random.nextDouble() < contents) {
      return bytes;
    }
    int fate = random.nextInt(4);
    if (fate < 2) {
      return Arrays.copyOf(bytes, fate == 0 ? safe : random.nextInt(safe, size));
    }
    for (int start = safe; start < size; start += SECTOR) {
      if (fate == 2 || random.nextBoolean()) {
        Arrays.fill(bytes, start, Math.min(size, start + SECTOR), (byte) 0);
      }
    }
    return bytes;
  }

  private void change(Name removed, Name added, Node node) {
    changes.add(new Change(++now, removed, added, node));
    current.remove(removed);
    if (added != null) {
      current.put(added, node);
    }
  }

  private Name name(Path path) {
    return new Name(node(path.getParent()), path.getFileName().toString());
  }

  private Node node(Path path) {
    return path.equals(root)
        ? top
        : Objects.requireNonNull(current.get(name(path)), () -> "the creation of " + path);
  }
}
