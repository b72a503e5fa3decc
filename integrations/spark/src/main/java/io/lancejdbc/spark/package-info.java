/** The dialect for Apache Spark's JDBC source. It reaches the driver through JDBC alone. */
@NullMarked
package io.lancejdbc.spark;

import org.jspecify.annotations.NullMarked;
