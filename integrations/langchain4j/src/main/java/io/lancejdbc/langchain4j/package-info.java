/** The embedding store for LangChain4j. */
@NullMarked
package io.lancejdbc.langchain4j;

import org.jspecify.annotations.NullMarked;
