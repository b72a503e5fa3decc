package io.lancejdbc.schema;

import io.lancejdbc.engine.error.SqlState;
import io.lancejdbc.engine.exec.Cancellation;
import io.lancejdbc.storage.SchemaPath;
import io.lancejdbc.storage.catalog.Catalog;
import io.lancejdbc.storage.catalog.TableOpener;
import io.lancejdbc.storage.config.CatalogOptions;
import io.lancejdbc.storage.config.CatalogUrl;
import io.lancejdbc.storage.config.PropertyText;
import java.io.File;
import java.lang.ref.Cleaner;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.apache.calcite.model.ModelHandler;
import org.apache.calcite.schema.Schema;
import org.apache.calcite.schema.SchemaFactory;
import org.apache.calcite.schema.SchemaPlus;

/**
 * Adds a Lance catalog to a model under stock {@code jdbc:calcite:}. The operand {@code url} is a
 * {@code jdbc:lance:} URL, with or without that prefix; the other operands are its properties.
 *
 * <p>This class is public API. The rest of its package is internal.
 */
public final class LanceSchemaFactory implements SchemaFactory {
  /** Calcite never closes a schema, so a catalog is closed once nothing refers to it. */
  private static final Cleaner CLEANER = Cleaner.create();

  private static final List<String> LOCATION_OPERANDS = List.of("url", "uri", "root", "directory");
  private static final String TRUNCATE_TIMES = "truncate_times";
  private static final String FILE_ACCESS = "file_access";

  /** Makes a factory, as Calcite does for a model that names this class. */
  public LanceSchemaFactory() {}

  @Override
  public Schema create(SchemaPlus parentSchema, String name, Map<String, Object> operand) {
    CatalogOptions options = options(operand);
    boolean truncateTimes =
        PropertyText.flag(
            TRUNCATE_TIMES, options.properties().getOrDefault(TRUNCATE_TIMES, "false"));
    boolean fileAccess =
        PropertyText.flag(FILE_ACCESS, options.properties().getOrDefault(FILE_ACCESS, "true"));
    TableOpener opener = new TableOpener();
    Catalog catalog;
    try {
      catalog = Catalog.open(options);
    } catch (RuntimeException e) {
      opener.close();
      throw e;
    }
    Lake lake = new Lake(catalog, opener, new Cancellation(), truncateTimes, fileAccess);
    CLEANER.register(lake, opener::close);
    CLEANER.register(lake, catalog::close);
    return new LanceSchema(lake, SchemaPath.ROOT, false);
  }

  private static CatalogOptions options(Map<String, Object> operand) {
    String text =
        LOCATION_OPERANDS.stream()
            .map(operand::get)
            .filter(Objects::nonNull)
            .map(Object::toString)
            .findFirst()
            .orElseThrow(
                () ->
                    SqlState.CANNOT_CONNECT.error(
                        "The schema needs the operand url, such as \"jdbc:lance:/data/lake\""));
    CatalogUrl url = CatalogUrl.parse(CatalogUrl.accepts(text) ? text : CatalogUrl.PREFIX + text);
    Map<String, String> properties = new HashMap<>();
    operand.forEach(
        (key, value) -> {
          if (value instanceof String || value instanceof Number || value instanceof Boolean) {
            properties.put(PropertyText.canonicalName(key), value.toString());
          } else if (value instanceof Map<?, ?> family) {
            family.forEach((member, v) -> properties.put(key + "." + member, String.valueOf(v)));
          }
        });
    properties.keySet().removeAll(LOCATION_OPERANDS);
    properties.putAll(url.properties());
    return new CatalogOptions(besideModel(url.location(), operand), properties);
  }

  /** A relative path counts from the model file, as in Calcite's own adapters. */
  private static String besideModel(String location, Map<String, Object> operand) {
    boolean relative = location.matches("(?s)[^~:]+") && !new File(location).isAbsolute();
    return relative
            && operand.get(ModelHandler.ExtraOperand.BASE_DIRECTORY.camelName) instanceof File base
        ? new File(base.getAbsoluteFile(), location).getPath()
        : location;
  }
}
