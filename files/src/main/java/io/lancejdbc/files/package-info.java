/** Reads and writes local Parquet, CSV and JSON files. */
@NullMarked
package io.lancejdbc.files;

import org.jspecify.annotations.NullMarked;
