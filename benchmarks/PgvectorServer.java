import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;

/**
 * A PostgreSQL server on a loopback port, with room for all its data in memory. It syncs its
 * commits, as the driver does.
 */
final class PgvectorServer implements AutoCloseable {
  /** PostgreSQL refuses to run as root. */
  private static final boolean IS_ROOT = System.getProperty("user.name").equals("root");

  private final Path programs;
  private final Path data;
  private final int port;

  PgvectorServer(Path programs, Path data) throws IOException, InterruptedException {
    this.programs = programs;
    this.data = Files.createDirectories(data);
    try (ServerSocket free = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
      port = free.getLocalPort();
    }
    if (IS_ROOT) {
      Files.setOwner(
          data,
          data.getFileSystem().getUserPrincipalLookupService().lookupPrincipalByName("nobody"));
    }
    run("initdb", "--no-sync", "--auth=trust", "--username=postgres");
    String settings =
        "-c listen_addresses=127.0.0.1 -c unix_socket_directories= -c shared_buffers=4GB"
            + " -c maintenance_work_mem=2GB -c max_wal_size=8GB -c wal_level=minimal"
            + " -c max_wal_senders=0 -c jit=off -c port="
            + port;
    run("pg_ctl", "--log=" + data.resolve("log"), "--options=" + settings, "--wait", "start");
  }

  Connection connect() throws SQLException {
    return DriverManager.getConnection(
        "jdbc:postgresql://127.0.0.1:"
            + port
            + "/postgres?user=postgres&reWriteBatchedInserts=true");
  }

  private void run(String program, String... arguments) throws IOException, InterruptedException {
    List<String> command =
        new ArrayList<>(IS_ROOT ? List.of("runuser", "-u", "nobody", "--") : List.of());
    command.addAll(List.of(programs.resolve(program).toString(), "--pgdata=" + data));
    command.addAll(List.of(arguments));
    Process process =
        new ProcessBuilder(command)
            .directory(data.toFile())
            .redirectOutput(ProcessBuilder.Redirect.DISCARD)
            .redirectError(ProcessBuilder.Redirect.INHERIT)
            .start();
    if (process.waitFor() != 0) {
      throw new IOException(command + " failed");
    }
  }

  @Override
  public void close() throws IOException, InterruptedException {
    run("pg_ctl", "--mode=immediate", "stop");
  }
}
