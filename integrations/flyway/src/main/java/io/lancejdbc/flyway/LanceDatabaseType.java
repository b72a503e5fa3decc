package io.lancejdbc.flyway;

import io.lancejdbc.LanceDriver;
import java.sql.Connection;
import java.sql.Types;
import java.util.regex.Pattern;
import org.flywaydb.core.api.ResourceProvider;
import org.flywaydb.core.api.configuration.Configuration;
import org.flywaydb.core.internal.database.base.BaseDatabaseType;
import org.flywaydb.core.internal.database.base.Database;
import org.flywaydb.core.internal.jdbc.JdbcConnectionFactory;
import org.flywaydb.core.internal.jdbc.StatementInterceptor;
import org.flywaydb.core.internal.parser.Parser;
import org.flywaydb.core.internal.parser.ParsingContext;

/** The plug-in by which Flyway knows {@code jdbc:lance:}. */
public final class LanceDatabaseType extends BaseDatabaseType {
  private static final String PRODUCT = "Lance";

  /** Any property may be a secret. */
  private static final Pattern PROPERTIES = Pattern.compile("\\?(.+)");

  @Override
  public String getName() {
    return PRODUCT;
  }

  @Override
  public int getNullType() {
    return Types.NULL;
  }

  @Override
  public boolean handlesJDBCUrl(String url) {
    return url.startsWith(LanceDriver.URL_PREFIX);
  }

  @Override
  public String getDriverClass(String url, ClassLoader classLoader) {
    return LanceDriver.class.getName();
  }

  @Override
  public boolean handlesDatabaseProductNameAndVersion(
      String product, String version, Connection connection) {
    // Flyway appends the version to the name.
    return product.startsWith(PRODUCT + " ");
  }

  @Override
  public Pattern getJDBCCredentialsPattern() {
    return PROPERTIES;
  }

  @Override
  public boolean detectUserRequiredByUrl(String url) {
    return false;
  }

  @Override
  public boolean detectPasswordRequiredByUrl(String url) {
    return false;
  }

  @Override
  public Connection alterConnectionAsNeeded(Connection connection, Configuration configuration) {
    return Definitions.outsideTransactions(connection);
  }

  @Override
  public Database<?> createDatabase(
      Configuration configuration,
      JdbcConnectionFactory connections,
      StatementInterceptor interceptor) {
    return new CatalogDatabase(configuration, connections, interceptor);
  }

  @Override
  public Parser createParser(
      Configuration configuration, ResourceProvider resources, ParsingContext context) {
    return new ScriptParser(configuration, context);
  }
}
