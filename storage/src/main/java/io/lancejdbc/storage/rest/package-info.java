/** A client of Lance REST services that needs no native code. */
@NullMarked
package io.lancejdbc.storage.rest;

import org.jspecify.annotations.NullMarked;
