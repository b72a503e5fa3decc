/** JSON text as tokens, and the order of its values, which is that of PostgreSQL's jsonb. */
@NullMarked
package io.lancejdbc.engine.jsonb;

import org.jspecify.annotations.NullMarked;
