/** JSON documents as trees, and their conversion from SQL values. */
@NullMarked
package io.lancejdbc.engine.json;

import org.jspecify.annotations.NullMarked;
