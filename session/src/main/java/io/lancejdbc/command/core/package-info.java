/** What every command is, and what it is given to run. */
@NullMarked
package io.lancejdbc.command.core;

import org.jspecify.annotations.NullMarked;
