package io.lancejdbc.session.config;

import io.lancejdbc.engine.exec.ExecutionSettings;
import io.lancejdbc.storage.SchemaPath;

/**
 * The properties and current schema of a connection at one moment. A statement keeps those that it
 * began with.
 */
public record SessionSettings(ConnectionConfig config, SchemaPath schema) {
  public SessionSettings withSchema(SchemaPath path) {
    return new SessionSettings(config.with(ConnectionProperty.SCHEMA.key(), path.jdbcName()), path);
  }

  /** Returns these settings with one property as others have it. */
  public SessionSettings withValueOf(ConnectionProperty property, SessionSettings others) {
    String value = others.config.catalogOptions().properties().get(property.key());
    return property == ConnectionProperty.SCHEMA
        ? withSchema(others.schema)
        : new SessionSettings(config.with(property.key(), value), schema);
  }

  public ExecutionSettings forExecution() {
    return new ExecutionSettings(
        config.zone(),
        schema.jdbcName(),
        config.threads(),
        config.memoryLimit(),
        config.tempDirectory(),
        config.user(),
        config.synchronous(),
        config.fileAccess(),
        name -> config.get(ConnectionConfig.property(name)));
  }
}
