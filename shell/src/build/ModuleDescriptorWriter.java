import java.io.IOException;
import java.lang.module.ModuleDescriptor;
import java.lang.module.ModuleFinder;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import java.util.spi.ToolProvider;

/**
 * Adds a module descriptor to the standalone jar, after shading has settled its names. The
 * arguments are the jar, the template, a folder to work in, and the version.
 */
final class ModuleDescriptorWriter {
  /** The public API, and the libraries whose types it takes and gives. */
  private static final Pattern EXPORTED =
      Pattern.compile(
          "io\\.lancejdbc(\\.api)?"
              + "|org\\.apache\\.arrow\\.(c|memory|util|vector)(\\..+)?"
              + "|org\\.lance\\.namespace(\\.errors|\\.model)?");

  private ModuleDescriptorWriter() {}

  public static void main(String[] args) throws IOException {
    Path jar = Path.of(args[0]);
    Path folder = Files.createDirectories(Path.of(args[2]));
    String template = Files.readString(Path.of(args[1]));
    String source = template.substring(0, template.lastIndexOf('}')) + directives(jar) + "}\n";
    Path file = Files.writeString(folder.resolve("module-info.java"), source);
    List<String> options =
        List.of(
            "--release=17",
            "-nowarn",
            "-proc:none",
            "--module-version=" + args[3],
            "--patch-module=io.lancejdbc=" + jar,
            "-d",
            folder.toString(),
            file.toString());
    ToolProvider javac = ToolProvider.findFirst("javac").orElseThrow();
    if (javac.run(System.out, System.err, options.toArray(String[]::new)) != 0) {
      throw new IllegalStateException("Cannot compile " + file);
    }
    // Unlike the jar tool, this does not compress every entry again.
    try (FileSystem entries = FileSystems.newFileSystem(jar)) {
      Files.copy(folder.resolve("module-info.class"), entries.getPath("module-info.class"));
    }
  }

  private static String directives(Path jar) {
    ModuleDescriptor found = ModuleFinder.of(jar).findAll().iterator().next().descriptor();
    StringBuilder text = new StringBuilder();
    found.packages().stream()
        .filter(EXPORTED.asMatchPredicate())
        .sorted()
        .forEach(name -> text.append("  exports " + name + ";\n"));
    for (ModuleDescriptor.Provides provides : found.provides().stream().sorted().toList()) {
      String service = provides.service();
      String owner = service.substring(0, service.lastIndexOf('.'));
      // The services of hosts such as Spark work on the class path alone.
      if (found.packages().contains(owner) || owner.equals("java.sql")) {
        String providers = String.join(", ", provides.providers()).replace('$', '.');
        text.append("  uses " + service + ";\n");
        text.append("  provides " + service + " with " + providers + ";\n");
      }
    }
    return text.toString();
  }
}
