import java.lang.reflect.Constructor;
import java.lang.reflect.Method;
import java.net.InetSocketAddress;
import java.util.Map;
import org.apache.iceberg.rest.RESTCatalogAdapter;
import org.apache.iceberg.rest.RESTCatalogServer;
import org.apache.iceberg.rest.RESTCatalogServlet;
import org.eclipse.jetty.server.Server;
import org.eclipse.jetty.servlet.ServletContextHandler;
import org.eclipse.jetty.servlet.ServletHolder;

/**
 * Runs Iceberg's REST server on a port and in a folder, until its input ends. Its own start method
 * would listen on every interface, so its parts are put together here.
 */
final class Launcher {
  private Launcher() {}

  public static void main(String[] arguments) throws Exception {
    Constructor<RESTCatalogServer> fixture =
        RESTCatalogServer.class.getDeclaredConstructor(Map.class);
    Method backend = RESTCatalogServer.class.getDeclaredMethod("initializeBackendCatalog");
    Constructor<?> adapter =
        Class.forName("org.apache.iceberg.rest.RESTServerCatalogAdapter")
            .getDeclaredConstructor(backend.getReturnType());
    fixture.setAccessible(true);
    backend.setAccessible(true);
    adapter.setAccessible(true);
    Map<String, String> settings =
        Map.of(
            "uri",
            "jdbc:sqlite:" + arguments[1] + "/catalog.db",
            "clients",
            "1",
            "warehouse",
            arguments[1] + "/warehouse");
    Object catalog = backend.invoke(fixture.newInstance(settings));
    ServletContextHandler context = new ServletContextHandler();
    context.addServlet(
        new ServletHolder(
            new RESTCatalogServlet((RESTCatalogAdapter) adapter.newInstance(catalog))),
        "/*");
    Server server = new Server(new InetSocketAddress("127.0.0.1", Integer.parseInt(arguments[0])));
    server.setHandler(context);
    server.start();
    System.in.readAllBytes();
    Runtime.getRuntime().halt(0);
  }
}
