package io.lancejdbc.hibernate;

import org.hibernate.dialect.temptable.StandardLocalTemporaryTableStrategy;
import org.hibernate.query.sqm.mutation.spi.AfterUseAction;

/** The tables in which a bulk statement on several tables keeps its rows while it runs. */
final class TemporaryTables extends StandardLocalTemporaryTableStrategy {
  /** The table would else stay with its pooled connection. */
  @Override
  public AfterUseAction getTemporaryTableAfterUseAction() {
    return AfterUseAction.DROP;
  }
}
