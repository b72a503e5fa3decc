/** Decodes files of version 2.0, whose pages are trees of array encodings. */
@NullMarked
package io.lancejdbc.format.array;

import org.jspecify.annotations.NullMarked;
