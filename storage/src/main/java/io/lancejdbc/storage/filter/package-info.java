/** Turns conditions into filters that Lance answers rightly. */
@NullMarked
package io.lancejdbc.storage.filter;

import org.jspecify.annotations.NullMarked;
