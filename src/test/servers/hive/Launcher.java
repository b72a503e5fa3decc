import java.io.IOException;
import java.util.List;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.hive.metastore.HiveMetaStore;
import org.apache.hadoop.hive.metastore.HiveMetaStoreClient;
import org.apache.hadoop.hive.metastore.api.Catalog;
import org.apache.hadoop.hive.metastore.client.builder.DatabaseBuilder;
import org.apache.hadoop.hive.metastore.client.builder.TableBuilder;
import org.apache.hadoop.hive.metastore.conf.MetastoreConf;
import org.apache.hadoop.hive.metastore.security.HadoopThriftAuthBridge;
import org.apache.thrift.TException;

/** Runs a Hive Metastore on Derby, on a port and in a folder, until its input ends. */
final class Launcher {
  private Launcher() {}

  public static void main(String[] arguments) throws Throwable {
    Thread watcher = new Thread(Launcher::haltWithInput);
    watcher.setDaemon(true);
    watcher.start();
    Configuration settings = MetastoreConf.newMetastoreConf();
    settings.set("metastore.thrift.bind.host", "127.0.0.1");
    settings.set("metastore.warehouse.dir", "file://" + arguments[1] + "/warehouse");
    settings.set("javax.jdo.option.ConnectionURL", "jdbc:derby:memory:metastore;create=true");
    settings.set("datanucleus.schema.autoCreateAll", "true");
    settings.set("metastore.schema.verification", "false");
    // The defaults of these two name classes of Hive's query engine.
    settings.set(
        "metastore.expression.proxy",
        "org.apache.hadoop.hive.metastore.DefaultPartitionExpressionProxy");
    settings.set(
        "metastore.task.threads.always",
        "org.apache.hadoop.hive.metastore.events.EventCleanerTask");
    addSecondCatalog(new Configuration(settings), "file://" + arguments[1] + "/second");
    HiveMetaStore.startMetaStore(
        Integer.parseInt(arguments[0]), HadoopThriftAuthBridge.getBridge(), settings);
  }

  /** Fills it with tables that carry Lance's mark, and that the driver would not make. */
  private static void addSecondCatalog(Configuration settings, String location) throws TException {
    // The default one would turn a managed table into an external one.
    settings.set("metastore.metadata.transformer.class", "");
    try (HiveMetaStoreClient embedded = new HiveMetaStoreClient(settings)) {
      embedded.createCatalog(new Catalog("second", location));
      for (String name : List.of("kinds", "theirs")) {
        new DatabaseBuilder().setCatalogName("second").setName(name).create(embedded, settings);
      }
      table("kinds", "a_view", "VIRTUAL_VIEW").create(embedded, settings);
      table("kinds", "acid", "MANAGED_TABLE")
          .addTableParam("transactional", "true")
          .addTableParam("transactional_properties", "insert_only")
          .create(embedded, settings);
      table("theirs", "t", "EXTERNAL_TABLE")
          .setLocation(location + "/t")
          .create(embedded, settings);
    }
  }

  private static TableBuilder table(String database, String name, String type) throws TException {
    return new TableBuilder()
        .setCatName("second")
        .setDbName(database)
        .setTableName(name)
        .setType(type)
        .addCol("i", "int")
        .addTableParam("table_type", "lance");
  }

  private static void haltWithInput() {
    try {
      System.in.readAllBytes();
    } catch (IOException e) {
      System.err.println(e);
    }
    Runtime.getRuntime().halt(0);
  }
}
