package io.lancejdbc.rag;

import java.sql.SQLException;

/** Something that is done with a JDBC object. */
@FunctionalInterface
interface Work<R, T> {
  T on(R resource) throws SQLException;
}
