package io.lancejdbc.hibernate;

import static org.assertj.core.api.Assertions.assertThat;

import io.lancejdbc.LanceDataSource;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import java.util.logging.Level;
import java.util.logging.Logger;
import javax.sql.DataSource;
import org.hibernate.SessionFactory;
import org.hibernate.jpa.HibernatePersistenceConfiguration;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** Hibernate on a new catalog, without any setting that names Lance. */
@Tag("services")
@Timeout(60)
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
abstract class HibernateTestBase {
  private static final Logger LOG = Logger.getLogger("org.hibernate");

  final Watched watched = new Watched();
  SessionFactory factory;

  private final List<Class<?>> entities;
  private final LanceDataSource source = new LanceDataSource();

  /** Keeps the tables open between sessions, as a pool does. */
  private Connection idle;

  HibernateTestBase(Class<?>... entities) {
    this.entities = List.of(entities);
  }

  @BeforeAll
  final void open(@TempDir Path directory) throws SQLException {
    LOG.setLevel(Level.SEVERE);
    source.setUrl("jdbc:lance:" + directory + "?synchronous=off");
    idle = source.getConnection();
    factory = start("create-only", entities);
  }

  /** A pool drops a connection that has given 0A000, even if Hibernate goes on. */
  @AfterEach
  final void everyCallWasSupported() {
    List<String> unsupported = List.copyOf(watched.unsupported);
    watched.unsupported.clear();
    assertThat(unsupported).isEmpty();
  }

  @AfterAll
  final void close() throws SQLException {
    idle.close();
    if (factory != null) {
      factory.close();
    }
  }

  final SessionFactory start(String schemaAction, List<Class<?>> classes) {
    return new HibernatePersistenceConfiguration("test")
        .managedClasses(classes)
        .property("jakarta.persistence.nonJtaDataSource", watched.proxy(DataSource.class, source))
        .property("hibernate.hbm2ddl.auto", schemaAction)
        .property("hibernate.hbm2ddl.halt_on_error", true)
        .property("hibernate.jdbc.batch_size", 50)
        .property("hibernate.query.hql.json_functions_enabled", true)
        .createEntityManagerFactory();
  }

  /** Starts again on the same tables, in the modes that must find nothing to change. */
  final void checkSchemaIsStable() {
    watched.statements.clear();
    start("validate", entities).close();
    start("update", entities).close();
    assertThat(watched.statements).allMatch(sql -> sql.startsWith("select"));
  }

  final void persist(Object... objects) {
    factory.inTransaction(session -> List.of(objects).forEach(session::persist));
  }

  final <T> T find(Class<T> type, Object id) {
    return factory.fromTransaction(session -> session.find(type, id));
  }

  final List<Object> list(String hql) {
    return factory.fromTransaction(session -> session.createQuery(hql, Object.class).list());
  }

  final int change(String hql) {
    return factory.fromTransaction(session -> session.createMutationQuery(hql).executeUpdate());
  }
}
