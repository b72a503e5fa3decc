/** The dialect for Hibernate ORM. It reaches the driver through JDBC and the public API alone. */
@NullMarked
package io.lancejdbc.hibernate;

import org.jspecify.annotations.NullMarked;
