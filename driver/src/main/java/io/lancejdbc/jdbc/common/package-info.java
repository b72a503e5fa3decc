/** What the {@code java.sql} classes share: errors, type codes and reclaiming. */
@NullMarked
package io.lancejdbc.jdbc.common;

import org.jspecify.annotations.NullMarked;
