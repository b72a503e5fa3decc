/** The vector store for Spring AI. */
@NullMarked
package io.lancejdbc.springai;

import org.jspecify.annotations.NullMarked;
