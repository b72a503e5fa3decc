/** The table behind the stores for LangChain4j and Spring AI. It uses JDBC alone. */
@NullMarked
package io.lancejdbc.rag;

import org.jspecify.annotations.NullMarked;
