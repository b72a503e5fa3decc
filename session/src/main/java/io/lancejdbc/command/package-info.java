/** What every command is, and what it is given to run. The commands lie in the packages below. */
@NullMarked
package io.lancejdbc.command;

import org.jspecify.annotations.NullMarked;
