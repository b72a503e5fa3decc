/** How decoded words and bytes become the values of SQL types. */
@NullMarked
package io.lancejdbc.format.value;

import org.jspecify.annotations.NullMarked;
