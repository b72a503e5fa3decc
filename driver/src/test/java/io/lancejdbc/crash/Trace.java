package io.lancejdbc.crash;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.BufferedReader;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads what strace saw a process do to a folder, whether from Java or from Lance's library. */
final class Trace {
  /** Those that {@link #apply} lacks are traced so that their use fails the test. */
  private static final String CALLS =
      "/^(open|openat|creat|mkdir|mkdirat|rmdir|link|linkat|symlink|symlinkat|unlink|unlinkat"
          + "|rename|renameat|renameat2|write|writev|pwrite64|pwritev|pwritev2|sendfile"
          + "|copy_file_range|truncate|ftruncate|fallocate|fsync|fdatasync)$";

  private static final String UNFINISHED = " <unfinished ...>";
  private static final String RESUMED = " resumed>";

  /** A string, or the path of a descriptor. */
  private static final Pattern ARGUMENT = Pattern.compile("([\"<])([\\\\x0-9a-f]*+)[\">]");

  private static final HexFormat HEX = HexFormat.of().withPrefix("\\x");

  private final Disk disk;
  private final List<Answer> answers = new ArrayList<>();

  /** A line of the process's output, and the moment at which it was written. */
  record Answer(String text, int moment) {}

  private record Call(String start, int began) {}

  private Trace(Disk disk) {
    this.disk = disk;
  }

  /** Returns a launcher for {@link Writer}, whose process stays the JVM. */
  static String[] launcher(Path output) {
    return new String[] {
      "strace",
      "-D",
      "-f",
      "--seccomp-bpf",
      "-q",
      "-y",
      "-xx",
      "-s",
      "16000000",
      "-e",
      "signal=none",
      "-e",
      "trace=" + CALLS,
      "-o",
      output.toString()
    };
  }

  /** Repeats a trace's calls on a disk, up to the last of some answers, and returns those. */
  static List<Answer> replay(Path file, Disk disk, int answers) throws IOException {
    Trace trace = new Trace(disk);
    Map<String, Call> unfinished = new HashMap<>();
    try (BufferedReader lines = Files.newBufferedReader(file)) {
      while (trace.answers.size() < answers) {
        String line = lines.readLine();
        String thread = line.substring(0, line.indexOf(' '));
        String text = line.substring(thread.length()).strip();
        if (text.endsWith(UNFINISHED)) {
          String start = text.substring(0, text.length() - UNFINISHED.length());
          unfinished.put(thread, new Call(start, disk.now()));
        } else if (text.startsWith("<... ")) {
          Call call = unfinished.remove(thread);
          trace.read(
              call.start + text.substring(text.indexOf(RESUMED) + RESUMED.length()), call.began);
        } else if (!text.startsWith("+++")) {
          trace.read(text, disk.now());
        }
      }
    }
    return trace.answers;
  }

  private void read(String call, int began) {
    int equals = call.lastIndexOf("= ");
    String result = call.substring(equals + 2);
    if (!Character.isDigit(result.charAt(0))) {
      return;
    }
    String name = call.substring(0, call.indexOf('('));
    List<Path> paths = new ArrayList<>();
    byte[] written = null;
    Path folder = null;
    for (Matcher argument = ARGUMENT.matcher(call).region(0, equals); argument.find(); ) {
      byte[] bytes = HEX.parseHex(argument.group(2));
      boolean string = argument.group(1).equals("\"");
      if (string && name.contains("write")) {
        written = bytes;
      } else if (!string && name.matches(".*at2?")) {
        folder = Path.of(new String(bytes, UTF_8));
      } else {
        Path path = Path.of(new String(bytes, UTF_8));
        paths.add((folder == null ? path : folder.resolve(path)).normalize());
      }
    }
    if (call.startsWith("write(1<")) {
      answers.add(new Answer(new String(written, UTF_8).strip(), disk.tick()));
    } else if (paths.stream().anyMatch(disk::holds)) {
      Path path = paths.get(0);
      switch (name) {
        case "open", "openat" -> open(path, call);
        case "write" -> disk.append(path, written, Integer.parseInt(result));
        case "pwrite64" -> {
          assertThat(call)
              .as("a write at the end")
              .containsPattern(", " + disk.size(path) + " ?\\) +=");
          disk.append(path, written, Integer.parseInt(result));
        }
        case "fsync", "fdatasync" -> disk.sync(path, began);
        default -> apply(name, path, paths.get(paths.size() - 1));
      }
    }
  }

  private void open(Path path, String call) {
    if (call.contains("O_CREAT") && !disk.exists(path)) {
      disk.create(path, false);
    } else if (call.contains("O_TRUNC")) {
      throw new AssertionError("The model cannot overwrite " + path);
    }
  }

  private void apply(String call, Path first, Path last) {
    switch (call) {
      case "mkdir", "mkdirat" -> disk.create(first, true);
      case "link", "linkat" -> disk.link(first, last);
      case "rename", "renameat", "renameat2" -> disk.rename(first, last);
      case "rmdir", "unlink", "unlinkat" -> disk.delete(first);
      default -> throw new AssertionError("The model lacks " + call + ", as of " + first);
    }
  }
}
