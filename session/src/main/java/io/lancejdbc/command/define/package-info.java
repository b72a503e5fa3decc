/** The statements that create, alter and drop schemas, tables, views and indexes. */
@NullMarked
package io.lancejdbc.command.define;

import org.jspecify.annotations.NullMarked;
