import java.io.IOException;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.hive.metastore.HiveMetaStore;
import org.apache.hadoop.hive.metastore.conf.MetastoreConf;
import org.apache.hadoop.hive.metastore.security.HadoopThriftAuthBridge;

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
    HiveMetaStore.startMetaStore(
        Integer.parseInt(arguments[0]), HadoopThriftAuthBridge.getBridge(), settings);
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
