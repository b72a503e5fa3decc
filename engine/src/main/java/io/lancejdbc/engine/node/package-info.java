/** The description of an operator, from which plans are built. */
@NullMarked
package io.lancejdbc.engine.node;

import org.jspecify.annotations.NullMarked;
