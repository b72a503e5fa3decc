/** What Flyway needs to know of Lance JDBC. It finds these classes by itself. */
@NullMarked
package io.lancejdbc.flyway;

import org.jspecify.annotations.NullMarked;
