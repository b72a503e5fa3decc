/** What Lance adds to Arrow: extension types, field metadata and stored JSON. */
@NullMarked
package io.lancejdbc.format.arrow;

import org.jspecify.annotations.NullMarked;
