package io.lancejdbc.lakehouse;

import com.google.common.io.MoreFiles;
import com.google.common.io.RecursiveDeleteOption;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.TimeUnit;

/** A real server in a JVM of its own, on the class path that the services profile resolves. */
public final class ServerProcess {
  private static final Path SERVERS = Path.of("../src/test/servers").toAbsolutePath();

  private final Process process;
  private final int port;
  private final Path folder;

  /** Runs a server's {@code Launcher.java}, and waits until it listens. It ends with this JVM. */
  ServerProcess(String name, String... arguments) throws IOException, InterruptedException {
    String classPath = Files.readString(SERVERS.resolve(name + "/target/classpath.txt")).strip();
    folder = Files.createTempDirectory(name + "-");
    InetAddress loopback = InetAddress.getByName("127.0.0.1");
    try (ServerSocket free = new ServerSocket(0, 0, loopback)) {
      port = free.getLocalPort();
    }
    Path log = folder.resolve("server.log");
    ProcessBuilder command =
        new ProcessBuilder(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-XX:TieredStopAtLevel=1",
                "-XX:+UseSerialGC",
                "-Xmx512m",
                "-Duser.language=en",
                "-Duser.country=US",
                "-cp",
                classPath,
                SERVERS.resolve(name + "/Launcher.java").toString(),
                String.valueOf(port),
                folder.toString())
            .directory(folder.toFile())
            .redirectErrorStream(true)
            .redirectOutput(log.toFile());
    command.command().addAll(List.of(arguments));
    process = command.start();
    Runtime.getRuntime().addShutdownHook(new Thread(this::stop));
    long deadline = System.nanoTime() + TimeUnit.MINUTES.toNanos(5);
    while (!listens(loopback)) {
      if (process.waitFor(100, TimeUnit.MILLISECONDS) || System.nanoTime() > deadline) {
        throw new IOException("The server did not start:\n" + Files.readString(log));
      }
    }
  }

  public String address() {
    return "127.0.0.1:" + port;
  }

  int port() {
    return port;
  }

  Path folder() {
    return folder;
  }

  private void stop() {
    process.destroyForcibly().onExit().join();
    try {
      MoreFiles.deleteRecursively(folder, RecursiveDeleteOption.ALLOW_INSECURE);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private boolean listens(InetAddress host) {
    try (Socket socket = new Socket(host, port)) {
      return socket.isConnected();
    } catch (IOException e) {
      return false;
    }
  }
}
