/** The statements that create, change and drop schemas, tables and views. */
@NullMarked
package io.lancejdbc.command.define;

import org.jspecify.annotations.NullMarked;
