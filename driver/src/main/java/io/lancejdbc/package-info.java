/**
 * The public API of Lance JDBC. Most programs need none of it: {@link java.sql.DriverManager} finds
 * the driver for any URL that begins with {@code jdbc:lance:}.
 *
 * <ul>
 *   <li>{@link LanceDriver} and {@link LanceDataSource} open connections.
 *   <li>{@link io.lancejdbc.api} moves rows as Arrow batches, and reports progress.
 *   <li>{@link LanceServer} publishes a directory as a Lance REST namespace.
 * </ul>
 *
 * <p>A program that calls these types keeps working in every later release. The interfaces are
 * implemented by the driver alone, and may gain methods. Every other package is internal, whatever
 * its modifiers say, and may change in any release; the one exception is the class {@code
 * io.lancejdbc.schema.LanceSchemaFactory}.
 *
 * <p>No parameter or result is null unless it is marked {@code Nullable}.
 */
@NullMarked
package io.lancejdbc;

import org.jspecify.annotations.NullMarked;
