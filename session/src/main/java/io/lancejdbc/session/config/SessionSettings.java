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

  public ExecutionSettings forExecution() {
    return new ExecutionSettings(
        config.zone(),
        schema.jdbcName(),
        config.threads(),
        config.memoryLimit(),
        config.tempDirectory(),
        config.user(),
        config.synchronous(),
        config.fileAccess());
  }
}
