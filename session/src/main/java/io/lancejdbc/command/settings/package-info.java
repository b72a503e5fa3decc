/** {@code SET}, {@code RESET} and {@code USE}. */
@NullMarked
package io.lancejdbc.command.settings;

import org.jspecify.annotations.NullMarked;
