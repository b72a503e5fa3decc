package io.lancejdbc.storage.rest;

import java.io.IOException;
import java.io.InterruptedIOException;
import java.net.Socket;
import javax.net.ssl.SSLSocket;
import org.apache.hc.client5.http.io.ManagedHttpClientConnection;
import org.apache.hc.core5.http.config.Http1Config;
import org.apache.hc.core5.http.impl.io.DefaultBHttpClientConnection;
import org.apache.hc.core5.http.impl.io.DefaultHttpResponseParserFactory;
import org.apache.hc.core5.http.io.HttpConnectionFactory;
import org.apache.hc.core5.io.CloseMode;
import org.apache.hc.core5.util.Timeout;
import org.jspecify.annotations.Nullable;

/** An HTTP connection that logs nothing. HttpClient's own logs every credential at DEBUG. */
final class QuietConnection extends DefaultBHttpClientConnection
    implements ManagedHttpClientConnection {
  private volatile @Nullable Socket socket;
  private volatile Timeout activeTimeout = Timeout.DISABLED;
  private volatile boolean closed;

  private QuietConnection(Http1Config config) {
    // The default parser would ignore the limits on headers.
    super(config, null, null, null, null, null, new DefaultHttpResponseParserFactory(config));
  }

  static HttpConnectionFactory<ManagedHttpClientConnection> factory(Http1Config config) {
    return socket -> {
      QuietConnection connection = new QuietConnection(config);
      if (socket != null) {
        connection.bind(socket);
      }
      return connection;
    };
  }

  @Override
  public void bind(Socket plain) throws IOException {
    super.bind(plain);
    bound(plain);
  }

  @Override
  public void bind(SSLSocket secure, Socket plain) throws IOException {
    super.bind(secure, plain);
    bound(secure);
  }

  /** An abort may close the connection before it has a socket. */
  private void bound(Socket given) throws IOException {
    socket = given;
    if (closed) {
      given.close();
      throw new InterruptedIOException("The connection is closed");
    }
    activeTimeout = Timeout.ofMilliseconds(given.getSoTimeout());
  }

  @Override
  public @Nullable Socket getSocket() {
    return socket;
  }

  @Override
  public void setSocketTimeout(Timeout timeout) {
    super.setSocketTimeout(timeout);
    activeTimeout = timeout;
  }

  @Override
  public void passivate() {
    super.setSocketTimeout(Timeout.DISABLED);
  }

  @Override
  public void activate() {
    super.setSocketTimeout(activeTimeout);
  }

  @Override
  public void close() throws IOException {
    closed = true;
    super.close();
  }

  @Override
  public void close(CloseMode mode) {
    closed = true;
    super.close(mode);
  }
}
