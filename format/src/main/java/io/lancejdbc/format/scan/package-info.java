/** Streams the rows of fragments, in ranges or by address, and decodes them late. */
@NullMarked
package io.lancejdbc.format.scan;

import org.jspecify.annotations.NullMarked;
