/** A data file as a container of columns and pages, and the reading of its bytes. */
@NullMarked
package io.lancejdbc.format.file;

import org.jspecify.annotations.NullMarked;
