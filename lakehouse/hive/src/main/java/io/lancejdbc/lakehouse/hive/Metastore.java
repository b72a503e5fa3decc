package io.lancejdbc.lakehouse.hive;

import io.lancejdbc.lakehouse.Failures;
import io.lancejdbc.lakehouse.UnknownOutcomeException;
import java.io.BufferedInputStream;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.net.Socket;
import java.net.SocketTimeoutException;
import java.time.Duration;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import org.apache.hadoop.hive.metastore.api.AlreadyExistsException;
import org.apache.hadoop.hive.metastore.api.InvalidObjectException;
import org.apache.hadoop.hive.metastore.api.InvalidOperationException;
import org.apache.hadoop.hive.metastore.api.NoSuchObjectException;
import org.apache.hadoop.hive.metastore.api.ThriftHiveMetastore.Client;
import org.apache.hadoop.hive.metastore.api.UnknownDBException;
import org.apache.thrift.TApplicationException;
import org.apache.thrift.TBase;
import org.apache.thrift.TException;
import org.apache.thrift.protocol.TBinaryProtocol;
import org.apache.thrift.transport.TIOStreamTransport;
import org.apache.thrift.transport.TTransportException;
import org.lance.namespace.errors.ErrorCode;
import org.lance.namespace.errors.LanceNamespaceException;
import org.slf4j.LoggerFactory;

/** Makes Thrift calls, each on a connection of its own, so that none inherits a broken one. */
final class Metastore implements AutoCloseable {
  private static final int MAX_STRING_BYTES = 16 << 20;
  private static final int MAX_LIST_SIZE = 1 << 20;
  private static final long FIRST_PAUSE_MILLIS = 100;
  private static final int MAX_DOUBLINGS = 6;

  private final String host;
  private final int port;
  private final int connectMillis;
  private final int readMillis;
  private final int maxRetries;
  private final Set<Socket> sockets = ConcurrentHashMap.newKeySet();
  private final CountDownLatch closed = new CountDownLatch(1);

  @FunctionalInterface
  interface Question<T> {
    T ask(Client client) throws TException;
  }

  @FunctionalInterface
  interface Change {
    void make(Client client) throws TException;
  }

  Metastore(String host, int port, Duration connectTimeout, Duration readTimeout, int maxRetries) {
    this.host = host;
    this.port = port;
    this.connectMillis = millis(connectTimeout);
    // The caller's deadline comes first and gives the error. This time-out only frees the thread.
    this.readMillis = readTimeout.isZero() ? 0 : millis(readTimeout.plusSeconds(1));
    this.maxRetries = maxRetries;
  }

  /** Repeats the call after a refused or broken connection. */
  <T> T read(ErrorCode missing, Question<T> question) {
    for (int retries = 0; ; retries++) {
      try {
        return call(question);
      } catch (IOException | TTransportException e) {
        boolean silent =
            e instanceof SocketTimeoutException || e.getCause() instanceof SocketTimeoutException;
        if (silent
            || retries == maxRetries
            || !staysOpen(FIRST_PAUSE_MILLIS << Math.min(retries, MAX_DOUBLINGS))) {
          throw Failures.of(ErrorCode.SERVICE_UNAVAILABLE, reason(e));
        }
      } catch (TException e) {
        throw refusal(e, missing, ErrorCode.INTERNAL);
      }
    }
  }

  void change(ErrorCode missing, ErrorCode conflict, Change change) {
    try {
      call(
          client -> {
            change.make(client);
            return true;
          });
    } catch (IOException e) {
      throw Failures.of(ErrorCode.SERVICE_UNAVAILABLE, reason(e));
    } catch (TException e) {
      // Only a declared exception, which is a Thrift struct, is an answer from the metastore.
      boolean answered =
          e instanceof TBase<?, ?>
              || (e instanceof TApplicationException call
                  && call.getType() == TApplicationException.UNKNOWN_METHOD);
      throw answered ? refusal(e, missing, conflict) : new UnknownOutcomeException(reason(e));
    }
  }

  @Override
  public void close() {
    closed.countDown();
    sockets.forEach(this::release);
  }

  /** Throws an {@link IOException} only before anything is sent. */
  private <T> T call(Question<T> question) throws IOException, TException {
    Socket socket = new Socket();
    sockets.add(socket);
    try {
      if (closed.getCount() == 0) {
        throw new IOException("the client is closed");
      }
      socket.connect(new InetSocketAddress(host, port), connectMillis);
      socket.setSoTimeout(readMillis);
      socket.setTcpNoDelay(true);
      TIOStreamTransport transport =
          new TIOStreamTransport(
              new BufferedInputStream(socket.getInputStream()),
              new BufferedOutputStream(socket.getOutputStream()));
      return question.ask(
          new Client(new TBinaryProtocol(transport, MAX_STRING_BYTES, MAX_LIST_SIZE, true, true)));
    } finally {
      release(socket);
    }
  }

  private void release(Socket socket) {
    sockets.remove(socket);
    try {
      socket.close();
    } catch (IOException e) {
      LoggerFactory.getLogger(Metastore.class).debug("A socket did not close: {}", e.toString());
    }
  }

  private static LanceNamespaceException refusal(
      TException failure, ErrorCode missing, ErrorCode conflict) {
    String reason = reason(failure);
    if (failure instanceof NoSuchObjectException || failure instanceof UnknownDBException) {
      return Failures.of(missing, reason);
    }
    if (failure instanceof AlreadyExistsException
        || (failure instanceof InvalidOperationException
            && reason.matches("(?s).*(already exists|not empty).*"))) {
      return Failures.of(conflict, reason);
    }
    boolean invalid =
        failure instanceof InvalidObjectException || failure instanceof InvalidOperationException;
    return Failures.of(invalid ? ErrorCode.INVALID_INPUT : ErrorCode.INTERNAL, reason);
  }

  private static String reason(Exception failure) {
    return failure.getClass().getSimpleName() + ": " + failure.getMessage();
  }

  private boolean staysOpen(long millis) {
    try {
      return !closed.await(millis, TimeUnit.MILLISECONDS);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      return false;
    }
  }

  private static int millis(Duration limit) {
    return (int) Math.min(limit.toMillis(), Integer.MAX_VALUE);
  }
}
