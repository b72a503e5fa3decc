/** Constraints: how they are declared, and how foreign keys are kept. */
@NullMarked
package io.lancejdbc.command.constraint;

import org.jspecify.annotations.NullMarked;
