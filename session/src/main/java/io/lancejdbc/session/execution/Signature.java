package io.lancejdbc.session.execution;

import io.lancejdbc.engine.type.DataType;
import io.lancejdbc.plan.ResultColumn;
import java.util.List;

/**
 * What a statement takes and gives.
 *
 * @param columns none if it gives a count
 */
public record Signature(List<DataType> parameterTypes, List<ResultColumn> columns) {}
