/** Reads and writes delimited files. */
@NullMarked
package io.lancejdbc.files.csv;

import org.jspecify.annotations.NullMarked;
