/** One class for each statement that is not a query. */
@NullMarked
package io.lancejdbc.command;

import org.jspecify.annotations.NullMarked;
