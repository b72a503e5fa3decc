/** Writes data files in plain encodings, deletion files, and the fields of a schema. */
@NullMarked
package io.lancejdbc.format.write;

import org.jspecify.annotations.NullMarked;
