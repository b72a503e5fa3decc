/** A connection's properties and current schema. */
@NullMarked
package io.lancejdbc.session.config;

import org.jspecify.annotations.NullMarked;
