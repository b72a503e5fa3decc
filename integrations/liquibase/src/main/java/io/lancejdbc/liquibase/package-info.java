/** What Liquibase needs to know of Lance JDBC. It finds these classes by itself. */
@NullMarked
package io.lancejdbc.liquibase;

import org.jspecify.annotations.NullMarked;
