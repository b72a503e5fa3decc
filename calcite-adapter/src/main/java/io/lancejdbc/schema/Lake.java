package io.lancejdbc.schema;

import io.lancejdbc.catalog.namespace.Catalog;
import io.lancejdbc.catalog.namespace.Datasets;
import io.lancejdbc.engine.exec.Cancellation;

/**
 * What all schemas and tables of one tree share.
 *
 * @param truncateTimes whether stock Calcite may be given times cut to its milliseconds
 */
record Lake(Catalog catalog, Datasets datasets, Cancellation cancellation, boolean truncateTimes) {}
