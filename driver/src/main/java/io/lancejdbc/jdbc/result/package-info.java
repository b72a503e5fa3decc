/** Result sets, and the values that their getters give. */
@NullMarked
package io.lancejdbc.jdbc.result;

import org.jspecify.annotations.NullMarked;
