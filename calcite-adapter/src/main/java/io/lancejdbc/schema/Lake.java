package io.lancejdbc.schema;

import io.lancejdbc.engine.exec.Cancellation;
import io.lancejdbc.storage.catalog.Catalog;
import io.lancejdbc.storage.catalog.TableOpener;

/**
 * What all schemas and tables of one tree share.
 *
 * @param truncateTimes whether stock Calcite may be given times cut to its milliseconds
 * @param fileAccess whether SQL, a view's too, may name paths
 */
record Lake(
    Catalog catalog,
    TableOpener opener,
    Cancellation cancellation,
    boolean truncateTimes,
    boolean fileAccess) {}
