/** Reads and writes JSON and JSON Lines files. */
@NullMarked
package io.lancejdbc.files.json;

import org.jspecify.annotations.NullMarked;
