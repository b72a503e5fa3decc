import jakarta.servlet.ServletException;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletRequestWrapper;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.lang.reflect.Constructor;
import java.lang.reflect.Method;
import java.net.InetSocketAddress;
import java.util.HashMap;
import java.util.Map;
import org.apache.iceberg.rest.RESTCatalogAdapter;
import org.apache.iceberg.rest.RESTCatalogServer;
import org.apache.iceberg.rest.RESTCatalogServlet;
import org.eclipse.jetty.server.Server;
import org.eclipse.jetty.servlet.ServletContextHandler;
import org.eclipse.jetty.servlet.ServletHolder;

/**
 * Runs Iceberg's REST server on a port and in a folder, until its input ends. Its own start method
 * would listen on every interface, so its parts are put together here. A second catalog, under
 * {@code /vending}, vends an S3 key and keeps its own metadata in memory.
 */
final class Launcher {
  private Launcher() {}

  public static void main(String[] arguments) throws Exception {
    ServletContextHandler context = new ServletContextHandler();
    context.addServlet(catalog(arguments[1] + "/plain", Map.of()), "/*");
    context.addServlet(
        catalog(
            arguments[1] + "/vending",
            Map.of(
                "io-impl",
                "org.apache.iceberg.inmemory.InMemoryFileIO",
                "include-credentials",
                "true",
                "s3.access-key-id",
                arguments[2],
                "s3.secret-access-key",
                arguments[3])),
        "/vending/*");
    Server server = new Server(new InetSocketAddress("127.0.0.1", Integer.parseInt(arguments[0])));
    server.setHandler(context);
    server.start();
    System.in.readAllBytes();
    Runtime.getRuntime().halt(0);
  }

  private static ServletHolder catalog(String place, Map<String, String> more) throws Exception {
    Constructor<RESTCatalogServer> fixture =
        RESTCatalogServer.class.getDeclaredConstructor(Map.class);
    Method backend = RESTCatalogServer.class.getDeclaredMethod("initializeBackendCatalog");
    Constructor<?> adapter =
        Class.forName("org.apache.iceberg.rest.RESTServerCatalogAdapter")
            .getDeclaredConstructor(backend.getReturnType());
    fixture.setAccessible(true);
    backend.setAccessible(true);
    adapter.setAccessible(true);
    Map<String, String> settings = new HashMap<>(more);
    settings.putAll(
        Map.of("uri", "jdbc:sqlite:" + place + ".db", "clients", "1", "warehouse", place));
    Object catalog = backend.invoke(fixture.newInstance(settings));
    return new ServletHolder(
        new RESTCatalogServlet((RESTCatalogAdapter) adapter.newInstance(catalog)) {
          /** The servlet would take its mount point for a part of the route. */
          @Override
          protected void service(HttpServletRequest request, HttpServletResponse response)
              throws IOException, ServletException {
            super.service(
                new HttpServletRequestWrapper(request) {
                  @Override
                  public String getRequestURI() {
                    return request.getRequestURI().substring(request.getServletPath().length());
                  }
                },
                response);
          }
        });
  }
}
