package io.lancejdbc.lakehouse;

import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.TimeUnit;

/** A real server in a JVM of its own, on the class path that the services profile resolves. */
final class ServerProcess implements AutoCloseable {
  private static final Path SERVERS = Path.of("../src/test/servers").toAbsolutePath();

  private final Process process;
  private final int port;

  /** Runs a server's {@code Launcher.java}, and waits until it listens. */
  ServerProcess(String name, Path folder) throws IOException, InterruptedException {
    InetAddress loopback = InetAddress.getByName("127.0.0.1");
    try (ServerSocket free = new ServerSocket(0, 0, loopback)) {
      port = free.getLocalPort();
    }
    Path log = folder.resolve("server.log");
    process =
        new ProcessBuilder(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-XX:TieredStopAtLevel=1",
                "-XX:+UseSerialGC",
                "-Xmx512m",
                "-Duser.language=en",
                "-Duser.country=US",
                "-cp",
                Files.readString(SERVERS.resolve(name + "/target/classpath.txt")).strip(),
                SERVERS.resolve(name + "/Launcher.java").toString(),
                String.valueOf(port),
                folder.toString())
            .directory(folder.toFile())
            .redirectErrorStream(true)
            .redirectOutput(log.toFile())
            .start();
    long deadline = System.nanoTime() + TimeUnit.MINUTES.toNanos(5);
    while (!listens(loopback)) {
      if (process.waitFor(100, TimeUnit.MILLISECONDS) || System.nanoTime() > deadline) {
        close();
        throw new IOException("The server did not start:\n" + Files.readString(log));
      }
    }
  }

  String address() {
    return "127.0.0.1:" + port;
  }

  int port() {
    return port;
  }

  @Override
  public void close() {
    process.destroyForcibly().onExit().join();
  }

  private boolean listens(InetAddress host) {
    try (Socket socket = new Socket(host, port)) {
      return socket.isConnected();
    } catch (IOException e) {
      return false;
    }
  }
}
