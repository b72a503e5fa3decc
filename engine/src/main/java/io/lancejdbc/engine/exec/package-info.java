/** What every operator shares: the operator contract, and the state of one execution. */
@NullMarked
package io.lancejdbc.engine.exec;

import org.jspecify.annotations.NullMarked;
