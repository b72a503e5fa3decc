/** Reads and writes Parquet files. */
@NullMarked
package io.lancejdbc.files.parquet;

import org.jspecify.annotations.NullMarked;
