package io.lancejdbc.lakehouse;

import java.io.IOException;
import java.io.InputStream;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.nio.charset.StandardCharsets;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.function.Function;

/** Stands before a loopback server that gets one request on each connection, and plays faults. */
final class TcpRelay implements AutoCloseable {
  enum Fault {
    NONE,
    /** Closes the connection, and passes nothing on. */
    BREAK,
    /** Passes nothing on, and waits for the client to give up. */
    SILENCE,
    /** Passes the request on, and closes the connection when the answer begins. */
    LOSE_ANSWER
  }

  private final InetAddress loopback = InetAddress.getByName("127.0.0.1");
  private final ServerSocket listener = new ServerSocket(0, 0, loopback);
  private final ExecutorService threads = Executors.newCachedThreadPool();
  private volatile Function<String, Fault> faults = request -> Fault.NONE;

  TcpRelay(int port) throws IOException {
    threads.submit(
        () -> {
          while (true) {
            Socket client = listener.accept();
            threads.submit(() -> relay(client, port));
          }
        });
  }

  String address() {
    return "127.0.0.1:" + listener.getLocalPort();
  }

  /** Takes the choice of a fault from the first bytes of a request. */
  void play(Function<String, Fault> next) {
    faults = next;
  }

  private long relay(Socket client, int port) throws IOException {
    try (client) {
      InputStream requests = client.getInputStream();
      byte[] start = new byte[256];
      int length = requests.read(start);
      Fault fault = faults.apply(new String(start, StandardCharsets.ISO_8859_1));
      if (fault == Fault.BREAK || fault == Fault.SILENCE) {
        return fault == Fault.BREAK ? 0 : requests.readAllBytes().length;
      }
      try (Socket server = new Socket(loopback, port)) {
        server.setTcpNoDelay(true);
        server.getOutputStream().write(start, 0, length);
        threads.submit(
            () -> {
              try (server) {
                return requests.transferTo(server.getOutputStream());
              }
            });
        InputStream answers = server.getInputStream();
        return fault == Fault.NONE ? answers.transferTo(client.getOutputStream()) : answers.read();
      }
    }
  }

  @Override
  public void close() throws IOException {
    listener.close();
    threads.shutdownNow();
  }
}
