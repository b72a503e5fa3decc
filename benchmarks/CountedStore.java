import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.ObjIntConsumer;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** MinIO from the PATH, on loopback, behind a relay that counts requests and returned bytes. */
final class CountedStore implements AutoCloseable {
  private static final String KEY_ID = "benchmark";
  private static final String SECRET = "benchmark-secret";
  private static final Pattern REQUEST = Pattern.compile("(GET|HEAD|PUT|POST|DELETE) /lake");
  private static final int START_ATTEMPTS = 600;

  final AtomicLong requests = new AtomicLong();
  final AtomicLong bytes = new AtomicLong();

  private final InetAddress loopback = InetAddress.getByName("127.0.0.1");
  private final ServerSocket relay = new ServerSocket(0, 0, loopback);
  private final int port;
  private final Process minio;

  CountedStore(Path home) throws IOException, InterruptedException {
    Path disk = Files.createDirectories(home.resolve("disk/lake")).getParent();
    try (ServerSocket free = new ServerSocket(0, 0, loopback)) {
      port = free.getLocalPort();
    }
    ProcessBuilder command =
        new ProcessBuilder(
                "minio",
                "server",
                "--address=127.0.0.1:" + port,
                "--certs-dir=" + home.resolve("certs"),
                disk.toString())
            .redirectErrorStream(true)
            .redirectOutput(home.resolve("log").toFile());
    command.environment().putAll(Map.of("MINIO_ROOT_USER", KEY_ID, "MINIO_ROOT_PASSWORD", SECRET));
    command.environment().putAll(Map.of("MINIO_BROWSER", "off", "MINIO_UPDATE", "off"));
    minio = command.start();
    for (int attempt = 0; !listens(); attempt++) {
      if (!minio.isAlive() || attempt == START_ATTEMPTS) {
        close();
        throw new IOException("MinIO did not start; see " + home.resolve("log"));
      }
      Thread.sleep(100);
    }
    inBackground(this::accept);
  }

  static boolean isInstalled() {
    return Stream.of(System.getenv("PATH").split(File.pathSeparator))
        .anyMatch(folder -> Files.isExecutable(Path.of(folder, "minio")));
  }

  /** Returns a JDBC URL that leaves Lance nothing to look up elsewhere. */
  String url(String folder) {
    return "jdbc:lance:s3://lake/%s?storage.aws_endpoint=http://127.0.0.1:%d"
            .formatted(folder, relay.getLocalPort())
        + "&storage.allow_http=true&storage.aws_region=us-east-1"
        + "&storage.aws_access_key_id=%s&storage.aws_secret_access_key=%s"
            .formatted(KEY_ID, SECRET);
  }

  private boolean listens() {
    try (Socket probe = new Socket(loopback, port)) {
      return probe.isConnected();
    } catch (IOException notYet) {
      return false;
    }
  }

  private void accept() throws IOException {
    while (true) {
      Socket client = relay.accept();
      Socket server = new Socket(loopback, port);
      inBackground(() -> pass(client, server, this::countRequest));
      inBackground(() -> pass(server, client, (chunk, length) -> bytes.addAndGet(length)));
    }
  }

  /** A client sends its next request only after the reply, so each begins a chunk. */
  private void countRequest(byte[] chunk, int length) {
    String start = new String(chunk, 0, Math.min(length, 16), StandardCharsets.ISO_8859_1);
    if (REQUEST.matcher(start).lookingAt()) {
      requests.incrementAndGet();
    }
  }

  private static void pass(Socket from, Socket to, ObjIntConsumer<byte[]> count)
      throws IOException {
    to.setTcpNoDelay(true);
    try (InputStream in = from.getInputStream();
        OutputStream out = to.getOutputStream()) {
      byte[] chunk = new byte[1 << 16];
      for (int length = in.read(chunk); length > 0; length = in.read(chunk)) {
        count.accept(chunk, length);
        out.write(chunk, 0, length);
      }
    }
  }

  private interface SocketWork {
    void run() throws IOException;
  }

  private static void inBackground(SocketWork work) {
    Thread thread =
        new Thread(
            () -> {
              try {
                work.run();
              } catch (IOException closed) {
                // The work on a socket ends when either side closes it.
              }
            });
    thread.setDaemon(true);
    thread.start();
  }

  @Override
  public void close() throws IOException {
    minio.destroyForcibly().onExit().join();
    relay.close();
  }
}
