package io.lancejdbc.plan.validate;

import io.lancejdbc.parser.TableReference;
import io.lancejdbc.storage.Relation;
import java.util.function.Function;

/** The service of an execution through which an expression finds the statement's tables. */
public record Relations(Function<TableReference, Relation> byName) {}
