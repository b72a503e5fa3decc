/** JDBC batches, whose similar statements run as one plan. */
@NullMarked
package io.lancejdbc.session.batch;

import org.jspecify.annotations.NullMarked;
