/** The set-up of Spring Boot and Spring Data. It reaches the driver through JDBC alone. */
@NullMarked
package io.lancejdbc.spring;

import org.jspecify.annotations.NullMarked;
