/** The catalog as JDBC metadata and {@code information_schema} show it. */
@NullMarked
package io.lancejdbc.session.metadata;

import org.jspecify.annotations.NullMarked;
